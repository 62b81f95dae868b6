//! Makes a failing input small, by each method that the generator and the validator allow.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::error::{Halt, JudgeError, Result};
use crate::exec::limits::Limits;
use crate::grading::test_result::TestResult;
use crate::language::Language;
use crate::shrinking::{shrink_text, size_of_input};
use crate::stress::checker::{Checker, unless_tool_failed};
use crate::stress::draws::arguments::{as_draws, lowered};
use crate::stress::draws::shrinker::DrawShrinker;
use crate::stress::draws::tape::{Draw, Generated};
use crate::stress::draws::{self, Effort};
use crate::stress::generator::Generator;
use crate::stress::hooks::quick_start::starting_quickly;
use crate::stress::search::FirstFailure;
use crate::stress::seeds::Seeds;
use crate::stress::setup::{Failure, Setup};
use crate::verdict::Verdict;

/// Fresh inputs to try at a dead end. Fewer if an interpreter or a virtual machine must start for each.
const REDRAWS: [usize; 2] = [200, 80];
const SEEDS_PER_REDRAW: usize = 3;

/// The smallest failure found, and the error that ended the search, if time or the user didn't.
type Outcome = (Failure, Option<JudgeError>);

pub(super) fn minimise(
    setup: &Setup,
    generator: &Generator,
    checker: &Checker,
    first: &FirstFailure,
) -> Outcome {
    // A smaller input needs no longer than the first did, so one that hangs can be cut off early.
    let after = |limits: Limits, took: Duration| Limits {
        time: limits.time.min(5 * took + Duration::from_millis(300)),
        ..limits
    };
    // Python's quick start adds stack frames, which would change the least input that overflows the stack.
    let quick = starting_quickly(checker.solution.clone());
    let solution =
        if first.result.stderr.contains("RecursionError") { checker.solution } else { &quick };
    let start = Instant::now();
    let generator_limits = after(generator.limits, first.generator_time);
    let within = |time: Duration, allowed: Duration| {
        let minimiser = Minimiser {
            setup,
            generator: Generator { limits: generator_limits, ..*generator },
            checker: Checker {
                solution,
                limits: Limits { time, ..checker.limits },
                tool_limits: after(checker.tool_limits, first.checker_time),
                ..*checker
            },
            first,
            has_time: &|| start.elapsed() < allowed,
            results: Mutex::default(),
            hasher: RandomState::new(),
            error: OnceLock::new(),
        };
        minimiser.run()
    };
    if first.result.verdict != Verdict::TimeLimit {
        return within(after(checker.limits, first.result.time).time, setup.shrink_time);
    }
    // Each run that is too slow costs the whole limit. An endless loop shows under a far shorter one, so try that.
    let short_limit = (checker.limits.time / 10).max(Duration::from_millis(100));
    let (mut hasty, error) = within(short_limit, setup.shrink_time / 2);
    match checker.failing_with(Verdict::TimeLimit, &hasty.counterexample.result.input) {
        Ok(Some(result)) => {
            hasty.counterexample.result = result;
            (hasty, error)
        }
        _ => within(checker.limits.time, setup.shrink_time),
    }
}

struct Minimiser<'a> {
    setup: &'a Setup<'a>,
    generator: Generator<'a>,
    checker: Checker<'a>,
    first: &'a FirstFailure,
    has_time: &'a (dyn Fn() -> bool + Sync),
    /// By the hash of each input that was tried: its result, if it fails as the first did.
    results: Mutex<HashMap<u64, Option<TestResult>>>,
    hasher: RandomState,
    error: OnceLock<JudgeError>,
}

