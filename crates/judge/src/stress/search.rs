//! Looks for the first seed on which the solution fails. A search that could not have failed is an error.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::error::{JudgeError, Result, refused};
use crate::grading::test_result::TestResult;
use crate::grading::{checker, impostors};
use crate::parallel::{first_success, locked};
use crate::shrinking::fingerprint;
use crate::stress::checker::Checker;
use crate::stress::generator::{Generator, Recording};
use crate::stress::hooks::{needs_usual_start, starting_quickly};
use crate::stress::seeding::Seeding;
use crate::stress::setup::Setup;
use crate::verdict::Verdict;

/// After so many tests of one input, another is no longer waited for.
const MOST_ALIKE: usize = 200;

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

pub(super) struct Searched {
    pub(super) tests: usize,
    pub(super) distinct: usize,
    pub(super) failure: Option<FirstFailure>,
    pub(super) has_answer: bool,
    pub(super) answers_differ: bool,
}

#[derive(Default)]
struct Seen {
    passed: usize,
    /// By each input's hash, the first test that had it.
    inputs: HashMap<u64, usize>,
    /// Whether any was more than spaces.
    has_input: bool,
    has_answer: bool,
    /// The hash of one answer, and whether there was another.
    answer: Option<u64>,
    answers_differ: bool,
}

/// Names the seed that a tool has failed on.
pub(super) fn on_seed(seed: u64) -> impl Fn(JudgeError) -> JudgeError {
    move |error| match error {
        JudgeError::ToolFailed(fault) => refused!("on seed {seed}, {fault}"),
        error => error,
    }
}

pub(super) fn search(tester: Tester, seeding: Seeding) -> Result<Searched> {
    let Tester { setup, generator, checker } = tester;
    let quick = Checker { solution: &starting_quickly(checker.solution.clone()), ..checker };
    let (start, seen) = (Instant::now(), Mutex::<Seen>::default());
    // The search ends with a failure, or with `None` at the first test that finds the time used up.
    let ended = first_success(setup.tests, &|number| -> Result<_> {
        let is_stuck = number >= MOST_ALIKE && locked(&seen).inputs.len() == 1;
        if is_stuck || number > 0 && start.elapsed() >= setup.search_time {
            return Ok(Some(None));
        }
        let (seed, began) = (setup.first_seed.wrapping_add(number as u64), Instant::now());
        let recording = if seeding == Seeding::Followed { None } else { generator.record(seed)? };
        let input = match &recording {
            Some(recording) => recording.input.clone(),
            None => generator.print(seed, &[]).map_err(on_seed(seed))?,
        };
        let generator_time = began.elapsed();
        let (mut result, answer) = quick.run_test(&input).map_err(on_seed(seed))?;
        if needs_usual_start(&result) {
            result = checker.against(&input, &answer).map_err(on_seed(seed))?;
        }
        let mut seen = locked(&seen);
        seen.inputs
            .entry(fingerprint(&input))
            .and_modify(|first| *first = number.min(*first))
            .or_insert(number);
        seen.has_input |= !input.trim().is_empty();
        seen.has_answer |= !answer.trim_ascii().is_empty();
        let answer = fingerprint(String::from_utf8_lossy(&answer));
        seen.answers_differ |= *seen.answer.get_or_insert(answer) != answer;
        if result.verdict == Verdict::Ok {
            seen.passed += 1;
            (setup.on_progress)(format!("Tests passed: {}", seen.passed));
            return Ok(None);
        }
        let checker_time = (began.elapsed() - generator_time).saturating_sub(result.time);
        Ok(Some(Some(FirstFailure { seed, result, recording, generator_time, checker_time })))
    })?;
    let (tests, failure) = match ended {
        None => (setup.tests, None),
        Some((number, first)) => (number + usize::from(first.is_some()), first),
    };
    let Seen { inputs, has_input, has_answer, answers_differ, .. } =
        std::mem::take(&mut *locked(&seen));
    let distinct = inputs.values().filter(|&&first| first < tests).count();
    // One that goes by the clock's seconds, and has no hook, changes now and then.
    let is_constant = distinct == 1 && tests >= MOST_ALIKE
        || seeding == Seeding::Constant && setup.tests > 1 && distinct <= 1 + tests / 20;
    let cause = if failure.is_some() {
        None
    } else if !has_input {
        Some("every input was empty; the generator must print one")
    } else if is_constant {
        Some("every input was the same, or nearly every; seed the generator with its last argument")
    } else if !has_answer && checker.reference.is_some() && checker.judge.is_batch() {
        Some(SILENT_REFERENCE)
    } else if accepts_anything(tester, tests)? {
        Some(impostors::ACCEPTS_NONSENSE)
    } else {
        None
    };
    match cause {
        Some(cause) => Err(refused!("nothing was tested: {cause}")),
        None => Ok(Searched { tests, distinct, failure, has_answer, answers_differ }),
    }
}

pub(super) const SILENT_REFERENCE: &str = "the reference never printed anything; if the programs use files, name them with --files IN,OUT";

fn accepts_anything(Tester { setup, generator, checker }: Tester, tests: usize) -> Result<bool> {
    if matches!(checker.judge, checker::Checker::Comparison) {
        return Ok(false);
    }
    let seeds = (0..tests as u64).map(|number| setup.first_seed.wrapping_add(number));
    let inputs = seeds.map(|seed| generator.print(seed, &[]));
    impostors::accepts_anything(inputs, checker.context, |solution, input| {
        Ok(Checker { solution, ..checker }.run_test(input)?.0)
    })
}
