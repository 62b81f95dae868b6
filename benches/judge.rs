//! The judge's whole time, and its own cost beside running the same program with no judge.

mod support;

use std::path::{Path, PathBuf};
use std::process::Command;

use support::*;

fn main() {
    table(&[
        "task",
        "tests run",
        "right C++ solution, s",
        "of that, building, s",
        "the judge's own cost, ms a test",
    ]);
    for task in ["klasy", "szachownica", "tetris"] {
        let source = in_repository(&format!("tasks/{task}/solution.cpp"));
        let judge = |solution: &Path, more: &str| {
            let mut command = gridproof(&format!("judge {task} --format json {more}"));
            // Each run builds afresh.
            let _ = std::fs::remove_dir_all(scratch("cache"));
            command.arg(solution).env("XDG_CACHE_HOME", scratch("cache"));
            command
        };
        let example =
            std::fs::read_to_string(in_repository(&format!("tasks/{task}/examples/1.in"))).unwrap();

        // gridproof's own solver does next to no work, so judging it costs the judge's time and a process's start.
        let solve = format!("exec '{}' solve {task}", program().display());
        let solver = script("solver", &solve);
        // The adversary adds tests of its own, so the solver counts its runs.
        let tally = scratch("runs");
        std::fs::write(&tally, "").unwrap();
        let counter = script("counter", &format!("echo >> '{}'; {solve}", tally.display()));
        output(judge(&counter, "--no-sandbox"));
        let tests = tally.metadata().unwrap().len();

        let [whole, building, judged, alone] = side_by_side(
            5,
            [
                &|| judge(&source, ""),
                &|| fed(judge(&source, "--input -"), &example),
                &|| judge(&solver, ""),
                &|| fed(Command::new(&solver), &example),
            ],
        )
        .map(|cost| cost.seconds);
        println!(
            "| {task} | {tests} | {whole:.1} | {building:.1} | {:.1} |",
            (judged / tests as f64 - alone) * 1e3
        );
    }
}

fn script(name: &str, commands: &str) -> PathBuf {
    let path = scratch(name);
    std::fs::write(&path, format!("#!/bin/sh\n{commands}\n")).unwrap();
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    path
}
