//! What every format holds, gathered from a task. All of it is embedded, so a fault in it is a bug.

use std::collections::{HashMap, HashSet};

use gridproof_formats::Format;
use gridproof_formats::input::Words;
use serde::Deserialize;

use crate::task::Task;
use crate::task::contest::{Contest, Materials};
use crate::verdict::Verdict;

pub(super) struct Problem<'a> {
    pub(super) task: &'a dyn Task,
    pub(super) contest: &'static Contest,
    /// The package's limit, which is the contest's only where the judge can work with that.
    pub(super) memory_mib: u32,
    pub(super) materials: &'static Materials,
    pub(super) details: Details,
    /// By group. Group 0 holds the examples.
    pub(super) tests: Vec<Vec<Test>>,
    pub(super) flaws: Vec<Flaw>,
}

/// A task's `export/package.json`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Details {
    pub(super) sinol_id: String,
    pub(super) uuid: String,
    pub(super) author: Option<String>,
    pub(super) source: Option<String>,
    flaws_that_pass_the_examples: Vec<String>,
    /// By flaw: further edits, with which it still exceeds a memory limit that is above the contest's.
    #[serde(default)]
    edits_for_raised_memory: HashMap<String, Edits>,
    /// An interactive task's protocol, in Markdown.
    #[serde(default)]
    pub(super) interaction: String,
    /// Our judge fits the grader to the names that each solution uses. Other judges can't, so these
    /// two are added to the C header and the Rust grader.
    #[serde(default)]
    pub(super) header_appendix: String,
    #[serde(default)]
    pub(super) rust_appendix: String,
}

/// Pieces of a source, and what replaces them.
type Edits = Vec<(String, String)>;

pub(super) struct Test {
    pub(super) input: String,
    pub(super) answer: String,
}

/// An entry of a task's `flaws.json`.
#[derive(Deserialize)]
pub(super) struct Flaw {
    pub(super) name: String,
    #[serde(rename = "flaw")]
    description: String,
    edits: Edits,
    pub(super) verdict: Verdict,
    failed_groups: Vec<usize>,
}

impl<'a> Problem<'a> {
    pub(super) fn new(task: &'a dyn Task, memory_mib: u32) -> Self {
        let contest @ Contest { materials, .. } = task.contest();
        let example = |pair: &(&str, &str)| Test { input: pair.0.into(), answer: pair.1.into() };
        let mut tests = vec![materials.examples.iter().map(example).collect()];
        tests.extend((0..contest.groups.len()).map(|group| solved_tests(task, group)));
        let details = serde_json::from_slice(materials.package.as_bytes()).expect("valid JSON");
        let flaws = serde_json::from_slice(materials.flaws.as_bytes()).expect("valid JSON");
        Self { task, contest, memory_mib, materials, details, tests, flaws }
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.task.turns(&self.tests[0][0].input).is_some()
    }

    pub(super) fn seconds(&self) -> f64 {
        self.contest.time_limit.as_secs_f64()
    }

    pub(super) fn points(&self, group: usize) -> u32 {
        group.checked_sub(1).map_or(0, |index| self.contest.groups[index].points)
    }

    pub(super) fn total_points(&self) -> u32 {
        self.contest.groups.iter().map(|group| group.points).sum()
    }

    pub(super) fn fails(&self, flaw: &Flaw, group: usize) -> bool {
        match group {
            0 => !self.details.flaws_that_pass_the_examples.contains(&flaw.name),
            _ => flaw.failed_groups.contains(&group),
        }
    }

    pub(super) fn score(&self, flaw: &Flaw) -> u32 {
        let passed = (0..self.tests.len()).filter(|&group| !self.fails(flaw, group));
        passed.map(|group| self.points(group)).sum()
    }

    pub(super) fn flawed_solution(&self, flaw: &Flaw) -> String {
        let further = self.details.edits_for_raised_memory.get(&flaw.name);
        let further = further.filter(|_| self.memory_mib > self.contest.memory_mib);
        let mut edited = self.materials.cpp_solution.to_owned();
        for (old, new) in flaw.edits.iter().chain(further.into_iter().flatten()) {
            assert!(edited.contains(old), "the flaw {} edits text that is there", flaw.name);
            edited = edited.replace(old, new);
        }
        // sinol-make compiles with -Wconversion -Werror, and narrowing may be the very flaw.
        format!(
            "// Wrong on purpose. {}\n#pragma GCC diagnostic ignored \"-Wconversion\"\n\n{edited}",
            flaw.description
        )
    }

    /// The task's input validator in C++, with a format's `main`.
    pub(super) fn input_program(&self, main: &str) -> String {
        one_file(&[include_str!("programs/input.h"), self.materials.input_rules, main])
    }

    pub(super) fn output_program(&self, main: &str) -> String {
        one_file(&[include_str!("programs/output.h"), self.materials.output_rules, main])
    }

    pub(super) fn title(&self) -> &'static str {
        self.materials.statement.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}

/// Joins C++ sources, since judges differ in whether they let a program include its neighbours.
pub(super) fn one_file(parts: &[&str]) -> String {
    parts.join("\n").split_inclusive('\n').filter(|line| !line.starts_with("#include \"")).collect()
}

fn solved_tests(task: &dyn Task, group: usize) -> Vec<Test> {
    let solved = |input: String| {
        let mut answer = Vec::new();
        task.solve(&mut Words::new(input.as_bytes()), Format::Text, &mut answer)
            .expect("a task solves its own tests");
        Test { input, answer: String::from_utf8(answer).expect("an answer is text") }
    };
    let mut seen = HashSet::new();
    task.tests(group).into_iter().filter(|input| seen.insert(input.clone())).map(solved).collect()
}
