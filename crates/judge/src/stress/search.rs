//! Looks for the first seed on which the solution fails.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::error::{JudgeError, Result, refused};
use crate::grading::test_result::TestResult;
use crate::parallel::first_success;
use crate::stress::checker::{Checker, unless_tool_failed};
use crate::stress::generator::{Generator, Recording};
use crate::stress::setup::Setup;
use crate::verdict::Verdict;

/// A generator that prints the same for so many seeds is taken to ignore them.
const SEEDS_COMPARED: usize = 20;

pub(super) struct FirstFailure {
    pub(super) seed: u64,
    pub(super) result: TestResult,
    /// The generator's draws, if its seed won't bring the input back.
    pub(super) recording: Option<Recording>,
    pub(super) generator_time: Duration,
    pub(super) checker_time: Duration,
}

/// A setup with its programs built.
#[derive(Clone, Copy)]
pub(super) struct Tester<'a> {
    pub(super) setup: &'a Setup<'a>,
    pub(super) generator: Generator<'a>,
    pub(super) checker: Checker<'a>,
}

/// Names the seed that a tool has failed on.
pub(super) fn on_seed(seed: u64) -> impl Fn(JudgeError) -> JudgeError {
    move |error| match error {
        JudgeError::ToolFailed(fault) => refused!("on seed {seed}, {fault}"),
        error => error,
    }
}

/// How the generator ignores its seed, if it does.
pub(super) fn seed_notice(Tester { setup, generator, .. }: Tester) -> Result<Option<String>> {
    let seed = setup.first_seed;
    let print = || generator.print(seed, &[]).map_err(on_seed(seed));
    let first = print()?;
    // A failure on a later seed is for the search to meet in its turn.
    let other = first_success(SEEDS_COMPARED - 1, &|number| -> Result<_> {
        let printed = generator.print(seed.wrapping_add(number as u64 + 1), &[]);
        Ok((unless_tool_failed(printed)?.as_ref() != Some(&first)).then_some(()))
    })?;
    let evidence = if print()? != first {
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

/// How many tests were run, and the one that failed. `records` is for a generator that ignores its seed.
pub(super) fn find_failure(tester: Tester, records: bool) -> Result<(usize, Option<FirstFailure>)> {
    let Tester { setup, generator, checker } = tester;
    let (start, passed) = (Instant::now(), AtomicUsize::new(0));
    // The search ends with a failure, or with `None` at the first test that finds the time used up.
    let ended = first_success(setup.tests, &|number| -> Result<_> {
        if number > 0 && start.elapsed() >= setup.search_time {
            return Ok(Some(None));
        }
        let (seed, began) = (setup.first_seed.wrapping_add(number as u64), Instant::now());
        let recording = if records { generator.record(seed)? } else { None };
        let input = match &recording {
            Some(recording) => recording.input.clone(),
            None => generator.print(seed, &[]).map_err(on_seed(seed))?,
        };
        let generator_time = began.elapsed();
        let result = checker.run_test(&input).map_err(on_seed(seed))?;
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
