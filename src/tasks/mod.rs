//! The three contest tasks behind one trait.

mod answer;
mod contest;
pub(crate) mod klasy;
mod materials;
mod szachownica;
mod tetris;

use std::io::{self, Write};

pub(crate) use answer::{Answer, Fault};
pub(crate) use contest::{Contest, Grader, Halt, Language, Probe, Speaker};
pub(crate) use materials::Materials;

use crate::draw::{ImageFormat, TooLarge};
use crate::input::{InputError, Words};
use crate::tetris::TopOut;

/// Every task, in the order that help lists them.
pub(crate) const TASKS: [&dyn Task; 3] =
    [&klasy::Klasy, &szachownica::Szachownica, &tetris::Tetris(TopOut::BeforeClear)];

pub(crate) trait Task: Sync {
    fn name(&self) -> &'static str;

    /// One line for help texts.
    fn summary(&self) -> &'static str;

    /// Reads an input and writes its answer. Returns a remark for a person, if there is one.
    fn solve(
        &self,
        input: &mut Words,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<Option<String>, SolveError>;

    /// Reads an input and judges an answer to it by the rules, with none of the solver's code.
    /// Returns what a right answer has shown.
    fn check(&self, input: &mut Words, answer: &mut Answer) -> Result<String, CheckError>;

    fn contest(&self) -> &'static Contest;

    fn materials(&self) -> Materials;

    /// The inputs of one of the contest's groups, small ones first. They are the same in every run.
    fn tests(&self, group: usize) -> Vec<String>;

    /// Reads an input within the contest's bounds. Returns it in the contest's format, with the first
    /// group whose bounds it meets.
    fn classify(&self, input: &mut Words) -> Result<(String, usize), InputError>;

    /// Tries ever smaller inputs, starting from one that fails.
    fn shrink(&self, failing: &mut Words, probe: &mut dyn Probe) -> Result<(), Halt>;

    /// More about an output whose first fault is on `line`.
    fn explain(
        &self,
        input: &mut Words,
        output: &str,
        line: u64,
    ) -> Result<Explanation, InputError>;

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
    fn attack(&self, _probe: &mut dyn Probe) -> Result<(), Halt> {
        Ok(())
    }

    /// The task under a top-out rule, if it has one.
    fn with_top_out(&self, _top_out: TopOut) -> Option<&'static dyn Task> {
        None
    }
}

#[derive(Default)]
pub(crate) struct Explanation {
    /// What the faulty line could have been.
    pub(crate) expected: Option<String>,
    pub(crate) picture: String,
}

/// A form of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Svg,
    Png,
}

impl Format {
    pub(crate) fn image(self) -> Option<ImageFormat> {
        match self {
            Self::Text | Self::Json => None,
            Self::Svg => Some(ImageFormat::Svg),
            Self::Png => Some(ImageFormat::Png),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SolveError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Output(#[from] io::Error),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("this task has no picture; use --format text or json")]
    NoPicture,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    UnreadableAnswer(InputError),
    #[error(transparent)]
    Wrong(#[from] Fault),
}

/// Writes `[a,b,…]` without holding the items.
fn write_json_array<T, E: From<io::Error>>(
    out: &mut dyn Write,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut dyn Write, T) -> Result<(), E>,
) -> Result<(), E> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        write_item(out, item)?;
    }
    Ok(out.write_all(b"]")?)
}
