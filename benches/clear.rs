//! `tetris clear` on known fields. With `-- race`, beside the solution-finder that the command `SFINDER` starts.

mod support;

use support::*;

const EMPTY: &str = "v115@vhAAgH";
const CASES: [(&str, &str, u32); 7] = [
    ("v115@zgE8EeF8DeG8CeF8DeF8NeAgH", "*p6", 5),
    ("v115@9gB8HeC8FeD8EeE8EeB8JeAgH", "*p7", 4),
    ("v115@9gA8IeB8HeD8FeE8OeAgH", "*p7,*", 4),
    (EMPTY, "I,O,T,L,[SZJ]!,*p4", 4),
    (EMPTY, "S,Z,O,T,I,J,L,I,T,O,S,L,*p4", 6),
    (EMPTY, "T,I,O,S,Z,J,L,I,T,O,S,L,J,Z,O,S,Z,T,I,L,J", 8),
    (EMPTY, "*p7,*p4", 4),
];

const LISTS: [(&str, &str, u32); 5] = [
    ("v115@9gD8EeF8DeG8CeF8DeA8JeAgH", "I,*p4", 4),
    ("v115@9gD8FeD8FeD8FeD8PeAgH", "*p7", 4),
    ("v115@zgD8DeC8FeD8GeB8HeB8GeC8JeAgH", "I,L,I,L,I,J,T,*p2", 5),
    ("v115@pgD8EeD8FeC8GeE8DeE8FeD8DeC8JeAgH", "I,T,T,*p6", 6),
    (EMPTY, "OISZTJLTZIL", 4),
];
const PATIENCE: &str = "30";

fn race() {
    let peer = std::env::var("SFINDER").expect("set SFINDER, as in: java -jar /opt/sfinder.jar");
    table(&["job", "queue", "solution-finder, s", "gridproof, s", "times as fast"]);
    let row = |job: &str, queue: &str, theirs: String, ours: String| {
        let mut command = std::process::Command::new("timeout");
        command
            .arg(PATIENCE)
            .args(peer.split(' '))
            .args(theirs.split(' '))
            .current_dir(scratch(""));
        let start = std::time::Instant::now();
        let code = command.output().unwrap().status.code();
        let (theirs, over) =
            (start.elapsed().as_secs_f64(), if code == Some(0) { "" } else { "over " });
        assert!(matches!(code, Some(0 | 124)), "{command:?} failed");
        let ours = side_by_side(3, [&|| gridproof(&ours)])[0].seconds;
        println!(
            "| {job} | `{queue}` | {over}{theirs:.1} | {ours:.3} | {over}{:.0} |",
            theirs / ours
        );
    };
    for (job, theirs, ours, cases) in [
        ("chance", "percent", "", &CASES[..3]),
        ("solutions by queue", "path -f csv -k pattern", " --format csv", &LISTS),
    ] {
        for (field, queue, lines) in cases {
            let theirs = format!("{theirs} -t {field} -p {queue} -c {lines}");
            row(
                job,
                queue,
                theirs,
                format!("tetris clear {field} --queue {queue} --lines {lines}{ours}"),
            );
        }
    }
    let opener = "v115@vhFRQJUGJKJJvMJTNJGBJ";
    row(
        "cover",
        "*p7",
        format!("cover -t {opener} -p *p7 -m yes"),
        format!("tetris cover {opener} --queue *p7 --mirror"),
    );
}

fn main() {
    if std::env::args().any(|argument| argument == "race") {
        return race();
    }
    table(&["field", "queue", "lines", "cleared", "s", "peak, MiB"]);
    for (field, queue, lines) in CASES {
        let ours = || gridproof(&format!("tetris clear {field} --queue {queue} --lines {lines}"));
        let answer = output(ours());
        let cleared = answer.split(' ').skip(1).take(3).collect::<Vec<_>>().join(" ");
        let [cost] = side_by_side(if queue == "*p7,*p4" { 1 } else { 3 }, [&ours]);
        let (seconds, mib) = (cost.seconds, cost.peak_mib);
        println!("| `{field}` | `{queue}` | {lines} | {cleared} | {seconds:.3} | {mib:.0} |");
    }
}
