//! Looks for the first seed on which the solution fails.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::error::JudgeError;
use crate::exec::verdict::Verdict;
use crate::grading::test_result::TestResult;
use crate::stress::checker::{CheckFailure, Checker};
use crate::stress::generator::{Generator, Recording};
use crate::stress::parallel;
use crate::stress::setup::Setup;

/// A generator that prints the same for so many seeds is taken to ignore them.
const SEEDS_COMPARED: usize = 20;

pub(super) struct FirstFailure {
    pub(super) seed: u64,
    pub(super) result: TestResult,
    /// Made at once if the seed won't bring the input back.
    pub(super) recording: Option<Recording>,
    pub(super) generator_time: Duration,
    pub(super) checker_time: Duration,
}

fn print(generator: &Generator, seed: u64) -> Result<String, JudgeError> {
    let printed = generator.print(seed, &[])?;
    printed.map_err(|complaint| CheckFailure::Tool { role: "generator", complaint }.on_seed(seed))
}

/// How the generator ignores its seed, if it does.
pub(super) fn seed_notice(
    setup: &Setup,
    generator: &Generator,
) -> Result<Option<String>, JudgeError> {
    let seed = setup.first_seed;
    let printed_first = print(generator, seed)?;
    // A failure on a later seed is for the search to meet in its turn.
    let other = parallel::first_success(
        generator.context.control.threads(),
        SEEDS_COMPARED - 1,
        |number| {
            let printed = generator.print(seed.wrapping_add(number as u64 + 1), &[])?;
            Ok::<_, JudgeError>((printed.as_ref() != Ok(&printed_first)).then_some(()))
        },
    )?;
    let evidence = if print(generator, seed)? != printed_first {
        format!("two different inputs for seed {seed}")
    } else if other.is_none() {
        format!("the same input for {SEEDS_COMPARED} seeds in a row")
    } else {
        return Ok(None);
    };
    Ok(Some(format!(
        "The generator ignores its seed: it printed {evidence}. Seed it with its last argument, not with the clock or a constant."
    )))
}

/// How many tests were run, and the one that failed.
pub(super) fn find_failure(
    setup: &Setup,
    generator: &Generator,
    checker: &Checker,
    records: bool,
) -> Result<(usize, Option<FirstFailure>), JudgeError> {
    let (start, passed) = (Instant::now(), AtomicUsize::new(0));
    let ended =
        parallel::first_success(checker.context.control.threads(), setup.tests, |number| {
            if number > 0 && start.elapsed() >= setup.search_time {
                return Ok::<_, JudgeError>(Some(None));
            }
            let (seed, began) = (setup.first_seed.wrapping_add(number as u64), Instant::now());
            let recording = if records { generator.record(seed)? } else { None };
            let input = match &recording {
                Some(recording) => recording.input.clone(),
                None => print(generator, seed)?,
            };
            let generator_time = began.elapsed();
            let result = checker.run_test(&input).map_err(|failure| failure.on_seed(seed))?;
            if result.verdict == Verdict::Ok {
                (setup.on_progress)(format!("Tests passed: {}", passed.fetch_add(1, Relaxed) + 1));
                return Ok(None);
            }
            let checker_time = (began.elapsed() - generator_time).saturating_sub(result.time);
            Ok(Some(Some(FirstFailure { seed, result, recording, generator_time, checker_time })))
        })?;
    Ok(match ended {
        None => (setup.tests, None),
        Some((number, first)) => (number + usize::from(first.is_some()), first),
    })
}
