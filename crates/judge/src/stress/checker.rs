//! Judges the solution on one input, with the validator, the reference and the user's checker.

use crate::error::{JudgeError, Result};
use crate::exec::{Context, Limits, Overrides, Program, Run, Stdin};
use crate::grading::checker::{self, Content, TestRun};
use crate::grading::problem::{Submission, TestOptions};
use crate::grading::test_result::TestResult;
use crate::verdict::Verdict;

/// While shrinking, a tool's failure on a candidate only rules that candidate out.
pub(super) fn unless_tool_failed<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(JudgeError::ToolFailed(_)) => Ok(None),
        result => result.map(Some),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Checker<'a> {
    pub(super) solution: &'a Program,
    pub(super) reference: &'a Program,
    pub(super) validator: Option<&'a Program>,
    pub(super) judge: &'a checker::Checker,
    pub(super) options: &'a TestOptions,
    pub(super) limits: Limits,
    pub(super) tool_limits: Limits,
    pub(super) context: Context<'a>,
}

impl Checker<'_> {
    pub(super) fn run_test(&self, input: &str) -> Result<TestResult> {
        self.validate(input)?;
        self.against(input, &self.answer(input)?)
    }

    /// The result, if it has this verdict. The reference isn't run if the solution's run rules that out.
    pub(super) fn failing_with(&self, verdict: Verdict, input: &str) -> Result<Option<TestResult>> {
        self.validate(input)?;
        let run = self.run(self.solution, input, self.limits)?;
        if run.failure.as_ref().map_or(Verdict::WrongAnswer, |failure| failure.0) != verdict {
            return Ok(None);
        }
        let result = self.judge(input, &run, &self.answer(input)?)?;
        Ok((result.verdict == verdict).then_some(result))
    }

    pub(super) fn against(&self, input: &str, answer: &[u8]) -> Result<TestResult> {
        self.judge(input, &self.run(self.solution, input, self.limits)?, answer)
    }

    pub(super) fn answer(&self, input: &str) -> Result<Vec<u8>> {
        self.run(self.reference, input, self.tool_limits)?.into_output("the reference")
    }

    pub(super) fn run(&self, program: &Program, input: &str, limits: Limits) -> Result<Run> {
        program.run(Stdin::Bytes(input.as_bytes()), limits, self.context)
    }

    fn validate(&self, input: &str) -> Result<()> {
        let Some(validator) = self.validator else { return Ok(()) };
        let run = self.run(validator, input, self.tool_limits)?;
        match run.exit_code() {
            Some(0 | 42) => Ok(()),
            _ => Err(run.blame("the validator did not accept the generator's input: it")),
        }
    }

    fn judge(&self, input: &str, run: &Run, answer: &[u8]) -> Result<TestResult> {
        let Self { options, limits, tool_limits, context, .. } = *self;
        let submission =
            Submission { program: self.solution, overrides: Overrides::default(), context };
        let (bytes, answer) = (Content::Bytes(input.as_bytes()), Content::Bytes(answer));
        let test_run = TestRun {
            submission,
            options,
            limits,
            tool_limits,
            input: bytes,
            answer,
            run: Some(run),
        };
        Ok(TestResult { input: input.to_owned(), ..self.judge.decide(test_run)? })
    }
}
