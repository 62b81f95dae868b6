//! The formats' own tools accept every package, and give its solutions the expected verdicts.
//!
//! They are slow, so `cargo test` runs these only when asked to, by `--test formats_tools`.

#![cfg(target_os = "linux")]

#[allow(dead_code, reason = "the tests of the command line use the rest")]
#[path = "cli/support.rs"]
mod support;

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::{exported, have, in_repository, run};

/// Runs a tool that must succeed, and returns all that it printed.
fn report_of(tool: &mut Command) -> String {
    let run = run(tool, "");
    let report = run.stdout + &run.stderr;
    assert_eq!(run.code, Some(0), "{report}");
    report
}

fn flaws(task: &str) -> Vec<Value> {
    let text = fs::read_to_string(in_repository(&format!("tasks/{task}/flaws.json"))).unwrap();
    serde_json::from_str(&text).unwrap()
}

/// Every test is validated, with its answer. If `judged` is given, the solutions run only on the tests
/// that it matches: `judge::*_flaws` and `judge::right_in_*` run them on all.
fn verifyproblem_accepts(task: &str, groups: usize, judged: Option<&str>) {
    if !have(&["verifyproblem", "g++", "rustc", "lualatex", "tidy"]) {
        return;
    }
    let folder = exported(task, "kattis");
    let verify = |options: &str| {
        let mut tool = Command::new("verifyproblem");
        let report = report_of(tool.arg(folder.path("package")).args(options.split_whitespace()));
        assert!(report.contains("tested: 0 errors"), "{report}");
        report
    };
    let report = match judged {
        None => verify(""),
        Some(judged) => {
            verify("--parts config data graders statement validators");
            verify(&format!("--parts submissions --data_filter {judged}"))
        }
    };

    // It checks only each solution's folder; its closing table has the verdict of every group.
    let (_, table) = report.split_once("Submission results:").unwrap();
    let assert_verdicts = |file: &str, expected: &dyn Fn(usize) -> &'static str| {
        let row = table.lines().find(|row| row.trim_start().starts_with(file)).expect(&report);
        let cells = row.split_whitespace().skip(2).take(groups);
        let verdicts: Vec<_> = cells.map(|cell| cell.split('(').next().unwrap()).collect();
        assert_eq!(verdicts, (1..=groups).map(expected).collect::<Vec<_>>(), "{file}: {report}");
    };
    assert_verdicts("solution.cpp", &|_| "AC");
    assert_verdicts("solution.rs", &|_| "AC");
    for flaw in flaws(task) {
        let verdict = match flaw["verdict"].as_str().unwrap() {
            "WA" => "WA",
            "TLE" => "TLE",
            _ => "RTE",
        };
        let fails =
            |group: usize| flaw["failed_groups"].as_array().unwrap().contains(&group.into());
        let file = format!("{}.cpp", flaw["name"].as_str().unwrap());
        assert_verdicts(&file, &|group| if fails(group) { verdict } else { "AC" });
    }
}

fn sinol_make_accepts(task: &str) {
    if !have(&["sinol-make", "python3", "g++", "pdflatex", "time"]) {
        return;
    }
    let folder = exported(task, "sinol");
    let report = report_of(
        Command::new("python3")
            .arg(in_repository("tests/tools/sinol_make_offline.py"))
            .args(["verify", "--time-tool", "time", "--python-interpreter-path", "python3"])
            // The sanitizers fail at random under some kernels' address randomisation.
            .arg("--no-fsanitize")
            .current_dir(folder.path("package")),
    );
    for success in ["Expected scores are correct!", "Package verification successful."] {
        assert!(report.contains(success), "{report}");
    }
    assert!(!report.contains("LaTeX Error"), "{report}");
    for flaw in flaws(task).iter().filter(|flaw| flaw["verdict"] != "TLE") {
        let compiled = format!("_{}.cpp was successful", flaw["name"].as_str().unwrap());
        assert!(report.contains(&compiled), "{compiled}: {report}");
    }
}

#[test]
fn verifyproblem_accepts_klasy() {
    verifyproblem_accepts("klasy", 3, Some("sample|044|group2/049|group3/050"));
}

#[test]
fn verifyproblem_accepts_szachownica() {
    verifyproblem_accepts("szachownica", 1, Some("sample|[05]$"));
}

#[test]
fn verifyproblem_accepts_tetris() {
    verifyproblem_accepts("tetris", 4, None);
}

#[test]
fn sinol_make_accepts_klasy() {
    sinol_make_accepts("klasy");
}

#[test]
fn sinol_make_accepts_szachownica() {
    sinol_make_accepts("szachownica");
}

#[test]
fn sinol_make_accepts_tetris() {
    sinol_make_accepts("tetris");
}
