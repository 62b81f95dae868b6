//! Makes a failing input small, by each method that the generator and the validator allow.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::error::{JudgeError, Result};
use crate::exec::Limits;
use crate::grading::test_result::TestResult;
use crate::language::Language;
use crate::parallel::locked;
use crate::shrinking::{fingerprint, shrink_text, size_of_input};
use crate::stress::checker::{Checker, unless_tool_failed};
use crate::stress::draws;
use crate::stress::draws::arguments::{as_draws, lowered};
use crate::stress::draws::shrinker::DrawShrinker;
use crate::stress::draws::tape::{Draw, Generated};
use crate::stress::generator::Generator;
use crate::stress::hooks::{needs_usual_start, starting_quickly};
use crate::stress::search::{FirstFailure, Tester};
use crate::stress::seeds::Seeds;
use crate::stress::setup::Failure;
use crate::verdict::Verdict;

/// Fresh inputs to try at a dead end. Fewer if an interpreter or a virtual machine must start for each.
const REDRAWS: [usize; 2] = [200, 80];
const SEEDS_PER_REDRAW: usize = 3;

/// The smallest failure found, and the error that ended the search, if time or the user didn't.
type Outcome = (Failure, Option<JudgeError>);

pub(super) fn minimise(tester: Tester, first: &FirstFailure) -> Outcome {
    let Tester { setup, generator, checker } = tester;
    // A smaller input needs no longer than the first did, so one that hangs can be cut off early.
    let after = |limits: Limits, took: Duration| {
        limits.with_time(limits.time.min(5 * took + Duration::from_millis(300)))
    };
    let quick = starting_quickly(checker.solution.clone());
    let solution = if needs_usual_start(&first.result) { checker.solution } else { &quick };
    let start = Instant::now();
    let within = |limits: Limits, allowed: Duration| {
        let context = checker.context.until(start + allowed);
        let tool_limits = after(checker.tool_limits, first.checker_time);
        let checker = Checker { solution, limits, tool_limits, context, ..checker };
        let limits = after(generator.limits, first.generator_time);
        let generator = Generator { limits, context, ..generator };
        let tester = Tester { setup, generator, checker };
        let mut smallest = Failure::new(setup, first.seed, &first.result);
        let ending = Minimiser { tester, first, results: Mutex::default() }.run(&mut smallest);
        smallest.counterexample.cut_short = ending.is_err();
        let is_fault = |error: &_| !matches!(error, JudgeError::Stopped(_) | JudgeError::OutOfTime);
        (smallest, ending.err().filter(is_fault))
    };
    if first.result.verdict != Verdict::TimeLimit {
        return within(after(checker.limits, first.result.time), setup.shrink_time);
    }
    // Each run that is too slow costs the whole limit. An endless loop shows under a far shorter one, so try that.
    let short_limit = (checker.limits.time / 10).max(Duration::from_millis(100));
    let (mut hasty, error) = within(checker.limits.with_time(short_limit), setup.shrink_time / 2);
    match checker.failing_with(Verdict::TimeLimit, &hasty.counterexample.result.input) {
        Ok(Some(result)) => {
            hasty.counterexample.result = result;
            (hasty, error)
        }
        _ => within(checker.limits, setup.shrink_time),
    }
}

struct Minimiser<'a> {
    tester: Tester<'a>,
    first: &'a FirstFailure,
    /// By the hash of each input that was tried: its result, if it fails as the first did.
    results: Mutex<HashMap<u64, Option<TestResult>>>,
}

impl Minimiser<'_> {
    fn run(&self, smallest: &mut Failure) -> Result<()> {
        let Self { tester: Tester { generator, checker, .. }, first, .. } = self;
        checker.context.check()?;
        let (seed, threads) = (first.seed, checker.context.control.threads());
        let mut programs =
            [generator.printer, checker.solution].into_iter().chain(checker.reference);
        let starts_slowly =
            programs.any(|it| matches!(it.language, Language::Python | Language::Java));
        let shrinks_text = checker.validator.is_some();
        let redraws = REDRAWS[usize::from(starts_slowly)] / if shrinks_text { 2 } else { 1 };
        let is_wanted = &|input: &str| self.is_wanted(input);

        let mut misses_draws = true;
        if let Some((best, uses_moduli)) = self.first_draws()? {
            smallest.methods.push("draws");
            let replay = &|draws: &[Draw]| generator.replay(seed, draws, uses_moduli);
            let on_smaller =
                &mut |made: &Generated| self.keep(smallest, &made.input, Some(&made.draws));
            let useless = Mutex::default();
            let mut shrinker =
                DrawShrinker { best, replay, tries: 0, is_wanted, on_smaller, useless };
            let value_tries = if shrinks_text { 0 } else { redraws };
            draws::shrink(&mut shrinker, redraws, value_tries)?;
            // Far more words than draws: a hooked draw may only have seeded the generator's own source.
            let Generated { draws, input } = &shrinker.best;
            misses_draws = input.split_ascii_whitespace().count() > 4 * draws.len() + 16;
        }
        if misses_draws {
            smallest.methods.push("seeds");
            let print = |seed, numbers: &[Draw]| unless_tool_failed(generator.print(seed, numbers));
            let mut seeds = Seeds {
                to_beat: size_of_input(&smallest.counterexample.result.input),
                next_seed: seed.wrapping_add(1),
                numbers: as_draws(generator.arguments),
                print: &print,
                is_wanted,
                on_smaller: &mut |made| self.keep(smallest, &made.input, Some(&made.draws)),
            };
            seeds.search(redraws * if shrinks_text { 1 } else { SEEDS_PER_REDRAW })?;
        }
        if shrinks_text {
            smallest.methods.push("text");
            let input = smallest.counterexample.result.input.clone();
            let mut keep = |input: &str| self.keep(smallest, input, None);
            shrink_text(&input, threads, is_wanted, &mut keep).1?;
        }
        Ok(())
    }

    /// The draws behind the failing input, if the hook gives the very same input.
    fn first_draws(&self) -> Result<Option<(Generated, bool)>> {
        let FirstFailure { seed, result, recording, .. } = self.first;
        // Recording is slower than printing, by a factor that isn't known yet.
        let mut patient = self.tester.generator;
        patient.limits.time *= 10;
        let fresh = if recording.is_none() { patient.record(*seed)? } else { None };
        let faithful = recording.as_ref().or(fresh.as_ref()).filter(|it| it.input == result.input);
        faithful.map_or(Ok(None), |recording| patient.draws_of(*seed, recording))
    }

    fn is_wanted(&self, input: &str) -> Result<bool> {
        if let Some(known) = locked(&self.results).get(&fingerprint(input)) {
            return Ok(known.is_some());
        }
        let result = self.tester.checker.failing_with(self.first.result.verdict, input);
        let result = unless_tool_failed(result)?.flatten();
        Ok(locked(&self.results).entry(fingerprint(input)).or_insert(result).is_some())
    }

    fn keep(&self, smallest: &mut Failure, input: &str, draws: Option<&[Draw]>) {
        let setup = self.tester.setup;
        if let Some(Some(result)) = locked(&self.results).get(&fingerprint(input))
            && size_of_input(input) <= size_of_input(&smallest.counterexample.result.input)
        {
            smallest.counterexample.result = result.clone();
            if let Some(draws) = draws {
                smallest.arguments = lowered(&setup.arguments, draws);
            }
            let (seed, from, to) = (self.first.seed, self.first.result.input.len(), input.len());
            let line = format!("Seed {seed} fails. Shrinking its input: {from} bytes, now {to}");
            (setup.on_progress)(line);
        }
    }
}