impl Minimiser<'_> {
    fn run(mut self) -> Outcome {
        let mut smallest = Failure::new(self.setup, self.first.seed, &self.first.result);
        smallest.counterexample.cut_short = self.by_all_methods(&mut smallest).is_err();
        (smallest, self.error.take().filter(|error| !matches!(error, JudgeError::Stopped(_))))
    }

    fn by_all_methods(&self, smallest: &mut Failure) -> Result<(), Halt> {
        let Self { generator, checker, first, .. } = self;
        let (seed, threads) = (first.seed, checker.context.control.threads());
        let programs = [generator.plain, checker.solution, checker.reference];
        let starts_slowly = programs
            .iter()
            .any(|program| matches!(program.language, Language::Python | Language::Java));
        let shrinks_text = checker.validator.is_some();
        let redraws = REDRAWS[usize::from(starts_slowly)] / if shrinks_text { 2 } else { 1 };
        let is_wanted = |input: &str| self.is_wanted(input);

        let mut misses_draws = true;
        if let Some((original, uses_moduli)) = self.attempt(|| self.first_draws())? {
            smallest.methods.push("draws");
            let replay =
                |draws: &[Draw]| self.attempt(|| generator.replay(seed, draws, uses_moduli));
            let mut keep = |made: &Generated| self.keep(smallest, &made.input, Some(&made.draws));
            let mut shrinker = DrawShrinker::new(original, &replay, &is_wanted, &mut keep);
            let value_tries = if shrinks_text { 0 } else { redraws };
            draws::shrink(&mut shrinker, Effort { redraws, value_tries })?;
            // Far more words than draws: a hooked draw may only have seeded the generator's own source.
            let Generated { draws, input } = &shrinker.best;
            misses_draws = input.split_ascii_whitespace().count() > 4 * draws.len() + 16;
        }
        if misses_draws {
            smallest.methods.push("seeds");
            let print = |seed, numbers: &[Draw]| {
                self.attempt(|| unless_tool_failed(generator.print(seed, numbers)))
            };
            let mut seeds = Seeds {
                best: Generated {
                    draws: Vec::new(),
                    input: smallest.counterexample.result.input.clone(),
                },
                next_seed: seed.wrapping_add(1),
                print: &print,
                is_wanted: &is_wanted,
                on_smaller: &mut |made| self.keep(smallest, &made.input, Some(&made.draws)),
            };
            let tries = redraws * if shrinks_text { 1 } else { SEEDS_PER_REDRAW };
            seeds.search(as_draws(generator.arguments), tries)?;
        }
        if shrinks_text {
            smallest.methods.push("text");
            let input = smallest.counterexample.result.input.clone();
            let mut keep = |input: &str| self.keep(smallest, input, None);
            let (_, halted) = shrink_text(&input, threads, &is_wanted, &mut keep);
            return if halted { Err(Halt) } else { Ok(()) };
        }
        Ok(())
    }

    /// The draws behind the failing input, if the hook gives the very same input.
    fn first_draws(&self) -> Result<Option<(Generated, bool)>> {
        let FirstFailure { seed, result, recording, .. } = self.first;
        // Recording is slower than printing, by a factor that isn't known yet.
        let limits = Limits { time: 10 * self.generator.limits.time, ..self.generator.limits };
        let patient = Generator { limits, ..self.generator };
        let fresh = if recording.is_none() { patient.record(*seed)? } else { None };
        let faithful = recording.as_ref().or(fresh.as_ref()).filter(|it| it.input == result.input);
        faithful.map_or(Ok(None), |recording| patient.draws_of(*seed, recording))
    }

    fn attempt<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T, Halt> {
        if !(self.has_time)() {
            return Err(Halt);
        }
        work().map_err(|error| {
            let _ = self.error.set(error);
            Halt
        })
    }

    fn results(&self) -> MutexGuard<'_, HashMap<u64, Option<TestResult>>> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_wanted(&self, input: &str) -> Result<bool, Halt> {
        let hash = self.hasher.hash_one(input);
        if let Some(known) = self.results().get(&hash) {
            return Ok(known.is_some());
        }
        let verdict = self.first.result.verdict;
        let result =
            self.attempt(|| unless_tool_failed(self.checker.failing_with(verdict, input)))?;
        Ok(self.results().entry(hash).or_insert(result.flatten()).is_some())
    }

    fn keep(&self, smallest: &mut Failure, input: &str, draws: Option<&[Draw]>) {
        if let Some(Some(result)) = self.results().get(&self.hasher.hash_one(input))
            && size_of_input(input) <= size_of_input(&smallest.counterexample.result.input)
        {
            smallest.counterexample.result = result.clone();
            if let Some(draws) = draws {
                smallest.arguments = lowered(self.generator.arguments, draws);
            }
            let (seed, from, to) = (self.first.seed, self.first.result.input.len(), input.len());
            (self.setup.on_progress)(format!(
                "Seed {seed} fails. Shrinking its input: {from} bytes, now {to}"
            ));
        }
    }
}
