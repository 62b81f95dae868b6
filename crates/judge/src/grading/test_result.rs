//! One run of a solution, and its verdict.

use std::time::Duration;

use crate::exec::{Run, Termination, with_denial};
use crate::grading::compare::Comparison;
use crate::task::answer::Fault;
use crate::verdict::Verdict;

/// How many bytes of an output are kept for the report.
pub(crate) const KEPT_OUTPUT: usize = 64 << 10;

#[derive(Clone, Default)]
pub struct TestResult {
    pub input: String,
    pub verdict: Verdict,
    pub reason: String,
    /// For a wrong answer: the number of the first faulty line, its text, and what it could have been.
    pub line: Option<u64>,
    pub line_text: Option<String>,
    pub expected: Option<String>,
    /// The start of the output, and the start and end of standard error.
    pub output: String,
    pub stderr: String,
    pub time: Duration,
    pub memory_bytes: u64,
    /// What a checker has given an accepted output, if not the test's full points.
    pub(crate) points: Option<f64>,
    /// What a Sinol checker has given it, as a percentage.
    pub(crate) percent: Option<f64>,
    pub(crate) reserved_bytes: u64,
    pub(crate) idle: Duration,
    pub(crate) was_signalled: bool,
    pub(crate) denial: Option<String>,
}

impl TestResult {
    /// The result before the output is checked. The input is left empty.
    pub(crate) fn of(run: &Run) -> Self {
        let (verdict, reason) = run.failure.clone().unwrap_or_default();
        Self {
            verdict,
            reason,
            output: kept(&run.output),
            stderr: run.usage.stderr.clone(),
            time: run.usage.cpu,
            memory_bytes: run.usage.peak_bytes,
            idle: run.usage.idle,
            reserved_bytes: run.usage.reserved_bytes,
            was_signalled: matches!(run.usage.termination, Termination::Signal(_)),
            denial: run.usage.denial.clone(),
            ..Self::default()
        }
    }

    pub(crate) fn reject(&mut self, reason: impl Into<String>) {
        self.verdict = Verdict::WrongAnswer;
        self.reason = with_denial(reason.into(), self.denial.as_deref());
    }

    pub(crate) fn reject_at(&mut self, output: &[u8], fault: &Fault) {
        self.reject(fault.to_string());
        self.line = Some(fault.line);
        self.line_text =
            output.split_inclusive(|&byte| byte == b'\n').nth(fault.line as usize - 1).map(kept);
    }

    pub(crate) fn compare(&mut self, output: &[u8], answer: &[u8], comparison: &Comparison) {
        if let Some((fault, line)) = comparison.difference(output, answer) {
            self.reject_at(output, &fault);
            let expected = String::from_utf8_lossy(&line).trim_end().to_owned();
            self.expected = (!line.is_empty()).then_some(expected);
        }
    }

    /// Only these failures are shrunk: one that passes a limit needs a large input.
    pub(crate) fn is_wrong_or_crashed(&self) -> bool {
        matches!(self.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
    }
}

fn kept(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(KEPT_OUTPUT)]).into_owned()
}
