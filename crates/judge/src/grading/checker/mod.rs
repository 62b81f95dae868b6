//! Runs a solution on one test, and judges it: by comparing, or with a checker or an interactor.
//!
//! `kattis`, `sinol` and `testlib` each speak one family's protocol. The last is also the user's own, in
//! `judge --checker` and `stress`. They share the `test_run`.

mod kattis;
mod sinol;
mod test_run;
mod testlib;

pub(crate) use self::kattis::OutputValidators;
pub(crate) use self::test_run::{Content, TestRun};
pub(crate) use self::testlib::{Points, Testlib};
use crate::error::Result;
use crate::exec::Program;
use crate::grading::test_result::TestResult;

#[expect(clippy::large_enum_variant, reason = "there is one for each problem")]
pub(crate) enum Checker {
    /// By each test's own comparison.
    Comparison,
    Kattis(OutputValidators),
    Sinol(Program),
    SinolInteractor(Program),
    Testlib(Testlib),
}

impl Checker {
    /// Whether a solution reads one input and writes one output.
    pub(crate) fn is_batch(&self) -> bool {
        match self {
            Self::Comparison | Self::Sinol(_) => true,
            Self::Kattis(kattis) => !kattis.is_interactive && kattis.most_passes == 1,
            Self::SinolInteractor(_) => false,
            Self::Testlib(testlib) => testlib.interactor.is_none(),
        }
    }

    pub(crate) fn needs_answers(&self) -> bool {
        self.is_batch() || matches!(self, Self::Testlib(Testlib { checker: Some(_), .. }))
    }

    pub(crate) fn decide(&self, test_run: TestRun) -> Result<TestResult> {
        match self {
            Self::Comparison => test_run.compared(&test_run.run_solution()?),
            Self::Kattis(validators) => validators.decide(test_run),
            Self::Sinol(checker) => sinol::checked(checker, test_run),
            Self::SinolInteractor(interactor) => sinol::interaction(interactor, test_run),
            Self::Testlib(testlib) => testlib.decide(test_run),
        }
    }

    /// The test's answer, if its solution is right. It must [need one](Self::needs_answers).
    pub(crate) fn answer(&self, test_run: TestRun, role: &str) -> Result<Vec<u8>> {
        match self {
            Self::Testlib(testlib) if !self.is_batch() => testlib.answer(test_run, role),
            _ => test_run.run_solution()?.into_output(role),
        }
    }
}
