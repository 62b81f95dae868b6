//! Judges the solution on one input, with the validator, the reference, and the comparison, checker or interactor.

use crate::error::{JudgeError, Result};
use crate::exec::{Context, Limits, Overrides, Program, Stdin};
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
    pub(super) reference: Option<&'a Program>,
    pub(super) validator: Option<&'a Program>,
    pub(super) judge: &'a checker::Checker,
    pub(super) options: &'a TestOptions,
    pub(super) limits: Limits,
    pub(super) tool_limits: Limits,
    pub(super) context: Context<'a>,
}

impl Checker<'_> {
    /// The result, and the answer that it was held to.
    pub(super) fn run_test(&self, input: &str) -> Result<(TestResult, Vec<u8>)> {
        self.validate(input)?;
        let answer = self.answer(input)?;
        Ok((self.against(input, &answer)?, answer))
    }

    /// The result, if it has this verdict. The reference isn't run if the solution's run rules that out.
    pub(super) fn failing_with(&self, verdict: Verdict, input: &str) -> Result<Option<TestResult>> {
        self.validate(input)?;
        let test_run = self.test_run(self.solution, input, b"");
        let run = self.judge.is_batch().then(|| test_run.run_solution()).transpose()?;
        if run.as_ref().is_some_and(|run| {
            run.failure.as_ref().map_or(Verdict::WrongAnswer, |it| it.0) != verdict
        }) {
            return Ok(None);
        }
        let answer = self.answer(input)?;
        let result = self.decide(
            input,
            TestRun { run: run.as_ref(), answer: Content::Bytes(&answer), ..test_run },
        )?;
        Ok((result.verdict == verdict).then_some(result))
    }

    pub(super) fn against(&self, input: &str, answer: &[u8]) -> Result<TestResult> {
        self.decide(input, self.test_run(self.solution, input, answer))
    }

    /// Empty if there is no reference.
    pub(super) fn answer(&self, input: &str) -> Result<Vec<u8>> {
        let Some(reference) = self.reference else { return Ok(Vec::new()) };
        let test_run = TestRun { limits: self.tool_limits, ..self.test_run(reference, input, b"") };
        self.judge.answer(test_run, "the reference")
    }

    fn validate(&self, input: &str) -> Result<()> {
        let Some(validator) = self.validator else { return Ok(()) };
        let run = validator.run(Stdin::Bytes(input.as_bytes()), self.tool_limits, self.context)?;
        match run.exit_code() {
            Some(0 | 42) => Ok(()),
            _ => Err(run.blame("the validator did not accept the generator's input: it")),
        }
    }

    fn decide(&self, input: &str, test_run: TestRun) -> Result<TestResult> {
        Ok(TestResult { input: input.to_owned(), ..self.judge.decide(test_run)? })
    }

    fn test_run<'r>(
        &'r self,
        program: &'r Program,
        input: &'r str,
        answer: &'r [u8],
    ) -> TestRun<'r> {
        let Self { options, limits, tool_limits, context, .. } = *self;
        let submission = Submission { program, overrides: Overrides::default(), context };
        let (input, answer) = (Content::Bytes(input.as_bytes()), Content::Bytes(answer));
        TestRun { submission, options, limits, tool_limits, input, answer, run: None }
    }
}
