//! What a stress test is asked to do, and what it found.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::grading::counterexample::Counterexample;
use crate::grading::running::Running;
use crate::grading::test_result::TestResult;
use crate::verdict::Verdict;

pub struct Setup<'a> {
    pub solution: &'a Path,
    pub generator: &'a Path,
    pub reference: Option<&'a Path>,
    pub interactor: Option<&'a Path>,
    pub validator: Option<&'a Path>,
    /// The generator gets these, and then the seed.
    pub arguments: Vec<String>,
    pub first_seed: u64,
    pub tests: usize,
    pub search_time: Duration,
    pub shrink_time: Duration,
    pub running: &'a Running,
    /// Is called with a line that says what is being done.
    pub on_progress: &'a (dyn Fn(String) + Sync),
}

impl Setup<'_> {
    /// The programs besides the solution, each with its role, which is also its flag's name.
    pub(crate) fn tools(&self) -> [(&'static str, Option<&Path>); 5] {
        [
            ("generator", Some(self.generator)),
            ("reference", self.reference),
            ("validator", self.validator),
            ("checker", self.running.checker.as_deref()),
            ("interactor", self.interactor),
        ]
    }
}

#[derive(Default)]
pub struct Findings {
    /// How many were run, with the failing one.
    pub tests: usize,
    /// How many of their inputs differ.
    pub distinct: usize,
    pub compile_error: Option<String>,
    pub failure: Option<Failure>,
    pub notices: Vec<String>,
}

pub struct Failure {
    pub seed: u64,
    /// The length of the input that first failed.
    pub first_bytes: usize,
    /// What was shrunk: `draws`, `seeds` or `text`.
    pub methods: Vec<&'static str>,
    /// The generator's arguments, with their numbers lowered.
    pub arguments: Vec<String>,
    pub counterexample: Counterexample,
    /// Whether a run from its seed is sure to end in the same input.
    pub is_reproducible: bool,
    /// Where its input was written.
    pub saved: Option<PathBuf>,
}

impl Failure {
    /// As it was first found.
    pub(super) fn new(setup: &Setup, seed: u64, result: &TestResult) -> Self {
        let (first_bytes, arguments) = (result.input.len(), setup.arguments.clone());
        let counterexample = Counterexample::of(result.clone());
        Self {
            seed,
            first_bytes,
            methods: Vec::new(),
            arguments,
            counterexample,
            is_reproducible: false,
            saved: None,
        }
    }
}

impl Findings {
    pub fn verdict(&self) -> Verdict {
        match &self.failure {
            Some(failure) => failure.counterexample.result.verdict,
            None if self.compile_error.is_some() => Verdict::CompileError,
            None => Verdict::Ok,
        }
    }
}
