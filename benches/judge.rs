//! The judge's whole time, and its own cost beside running the same program with no judge.

mod support;

use std::process::Command;

use support::*;

fn main() {
    table(&[
        "task",
        "tests",
        "right C++ solution, s",
        "of that, building, s",
        "the judge's own cost, ms a test",
    ]);
    for task in ["klasy", "szachownica", "tetris"] {
        let source = in_repository(&format!("tasks/{task}/solution.cpp"));
        let judge = |solution: &std::path::Path, more: &str| {
            let mut command = gridproof(&format!("judge {task} --format json {more}"));
            command.arg(solution);
            command
        };
        let example =
            std::fs::read_to_string(in_repository(&format!("tasks/{task}/examples/1.in"))).unwrap();
        let report: serde_json::Value = serde_json::from_str(&output(judge(&source, ""))).unwrap();
        let tests: u64 = report["groups"]
            .as_array()
            .unwrap()
            .iter()
            .chain([&report["examples"]])
            .map(|group| group["tests"].as_u64().unwrap())
            .sum();

        // gridproof's own solver does next to no work, so judging it costs the judge's time and a process's start.
        let solver = scratch("solver");
        std::fs::write(
            &solver,
            format!("#!/bin/sh\nexec '{}' solve {task}\n", env!("CARGO_BIN_EXE_gridproof")),
        )
        .unwrap();
        std::fs::set_permissions(&solver, std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .unwrap();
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
