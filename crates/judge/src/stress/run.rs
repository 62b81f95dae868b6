//! A stress test from start to end.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use gridproof_formats::wording::printable;

use crate::error::JudgeError;
use crate::exec::context::Workplace;
use crate::exec::limits::{Limits, ample_time};
use crate::exec::program::{Feed, Launch, Program};
use crate::exec::verdict::Verdict;
use crate::grading::counterexample::Counterexample;
use crate::grading::test_result::Trial;
use crate::languages::build::{Built, build, build_tool};
use crate::languages::crash;
use crate::languages::recipe::Recipe;
use crate::stress::checker::{Mishap, Panel};
use crate::stress::generator::Generator;
use crate::stress::hooks::build_hooked;
use crate::stress::hooks::quick_start::starting_quickly;
use crate::stress::minimise::{Smallest, minimise};
use crate::stress::parallel;
use crate::stress::search::{Catch, hunt, seed_notice};
use crate::stress::setup::{Failure, Findings, Plan};

/// A failure must come so many times in a row to count as certain.
const RERUNS: usize = 8;

#[derive(Default)]
struct Programs {
    generator: OnceLock<Program>,
    hooked: OnceLock<Program>,
    solution: OnceLock<Program>,
    reference: OnceLock<Program>,
    validator: OnceLock<Program>,
    checker: OnceLock<Program>,
}

/// When it is stopped after a failure was found, it returns the smallest so far.
pub fn stress(plan: &Plan, place: Workplace) -> Result<Findings, JudgeError> {
    (plan.on_progress)("Compiling".to_owned());
    let programs = Programs::default();
    let compile_error = programs.build(plan, place)?;
    let (Some(plain), Some(solution), Some(reference), None) = (
        programs.generator.get(),
        programs.solution.get(),
        programs.reference.get(),
        &compile_error,
    ) else {
        return Ok(Findings { compile_error, ..Findings::default() });
    };
    let tool_limits = Limits { time: ample_time(plan.limits.time), ..Limits::TOOL };
    let generator = Generator {
        plain,
        hooked: programs.hooked.get(),
        words: &plan.words,
        limits: tool_limits,
        place,
    };
    let panel = Panel {
        solution,
        reference,
        validator: programs.validator.get(),
        checker: programs.checker.get(),
        limits: plan.limits.with_allowance(solution.language),
        tool_limits,
        place,
    };

    let mut notices = Vec::from_iter(seed_notice(plan, &generator)?);
    let (tests, catch) = hunt(plan, &generator, &panel, !notices.is_empty())?;
    let failure = catch
        .map(|catch| investigate(plan, &generator, &panel, &catch, &mut notices))
        .transpose()?;
    Ok(Findings { tests, compile_error: None, failure, notices })
}

impl Programs {
    /// Builds them side by side. Returns the compiler's words if it rejects the solution.
    fn build(&self, plan: &Plan, place: Workplace) -> Result<Option<String>, JudgeError> {
        let tool = |role: &str, path: Option<&Path>, slot: &OnceLock<Program>| {
            if let Some(path) = path {
                let program = build_tool(role, &Recipe::of(path), place)
                    .map_err(|error| error.about(printable(path)))?;
                slot.get_or_init(|| starting_quickly(program));
            }
            Ok(None)
        };
        let rejected = parallel::first(place.control.threads(), 6, |number| match number {
            0 => tool("generator", Some(plan.generator), &self.generator),
            1 => tool("reference", Some(plan.reference), &self.reference),
            2 => tool("validator", plan.validator, &self.validator),
            3 => tool("checker", plan.checker, &self.checker),
            4 => match build(&Recipe::of(plan.solution), place) {
                Ok(Built::Program(program)) => Ok(self.solution.set(program).ok().and(None)),
                Ok(Built::CompileError(words)) => Ok(Some(words)),
                Err(error) => Err(error.about(printable(plan.solution))),
            },
            _ => {
                // The plain generator does without it.
                if let Ok(Some(program)) = build_hooked(plan.generator, place) {
                    self.hooked.get_or_init(|| starting_quickly(program));
                }
                Ok(None)
            }
        })?;
        Ok(rejected.map(|(_, words)| words))
    }
}

fn investigate(
    plan: &Plan,
    generator: &Generator,
    panel: &Panel,
    catch: &Catch,
    notices: &mut Vec<String>,
) -> Result<Failure, JudgeError> {
    let (seed, first_bytes) = (catch.seed, catch.trial.input.len());
    (plan.on_progress)(format!("Seed {seed} fails. Shrinking its input: {first_bytes} bytes"));
    let mut failure = Failure {
        seed,
        first_bytes,
        methods: Vec::new(),
        words: plan.words.clone(),
        counterexample: Counterexample::of(catch.trial.clone()),
    };
    let found = &mut failure.counterexample;
    // Shrinking a failure that comes by chance would only find a luckier input.
    found.repeats = repeats(panel, &catch.trial).map_err(|mishap| mishap.on_seed(seed))?;
    if found.repeats != Some(false) {
        let Smallest { trial, words, methods, cut_short, error } =
            minimise(plan, generator, panel, catch);
        notices.extend(error.map(|error| format!("Shrinking ended early: {error}.")));
        (failure.words, failure.methods, found.trial, found.cut_short) =
            (words, methods, trial, cut_short);
        // The last success was a run at the limit already, and one just past it may well pass next time.
        let again =
            (found.trial.verdict != Verdict::TimeLimit).then(|| repeats(panel, &found.trial).ok());
        found.repeats = again.flatten().flatten().or(Some(true));
    }
    if found.repeats == Some(false) {
        notices.push("The solution fails only at times: run again on the same input, it got another verdict.".to_owned());
    } else if failure.methods == ["seeds"] {
        notices.push(
            "The generator's random draws can't be replayed, so this is only the smallest input of many seeds. With --validator, its text is shrunk too.".to_owned(),
        );
    }
    let input = found.trial.input.as_bytes();
    let rerun = |program: &Program| {
        Ok(Trial::of(&program.run(Launch::new(Feed::Bytes(input), panel.limits), panel.place)?))
    };
    let crash_place = crash::locate(
        &Recipe::of(plan.solution),
        panel.solution,
        &found.trial,
        panel.place,
        &rerun,
    );
    found.crash_place = crash_place.ok().flatten();
    Ok(failure)
}

/// Whether the input gets the same verdict every time; `None` if the user didn't wait to see.
fn repeats(panel: &Panel, trial: &Trial) -> Result<Option<bool>, Mishap> {
    let is_slow = trial.verdict == Verdict::TimeLimit || trial.time > Duration::from_millis(250);
    let check = || {
        let answer = panel.answer(&trial.input)?;
        let differs = parallel::first(
            panel.place.control.threads(),
            if is_slow { 1 } else { RERUNS },
            |_| {
                Ok::<_, Mishap>(
                    (panel.verdict(&trial.input, &answer)? != trial.verdict).then_some(()),
                )
            },
        )?;
        if panel.checker.is_none() && panel.answer(&trial.input)? != answer {
            let complaint = "printed two different answers for the same input".to_owned();
            return Err(Mishap::Tool { role: "reference", complaint });
        }
        Ok(differs.is_none())
    };
    match check() {
        Err(Mishap::Judge(JudgeError::Stopped(_))) => Ok(None),
        result => result.map(Some),
    }
}
