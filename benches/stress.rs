//! Has `stress` find and shrink a planted fault in each task of `benches/stress/`, and races its search
//! against the usual shell loop.
//!
//! `SEED` sets the first seed, and `ONLY` picks the tasks whose row contains it.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use support::{compile, in_repository, output, program, scratch, seed, side_by_side, table};

/// A generator that is compiled first, so that its draws are out of reach.
const EXECUTABLE: &str = "an executable";

struct Task {
    name: &'static str,
    /// What the size counts, and how it is read from the input's numbers.
    unit: &'static str,
    size: fn(&[i64]) -> i64,
    least: i64,
    args: &'static str,
    /// `--checker` and `--interactor` stand for the task's own, in place of a reference.
    options: &'static str,
    /// Each run's generator, and whether it has the validator.
    runs: &'static [(&'static str, bool)],
}

#[rustfmt::skip]
const TASKS: [Task; 16] = [
    Task { name: "rising_run", unit: "numbers", size: |n| n[0], least: 2, args: "", options: "", runs: &[("Python", false), ("Python", true)] },
    Task { name: "total", unit: "numbers", size: |n| n[0], least: 22, args: "400", options: "", runs: &[("C rand", false)] },
    Task { name: "subsequence", unit: "numbers", size: |n| n[0], least: 4, args: "", options: "", runs: &[("mt19937, shuffle", false)] },
    Task { name: "occurrences", unit: "letters", size: |n| n[0], least: 6, args: "", options: "", runs: &[("Python", false)] },
    Task { name: "range_maxima", unit: "numbers and queries", size: |n| n[0] + n[1], least: 6, args: "500", options: "", runs: &[("testlib", false), (EXECUTABLE, false)] },
    Task { name: "brackets", unit: "letters", size: |n| n[0], least: 4, args: "300", options: "", runs: &[("testlib", false)] },
    Task { name: "distinct", unit: "numbers in all cases", size: |n| n.len() as i64 - 1 - n[0], least: 2, args: "", options: "", runs: &[("mt19937_64", false), (EXECUTABLE, true)] },
    Task { name: "islands", unit: "cells", size: |n| n[0] * n[1], least: 6, args: "", options: "", runs: &[("C rand", false), (EXECUTABLE, true)] },
    Task { name: "cheapest_walk", unit: "cells", size: |n| n[0] * n[0], least: 9, args: "", options: "", runs: &[("mt19937_64, distribution", false)] },
    Task { name: "diameter", unit: "vertices", size: |n| n[0], least: 6, args: "", options: "", runs: &[("Python", false), ("Python", true)] },
    Task { name: "distances", unit: "vertices and edges", size: |n| n[0] + n[1], least: 6, args: "", options: "", runs: &[("mt19937, distribution", false), (EXECUTABLE, true)] },
    Task { name: "components", unit: "vertices and edges", size: |n| n[0] + n[1], least: 5, args: "400", options: "", runs: &[("Python", false)] },
    Task { name: "two_sum", unit: "numbers", size: |n| n[0], least: 2, args: "", options: "--checker", runs: &[("Python, unseeded", false)] },
    Task { name: "median", unit: "numbers", size: |n| n[0], least: 6, args: "", options: "--tolerance 1e-6", runs: &[("random_device, default engine", false)] },
    Task { name: "herd", unit: "numbers", size: |n| n[0], least: 4, args: "", options: "--files herd.in,herd.out", runs: &[("C rand, by the clock", false)] },
    Task { name: "peak", unit: "numbers", size: |n| n[0], least: 5, args: "", options: "--interactor", runs: &[("minstd_rand, seed on input", false)] },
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
        match self.options {
            "--checker" | "--interactor" => {
                command.arg(self.options).arg(self.file(&self.options[2..]))
            }
            _ => command
                .arg("--reference")
                .arg(self.reference())
                .args(self.options.split_whitespace()),
        };
        // Each run builds its programs afresh.
        let cache = tempfile::tempdir().unwrap();
        command.env("XDG_CACHE_HOME", cache.path()).env("TMPDIR", cache.path());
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

/// Tests a second, with everything built: of `stress`, and of a loop with `diff`.
fn race(extension: &str, tests: u32) {
    let source = |stem| format!("benches/stress/loop/{stem}.{extension}");
    let [generator, solution] = ["generator", "solution"].map(|stem| match extension {
        "cpp" => format!("'{}'", compile("g++", &["-O2"], &source(stem)).display()),
        _ => {
            // A shim on the PATH would only slow the loop down.
            let mut python = Command::new("python3");
            python.args(["-c", "import sys; print(sys.executable, end='')"]);
            format!("'{}' '{}'", output(python), in_repository(&source(stem)).display())
        }
    });
    let stress = |tests: u32| {
        let mut command = support::gridproof(&format!("stress --tests {tests}"));
        let [generator, solution] =
            ["generator", "solution"].map(|stem| in_repository(&source(stem)));
        command.arg(&solution).arg("--generator").arg(generator).arg("--reference").arg(solution);
        command.env("XDG_CACHE_HOME", scratch("cache"));
        command
    };
    let shell_loop = || {
        let test = format!(
            "{generator} $i > in; {solution} < in > out; {solution} < in > ans; diff -w out ans"
        );
        let mut command = Command::new("bash");
        command
            .args(["-ec", &format!("for ((i = 1; i <= {tests}; i++)); do {test}; done")])
            .current_dir(scratch(""));
        command
    };
    output(stress(1));
    let [ours, theirs, start] =
        side_by_side(3, [&|| stress(tests), &shell_loop, &|| stress(1)]).map(|cost| cost.seconds);
    let [our_rate, their_rate] = [ours, theirs].map(|seconds| f64::from(tests) / seconds);
    println!(
        "| .{extension} | {our_rate:.0} | {their_rate:.0} | {:.1} | {start:.2} |",
        theirs / ours
    );
}

fn main() {
    let only = std::env::var("ONLY").unwrap_or_default();
    if "loop".contains(&only) {
        table(&[
            "programs",
            "stress, tests a second",
            "shell loop",
            "ratio",
            "a run of one test, s",
        ]);
        race("cpp", 2000);
        race("py", 200);
    }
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
