//! The trait that a built-in task implements; the tasks themselves are in `tasks/`.
//!
//! `contest` has its limits, groups and files, and `answer` is the reader for its checker.

pub(crate) mod answer;
pub(crate) mod contest;

use std::io::{self, Write};

use gridproof_formats::input::{InputError, Words};
use gridproof_formats::{Format, WriteError};

use crate::error::Result;
use crate::language::Language;
use crate::task::answer::{Answer, CheckError};
use crate::task::contest::{Contest, Grader, Probe};

pub trait Task: Sync {
    fn contest(&self) -> &'static Contest;

    fn name(&self) -> &'static str {
        self.contest().name
    }

    /// Reads an input and writes its answer.
    fn solve(&self, input: &mut Words, format: Format, out: &mut dyn Write) -> Solved;

    /// Reads an input and judges an answer to it by the rules, with none of the solver's code.
    /// For a right answer, returns a phrase that says what was checked.
    fn check(&self, input: &mut Words, answer: &mut Answer) -> Result<String, CheckError>;

    /// The inputs of one of the contest's groups, small ones first. They are the same in every run.
    fn tests(&self, group: usize) -> Vec<String>;

    /// Reads an input within the contest's bounds. Returns it in the contest's format, with the first
    /// group whose bounds it meets.
    fn classify(&self, input: &mut Words) -> Result<(String, usize), InputError>;

    /// Tries ever smaller inputs, starting from one that fails.
    fn shrink(&self, failing: &mut Words, probe: &mut dyn Probe) -> Result<()>;

    /// More about an output whose first fault is on `line`.
    fn explain(&self, input: &mut Words, output: &str, line: u64) -> Result<Explanation>;

    /// For an interactive task, the input in parts: the solution must answer each with a line before it
    /// sees the next.
    fn turns(&self, _input: &str) -> Option<Vec<String>> {
        None
    }

    /// For a task with a function interface, the grader for a solution that `uses` certain names.
    fn grader(&self, _language: Language, _uses: &dyn Fn(&str) -> bool) -> Option<Grader> {
        None
    }

    /// Looks for a failing input beyond the fixed tests.
    fn attack(&self, _probe: &mut dyn Probe) -> Result<()> {
        Ok(())
    }
}

/// With a remark for a person, if there is one.
pub type Solved = Result<Option<String>, SolveError>;

#[derive(Default)]
pub struct Explanation {
    /// What the faulty line could have been.
    pub expected: Option<String>,
    pub picture: String,
}

#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl From<io::Error> for SolveError {
    fn from(error: io::Error) -> Self {
        Self::Write(error.into())
    }
}
