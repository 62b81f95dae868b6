//! What both formats hold, gathered from a task. All of it is embedded, so a fault in it is a bug.

use std::collections::HashSet;

use gridproof_formats::Format;
use gridproof_formats::input::Words;
use serde::Deserialize;

use crate::contest::{Contest, Grader, Language};
use crate::materials::Materials;
use crate::task::Task;

pub(super) struct Problem<'a> {
    pub(super) task: &'a dyn Task,
    pub(super) contest: &'static Contest,
    pub(super) materials: Materials,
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
    /// An interactive task's protocol, in Markdown.
    #[serde(default)]
    interaction: String,
    /// Stands in for the local judge's habit of fitting the grader to each solution.
    #[serde(default)]
    header_appendix: String,
}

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
    edits: Vec<(String, String)>,
    pub(super) verdict: Verdict,
    failed_groups: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub(super) enum Verdict {
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
}

impl<'a> Problem<'a> {
    pub(super) fn new(task: &'a dyn Task) -> Self {
        let (contest, materials) = (task.contest(), task.materials());
        let examples = contest
            .examples
            .iter()
            .map(|&(input, answer)| Test { input: input.into(), answer: answer.into() });
        let mut tests = vec![examples.collect()];
        tests.extend((0..contest.groups.len()).map(|group| solved_tests(task, group)));
        let details = serde_json::from_str(materials.package).expect("package.json is valid");
        let flaws = serde_json::from_str(materials.flaws).expect("flaws.json is valid");
        Self { task, contest, materials, details, tests, flaws }
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.task.turns(&self.tests[0][0].input).is_some()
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
        let edited =
            flaw.edits.iter().fold(self.materials.cpp_solution.to_owned(), |source, (old, new)| {
                assert!(source.contains(old), "the flaw {} edits text that is there", flaw.name);
                source.replace(old, new)
            });
        // sinol-make compiles with -Wconversion -Werror, and narrowing may be the very flaw.
        format!(
            "// Wrong on purpose. {}\n#pragma GCC diagnostic ignored \"-Wconversion\"\n\n{edited}",
            flaw.description
        )
    }

    /// The grader for solutions that are written like the model one.
    pub(super) fn grader(&self, language: Language) -> Option<Grader> {
        self.task.grader(language, &|name| self.materials.cpp_solution.contains(name))
    }

    /// The C grader's files, with this extension on its source; it is valid C++ too. The source is first.
    pub(super) fn c_grader(&self, extension: &str) -> Vec<(String, String)> {
        let files = self.grader(Language::C).into_iter().flat_map(|grader| grader.files);
        files
            .map(|(name, text)| match name.strip_suffix(".c") {
                Some(stem) => (format!("{stem}.{extension}"), text),
                None => (name.to_owned(), text + &self.details.header_appendix),
            })
            .collect()
    }

    pub(super) fn title(&self) -> &'static str {
        self.materials.statement.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// The statement's Markdown after its title, for a page that ends with the examples.
    /// `other_graders` tells of the graders that the package has besides those for C and C++.
    pub(super) fn statement(&self, other_graders: &str) -> String {
        let (_title, body) = self.materials.statement.split_once('\n').unwrap_or_default();
        let body = body.replace("in [examples/](examples/)", "below");
        let Some(Grader { module, .. }) = self.grader(Language::C) else { return body };
        format!(
            "{body}\n## On this judge\n\nIn C and C++, include `{module}.h` and write the functions, \
             with no `main`. {other_graders}In other languages, write a program that speaks the text \
             form.\n\n{}\n",
            self.details.interaction
        )
    }
}

fn solved_tests(task: &dyn Task, group: usize) -> Vec<Test> {
    let mut seen = HashSet::new();
    let inputs = task.tests(group).into_iter().filter(|input| seen.insert(input.clone()));
    inputs
        .map(|input| {
            let mut answer = Vec::new();
            task.solve(&mut Words::new(input.as_bytes()), Format::Text, &mut answer)
                .expect("a task solves its own tests");
            Test { input, answer: String::from_utf8(answer).expect("an answer is text") }
        })
        .collect()
}
