//! Looks for the first seed on which the solution fails.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crate::error::JudgeError;
use crate::exec::verdict::Verdict;
use crate::grading::test_result::Trial;
use crate::stress::checker::{Mishap, Panel};
use crate::stress::generator::{Generator, Recording};
use crate::stress::parallel;
use crate::stress::setup::Plan;

/// A generator that prints the same for so many seeds is taken to ignore them.
const SEEDS_COMPARED: usize = 20;

pub(super) struct Catch {
    pub(super) seed: u64,
    pub(super) trial: Trial,
    /// Made at once if the seed won't bring the input back.
    pub(super) recording: Option<Recording>,
    pub(super) generator_time: Duration,
    pub(super) panel_time: Duration,
}

fn print(generator: &Generator, seed: u64) -> Result<String, JudgeError> {
    let printed = generator.print(seed, &[])?;
    printed.map_err(|complaint| Mishap::Tool { role: "generator", complaint }.on_seed(seed))
}

/// How the generator ignores its seed, if it does.
pub(super) fn seed_notice(
    plan: &Plan,
    generator: &Generator,
) -> Result<Option<String>, JudgeError> {
    let seed = plan.first_seed;
    let first = print(generator, seed)?;
    // A failure on a later seed is for the search to meet in its turn.
    let other = parallel::first(generator.place.control.threads(), SEEDS_COMPARED - 1, |number| {
        let printed = generator.print(seed.wrapping_add(number as u64 + 1), &[])?;
        Ok::<_, JudgeError>((printed.as_ref() != Ok(&first)).then_some(()))
    })?;
    let evidence = if print(generator, seed)? != first {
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
pub(super) fn hunt(
    plan: &Plan,
    generator: &Generator,
    panel: &Panel,
    records: bool,
) -> Result<(usize, Option<Catch>), JudgeError> {
    let (start, passed) = (Instant::now(), AtomicUsize::new(0));
    let ended = parallel::first(panel.place.control.threads(), plan.tests, |number| {
        if number > 0 && start.elapsed() >= plan.search_time {
            return Ok::<_, JudgeError>(Some(None));
        }
        let (seed, began) = (plan.first_seed.wrapping_add(number as u64), Instant::now());
        let recording = if records { generator.record(seed)? } else { None };
        let input = match &recording {
            Some(recording) => recording.input.clone(),
            None => print(generator, seed)?,
        };
        let generator_time = began.elapsed();
        let trial = panel.examine(&input).map_err(|mishap| mishap.on_seed(seed))?;
        if trial.verdict == Verdict::Ok {
            (plan.on_progress)(format!("Tests passed: {}", passed.fetch_add(1, Relaxed) + 1));
            return Ok(None);
        }
        let panel_time = (began.elapsed() - generator_time).saturating_sub(trial.time);
        Ok(Some(Some(Catch { seed, trial, recording, generator_time, panel_time })))
    })?;
    Ok(match ended {
        None => (plan.tests, None),
        Some((number, catch)) => (number + usize::from(catch.is_some()), catch),
    })
}
