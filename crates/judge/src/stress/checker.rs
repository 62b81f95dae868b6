//! Judges the solution on one input, with the validator, the reference and the user's checker.

use std::fs;

use gridproof_formats::wording::harmless;

use crate::error::{JudgeError, Result};
use crate::exec::{Context, Limits, Program, Run, Stdin};
use crate::grading::compare::Comparison;
use crate::grading::test_result::TestResult;
use crate::verdict::Verdict;

/// By this exit code, a testlib checker says that it or the reference is at fault.
const CHECKER_FAILED: i32 = 3;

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
    /// The user's checker. Without one, outputs are compared token by token.
    pub(super) custom: Option<&'a Program>,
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
        let mut result = TestResult { input: input.to_owned(), ..TestResult::of(run) };
        if run.failure.is_none() && self.custom.is_none() {
            result.compare(&run.output, answer, &Comparison::default());
        } else if run.failure.is_none()
            && let Some(said) = self.objection(input, &run.output, answer)?
        {
            // A script that is broken exits with 1, just as one that objects does.
            if let Some(said) = self.objection(input, answer, answer)? {
                let fault = "the checker rejected the reference's own output";
                return Err(JudgeError::ToolFailed(format!("{fault}{said}")));
            }
            result.reject(format!("was rejected by the checker{said}"));
        }
        Ok(result)
    }

    /// `None` if the checker accepts the output. Else its last line after a colon, or nothing if it is silent.
    fn objection(&self, input: &str, output: &[u8], answer: &[u8]) -> Result<Option<String>> {
        let Some(checker) = self.custom else { return Ok(None) };
        let scratch = self.context.scratch()?;
        let paths = ["input", "output", "answer"].map(|name| scratch.path().join(name));
        for (path, bytes) in paths.iter().zip([input.as_bytes(), output, answer]) {
            fs::write(path, bytes)?;
        }
        let run =
            self.run(&checker.with_arguments(&paths).reading(&paths), "", self.tool_limits)?;
        match run.exit_code() {
            Some(0) => Ok(None),
            None | Some(CHECKER_FAILED) => Err(run.blame("the checker")),
            Some(_) => {
                let said =
                    format!("{}\n{}", String::from_utf8_lossy(&run.output), run.usage.stderr);
                let last: String =
                    said.trim().lines().last().unwrap_or_default().chars().take(200).collect();
                Ok(Some(if last.is_empty() { last } else { format!(": {}", harmless(&last)) }))
            }
        }
    }
}
