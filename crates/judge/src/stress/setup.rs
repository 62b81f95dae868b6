//! What a stress test is asked to do, and what it found.

use std::path::Path;
use std::time::Duration;

use crate::exec::limits::Limits;
use crate::exec::verdict::Verdict;
use crate::grading::counterexample::Counterexample;

pub struct Setup<'a> {
    pub solution: &'a Path,
    pub generator: &'a Path,
    pub reference: &'a Path,
    pub validator: Option<&'a Path>,
    pub checker: Option<&'a Path>,
    /// The generator gets these, and then the seed.
    pub arguments: Vec<String>,
    pub first_seed: u64,
    pub tests: usize,
    pub search_time: Duration,
    pub shrink_time: Duration,
    /// For the solution, before its language's allowance.
    pub limits: Limits,
    /// Hears what is being done, in a line.
    pub on_progress: &'a (dyn Fn(String) + Sync),
}

#[derive(Default)]
pub struct Findings {
    /// With the failing one, if there is one.
    pub tests: usize,
    pub compile_error: Option<String>,
    pub failure: Option<Failure>,
    pub notices: Vec<String>,
}

pub struct Failure {
    pub seed: u64,
    /// Of the input that first failed.
    pub first_bytes: usize,
    /// What was shrunk: `draws`, `seeds` or `text`.
    pub methods: Vec<&'static str>,
    /// The generator's words, with their numbers lowered.
    pub arguments: Vec<String>,
    pub counterexample: Counterexample,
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
