//! `tetris clear` on known fields.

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

fn main() {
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
