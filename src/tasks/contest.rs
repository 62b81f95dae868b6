//! What a judge needs to know of a task, besides how to check an answer.

use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

pub(crate) struct Contest {
    pub(crate) time_limit: Duration,
    pub(crate) memory_mib: u32,
    /// Inputs and their answers.
    pub(crate) examples: &'static [(&'static str, &'static str)],
    pub(crate) groups: &'static [Group],
}

/// Tests that score only together.
pub(crate) struct Group {
    pub(crate) name: &'static str,
    pub(crate) points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Language {
    C,
    #[value(name = "c++", alias = "cpp")]
    Cpp,
    Rust,
    Python,
    Java,
    Pascal,
    Executable,
}

/// Turns a solution made of functions into a program that speaks the task's text form.
pub(crate) struct Grader {
    /// Names and contents. The first holds the program's entry point.
    pub(crate) files: Vec<(&'static str, String)>,
    /// The unit or class that the solution must define, and the header that it is compiled with.
    pub(crate) module: &'static str,
    pub(crate) header: &'static str,
    /// Added to the end of the solution's source.
    pub(crate) appendix: String,
}

/// Says the next part of an input, given the line that answered the last part; `None` ends the input.
pub(crate) type Speaker<'a> = &'a mut dyn FnMut(Option<&str>) -> Option<String>;

/// A search for failing inputs has used up its time, or was interrupted.
#[derive(Debug)]
pub(crate) struct Halt;

/// A solution under test. The judge keeps the last input that failed, so a search that tries only
/// smaller and smaller inputs can be halted at any moment.
pub(crate) trait Probe {
    /// Whether the solution gives a wrong answer or crashes.
    fn fails(&mut self, input: &str) -> Result<bool, Halt>;

    /// Lets `speaker` make up an input as the solution answers. Nothing is judged or kept.
    fn converse(&mut self, speaker: Speaker) -> Result<(), Halt>;
}

/// The first of the inputs that fails.
pub(super) fn first_failing<T: ToString>(
    probe: &mut dyn Probe,
    inputs: impl IntoIterator<Item = T>,
) -> Result<Option<T>, Halt> {
    for input in inputs {
        if probe.fails(&input.to_string())? {
            return Ok(Some(input));
        }
    }
    Ok(None)
}

/// Closes in from a failing size towards a passing one, which may be the larger, for as long as `fails` holds.
pub(super) fn bisect(
    mut passing: u32,
    mut failing: u32,
    mut fails: impl FnMut(u32) -> Result<bool, Halt>,
) -> Result<(), Halt> {
    while passing.abs_diff(failing) > 1 {
        let middle = passing.midpoint(failing);
        *(if fails(middle)? { &mut failing } else { &mut passing }) = middle;
    }
    Ok(())
}

/// Random numbers that are the same on every machine and in every release.
pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(super) fn between(&mut self, least: u32, most: u32) -> u32 {
        least + (self.0.next_u64() % u64::from(most - least + 1)) as u32
    }
}
