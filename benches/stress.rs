//! Has `stress` find and shrink a planted fault in each task of `benches/stress/`.
//!
//! `SEED` sets the first seed, and `ONLY` picks the tasks whose row contains it.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use support::{compile, in_repository, program, scratch, seed, table};

/// A generator that is compiled first, so that its draws are out of reach.
const EXECUTABLE: &str = "an executable";

struct Task {
    name: &'static str,
    /// What the size counts, and how it is read from the input's numbers.
    unit: &'static str,
    size: fn(&[i64]) -> i64,
    least: i64,
    args: &'static str,
    /// Each run's generator, and whether it has the validator.
    runs: &'static [(&'static str, bool)],
}

#[rustfmt::skip]
const TASKS: [Task; 12] = [
    Task { name: "rising_run", unit: "numbers", size: |n| n[0], least: 2, args: "", runs: &[("Python", false), ("Python", true)] },
    Task { name: "total", unit: "numbers", size: |n| n[0], least: 22, args: "400", runs: &[("C rand", false)] },
    Task { name: "subsequence", unit: "numbers", size: |n| n[0], least: 4, args: "", runs: &[("mt19937, shuffle", false)] },
    Task { name: "occurrences", unit: "letters", size: |n| n[0], least: 6, args: "", runs: &[("Python", false)] },
    Task { name: "range_maxima", unit: "numbers and queries", size: |n| n[0] + n[1], least: 6, args: "500", runs: &[("testlib", false), (EXECUTABLE, false)] },
    Task { name: "brackets", unit: "letters", size: |n| n[0], least: 4, args: "300", runs: &[("testlib", false)] },
    Task { name: "distinct", unit: "numbers in all cases", size: |n| n.len() as i64 - 1 - n[0], least: 2, args: "", runs: &[("mt19937_64", false), (EXECUTABLE, true)] },
    Task { name: "islands", unit: "cells", size: |n| n[0] * n[1], least: 6, args: "", runs: &[("C rand", false), (EXECUTABLE, true)] },
    Task { name: "cheapest_walk", unit: "cells", size: |n| n[0] * n[0], least: 9, args: "", runs: &[("mt19937_64, distribution", false)] },
    Task { name: "diameter", unit: "vertices", size: |n| n[0], least: 6, args: "", runs: &[("Python", false), ("Python", true)] },
    Task { name: "distances", unit: "vertices and edges", size: |n| n[0] + n[1], least: 6, args: "", runs: &[("mt19937, distribution", false), (EXECUTABLE, true)] },
    Task { name: "components", unit: "vertices and edges", size: |n| n[0] + n[1], least: 5, args: "400", runs: &[("Python", false)] },
];

impl Task {
    fn file(&self, stem: &str) -> PathBuf {
        let folder = fs::read_dir(in_repository("benches/stress").join(self.name)).unwrap();
        folder
            .map(|entry| entry.unwrap().path())
            .find(|path| path.file_stem().unwrap() == stem)
            .unwrap()
    }

    /// The solution with its fault switched off.
    fn reference(&self) -> PathBuf {
        let solution = self.file("solution");
        let reference = scratch("reference").with_extension(solution.extension().unwrap());
        fs::write(
            &reference,
            fs::read_to_string(solution).unwrap().replace("FAULT = 1", "FAULT = 0"),
        )
        .unwrap();
        reference
    }

    fn generator(&self, kind: &str) -> PathBuf {
        let source = self.file("generator");
        if kind != EXECUTABLE {
            return source;
        }
        compile("g++", &["-O2"], source.to_str().unwrap())
    }

    /// The size of the counterexample, and the seconds that the whole command took.
    fn stress(&self, generator: &Path, has_validator: bool, flags: &[&str]) -> (i64, f64) {
        let mut command = Command::new(program());
        command.arg("stress").arg(self.file("solution")).arg("--generator").arg(generator);
        command.arg("--reference").arg(self.reference());
        command.args(["--args", self.args, "--seed", &seed(), "--format", "json"]).args(flags);
        if has_validator {
            command.arg("--validator").arg(self.file("validator"));
        }
        let start = Instant::now();
        let output = command.output().unwrap();
        let seconds = start.elapsed().as_secs_f64();
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let words = report["counterexample"]["input"].as_str().unwrap().split_whitespace();
        ((self.size)(&words.filter_map(|word| word.parse().ok()).collect::<Vec<_>>()), seconds)
    }
}

fn main() {
    let only = std::env::var("ONLY").unwrap_or_default();
    table(&["task", "generator", "validator", "first size", "found size", "least size", "seconds"]);
    for task in &TASKS {
        for &(kind, has_validator) in task.runs {
            let row = format!(
                "| {} ({}) | {kind} | {} |",
                task.name,
                task.unit,
                if has_validator { "yes" } else { "no" }
            );
            if row.contains(&only) {
                let generator = task.generator(kind);
                let (first, _) = task.stress(&generator, has_validator, &["--shrink-seconds", "0"]);
                let (found, seconds) = task.stress(&generator, has_validator, &[]);
                println!("{row} {first} | {found} | {} | {seconds:.1} |", task.least);
            }
        }
    }
}
