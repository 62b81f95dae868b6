//! The contest tasks, as whole processes, beside a strong contestant's C++.

mod support;

use std::process::Command;

use support::*;

const SIDE: u64 = 5000;

fn window(n: u64, x: u64, y: u64) -> String {
    format!("{n} WSCHOD PRAWO\n{x} {} {y} {}\n", x + SIDE - 1, y + SIDE - 1)
}

fn main() {
    klasy_beside_the_baseline();
    szachownica_beside_klasy();
    contest_limits();
}

fn klasy_beside_the_baseline() {
    let baseline = compile("g++", &["-O3", "-std=c++17"], "benches/baselines/klasy_baseline.cpp");
    let mut windows = vec![(SIDE, "whole", 1, 1)];
    for n in [1_000_000_000, u64::from(u32::MAX)] {
        let centred = (n - SIDE) / 2;
        windows.push((n, "corner", 1, n - SIDE + 1));
        windows.push((n, "centre", centred, centred));
        windows.push((n, "along the rings", centred, n / 4));
        windows.push((n, "across the rings", n / 4, centred));
    }
    table(&["n", "window", "baseline, ms", "gridproof, ms", "GB/s", "times as fast"]);
    for (n, name, x, y) in windows {
        let ours = || fed(gridproof("solve klasy"), &window(n, x, y));
        let theirs = || fed(Command::new(&baseline), &window(n, x, y));
        let output = fingerprint(ours());
        assert_eq!(output, fingerprint(theirs()), "the outputs differ");
        let [ours, theirs] = side_by_side(5, [&ours, &theirs]).map(|cost| cost.seconds);
        let rate = output.0 as f64 / ours / 1e9;
        println!(
            "| {n} | {name} | {:.0} | {:.1} | {rate:.1} | {:.1} |",
            theirs * 1e3,
            ours * 1e3,
            theirs / ours
        );
    }
}

fn szachownica_beside_klasy() {
    let largest = u64::from(u32::MAX);
    let klasy = |input: String| move || fed(gridproof("solve klasy"), &input);
    let runs: [(&str, &dyn Fn() -> Command); 4] = [
        ("szachownica, n = 10,001", &|| {
            fed(gridproof("solve szachownica"), "10001 17 50010001 99000040")
        }),
        ("klasy, the whole of n = 5000", &klasy(window(SIDE, 1, 1))),
        (
            "klasy, its best case: along the rings",
            &klasy(window(largest, largest / 2, largest / 4)),
        ),
        (
            "klasy, 20 million cells wide",
            &klasy("1000000000 WSCHOD PRAWO 1 20000000 9999999 10000000".into()),
        ),
    ];
    table(&["run", "MB", "GB/s", "peak, MiB"]);
    for ((name, command), cost) in runs.into_iter().zip(side_by_side(9, runs.map(|run| run.1))) {
        let bytes = fingerprint(command()).0 as f64;
        println!(
            "| {name} | {:.0} | {:.1} | {:.1} |",
            bytes / 1e6,
            bytes / cost.seconds / 1e9,
            cost.peak_mib
        );
    }
}

fn contest_limits() {
    table(&["single-file solution", "ms", "peak, MiB"]);
    for (source, input) in [
        ("tasks/klasy/solution.rs", "5000 ZACHOD LEWO\n1 4976 2400 2601\n".to_owned()),
        ("tasks/szachownica/solution.rs", "49 1 2400 2401\n".to_owned()),
        ("tasks/tetris/grader.rs", format!("1000\n{}", "1 3 2 3 ".repeat(250))),
    ] {
        let program = compile("rustc", &["-O", "--edition=2021"], source);
        let [cost] = side_by_side(5, [&|| fed(Command::new(&program), &input)]);
        println!("| {source} | {:.0} | {:.1} |", cost.seconds * 1e3, cost.peak_mib);
    }
}
