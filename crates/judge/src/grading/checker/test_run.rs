//! A submission and one test, as every kind of checker needs them.

use std::borrow::Cow;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::error::{JudgeError, Result};
use crate::exec::{Limits, Program, Run, Stdin};
use crate::files::copy_folder;
use crate::grading::problem::{Input, Submission, TestOptions};
use crate::grading::test_result::TestResult;

/// How many characters of a checker's message are kept.
const LONGEST_MESSAGE: usize = 400;

#[derive(Clone, Copy)]
pub(crate) enum Content<'a> {
    Bytes(&'a [u8]),
    File(&'a Path),
}

impl<'a> From<&'a Input> for Content<'a> {
    fn from(input: &'a Input) -> Self {
        match input {
            Input::Text(text) => Self::Bytes(text.as_bytes()),
            Input::File(path) => Self::File(path),
        }
    }
}

impl<'a> Content<'a> {
    pub(super) fn bytes(self) -> io::Result<Cow<'a, [u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.into()),
            Self::File(path) => fs::read(path).map(Cow::from),
        }
    }

    /// Its own path, or else `spare`, which it is written to.
    pub(super) fn as_file(self, spare: PathBuf) -> io::Result<PathBuf> {
        match self {
            Self::Bytes(bytes) => fs::write(&spare, bytes).map(|()| spare),
            Self::File(path) => Ok(path.to_owned()),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TestRun<'a> {
    pub(crate) submission: Submission<'a>,
    pub(crate) options: &'a TestOptions,
    pub(crate) limits: Limits,
    /// For the checker or the interactor.
    pub(crate) tool_limits: Limits,
    pub(crate) input: Content<'a>,
    pub(crate) answer: Content<'a>,
    /// The solution's run on this input, if that has been made already.
    pub(crate) run: Option<&'a Run>,
}

/// A test as files, and a folder for more.
pub(super) struct TestFiles {
    pub(super) input: PathBuf,
    pub(super) answer: PathBuf,
    pub(super) scratch: TempDir,
}

impl<'a> TestRun<'a> {
    pub(super) fn files(self) -> Result<TestFiles> {
        let scratch = self.submission.context.scratch()?;
        let input = self.input.as_file(scratch.path().join("input"))?;
        Ok(TestFiles {
            input,
            answer: self.answer.as_file(scratch.path().join("answer"))?,
            scratch,
        })
    }

    pub(crate) fn run_solution(self) -> Result<Run> {
        match (self.run, self.input) {
            (Some(run), _) => Ok(run.clone()),
            (None, Content::Bytes(bytes)) => self.run_on(Stdin::Bytes(bytes)),
            (None, Content::File(path)) => self.run_on(Stdin::File(path)),
        }
    }

    /// With the test's own arguments and files.
    fn run_on(self, stdin: Stdin) -> Result<Run> {
        let Submission { program, context, .. } = self.submission;
        let program = program.with_arguments(&self.options.solution_arguments);
        let Some(files) = &self.options.files else {
            return program.run(stdin, self.limits, context);
        };
        let folder = context.scratch()?;
        copy_folder(files, folder.path())?;
        program.working_in(folder.path()).run(stdin, self.limits, context)
    }

    pub(super) fn run_tool(self, tool: &Program, stdin: Stdin) -> Result<Run> {
        // An interactor must outlast the solution.
        let limits = self.tool_limits.with_time(self.tool_limits.time + 5 * self.limits.time);
        tool.run(stdin, limits, self.submission.context)
    }

    /// The solution's run and the interactor's.
    pub(super) fn interact(
        self,
        interactor: &Program,
        may_accept: fn(&Run) -> bool,
    ) -> Result<(Run, Run)> {
        self.submission.context.dialogue(
            self.submission.program.is_metered(self.limits),
            &|pipes| self.run_on(pipes),
            &|pipes| self.run_tool(interactor, pipes),
            may_accept,
        )
    }

    pub(super) fn compared(self, run: &Run) -> Result<TestResult> {
        let mut result = TestResult::of(run);
        if run.failure.is_none() {
            result.compare(&run.output, &self.answer.bytes()?, &self.options.comparison);
        }
        Ok(result)
    }
}

/// If the solution has failed first, an interactor's rejection only follows from that.
pub(super) fn verdict_counts(check: &Run, solution: &Run) -> bool {
    solution.failure.is_none() || check.usage.ended <= solution.usage.ended
}

/// `by` begins with a space, or is empty.
pub(super) fn rejection(by: &str, message: &str) -> String {
    let words = message.split_whitespace().collect::<Vec<_>>().join(" ");
    let words: String = words.chars().take(LONGEST_MESSAGE).collect();
    format!("was rejected{by}{}{words}", if words.is_empty() { "" } else { ": " })
}

pub(super) fn broken(role: &str, run: &Run) -> JudgeError {
    run.blame(&format!("the {role} gave no verdict; it"))
}
