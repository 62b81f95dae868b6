//! A stress test from start to end.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use gridproof_formats::wording::printable;

use crate::error::JudgeError;
use crate::exec::context::Context;
use crate::exec::limits::{Limits, ample_time};
use crate::exec::program::{Program, RunOptions, Stdin};
use crate::exec::verdict::Verdict;
use crate::grading::counterexample::Counterexample;
use crate::grading::test_result::TestResult;
use crate::languages::build::{Built, build, build_tool};
use crate::languages::crash;
use crate::languages::recipe::Recipe;
use crate::stress::checker::{CheckFailure, Checker};
use crate::stress::generator::Generator;
use crate::stress::hooks::build_hooked;
use crate::stress::hooks::quick_start::starting_quickly;
use crate::stress::minimise::{Smallest, minimise};
use crate::stress::parallel;
use crate::stress::search::{FirstFailure, find_failure, seed_notice};
use crate::stress::setup::{Failure, Findings, Setup};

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
pub fn stress(setup: &Setup, context: Context) -> Result<Findings, JudgeError> {
    (setup.on_progress)("Compiling".to_owned());
    let programs = Programs::default();
    let compile_error = programs.build(setup, context)?;
    let (Some(plain), Some(solution), Some(reference), None) = (
        programs.generator.get(),
        programs.solution.get(),
        programs.reference.get(),
        &compile_error,
    ) else {
        return Ok(Findings { compile_error, ..Findings::default() });
    };
    let tool_limits = Limits { time: ample_time(setup.limits.time), ..Limits::TOOL };
    let generator = Generator {
        plain,
        hooked: programs.hooked.get(),
        arguments: &setup.arguments,
        limits: tool_limits,
        context,
    };
    let checker = Checker {
        solution,
        reference,
        validator: programs.validator.get(),
        custom: programs.checker.get(),
        limits: setup.limits.with_allowance(solution.language),
        tool_limits,
        context,
    };

    let mut notices = Vec::from_iter(seed_notice(setup, &generator)?);
    let (tests, first) = find_failure(setup, &generator, &checker, !notices.is_empty())?;
    let failure = first
        .map(|first| investigate(setup, &generator, &checker, &first, &mut notices))
        .transpose()?;
    Ok(Findings { tests, compile_error: None, failure, notices })
}

impl Programs {
    /// Builds them side by side. Returns the compiler's words if it rejects the solution.
    fn build(&self, setup: &Setup, context: Context) -> Result<Option<String>, JudgeError> {
        let tool = |role: &str, path: Option<&Path>, slot: &OnceLock<Program>| {
            if let Some(path) = path {
                let program = build_tool(role, &Recipe::of(path), context)
                    .map_err(|error| error.about(printable(path)))?;
                slot.get_or_init(|| starting_quickly(program));
            }
            Ok(None)
        };
        let rejected =
            parallel::first_success(context.control.threads(), 6, |number| match number {
                0 => tool("generator", Some(setup.generator), &self.generator),
                1 => tool("reference", Some(setup.reference), &self.reference),
                2 => tool("validator", setup.validator, &self.validator),
                3 => tool("checker", setup.checker, &self.checker),
                4 => match build(&Recipe::of(setup.solution), context) {
                    Ok(Built::Program(program)) => Ok(self.solution.set(program).ok().and(None)),
                    Ok(Built::CompileError(words)) => Ok(Some(words)),
                    Err(error) => Err(error.about(printable(setup.solution))),
                },
                _ => {
                    // The plain generator does without it.
                    if let Ok(Some(program)) = build_hooked(setup.generator, context) {
                        self.hooked.get_or_init(|| starting_quickly(program));
                    }
                    Ok(None)
                }
            })?;
        Ok(rejected.map(|(_, arguments)| arguments))
    }
}

fn investigate(
    setup: &Setup,
    generator: &Generator,
    checker: &Checker,
    first: &FirstFailure,
    notices: &mut Vec<String>,
) -> Result<Failure, JudgeError> {
    let (seed, first_bytes) = (first.seed, first.result.input.len());
    (setup.on_progress)(format!("Seed {seed} fails. Shrinking its input: {first_bytes} bytes"));
    let mut failure = Failure {
        seed,
        first_bytes,
        methods: Vec::new(),
        arguments: setup.arguments.clone(),
        counterexample: Counterexample::of(first.result.clone()),
    };
    let found = &mut failure.counterexample;
    // Shrinking a failure that comes by chance would only find a luckier input.
    found.repeats = repeats(checker, &first.result).map_err(|failure| failure.on_seed(seed))?;
    if found.repeats != Some(false) {
        let Smallest { result, arguments, methods, cut_short, error } =
            minimise(setup, generator, checker, first);
        notices.extend(error.map(|error| format!("Shrinking ended early: {error}.")));
        (failure.arguments, failure.methods, found.result, found.cut_short) =
            (arguments, methods, result, cut_short);
        // The last success was a run at the limit already, and one just past it may well pass next time.
        let again = (found.result.verdict != Verdict::TimeLimit)
            .then(|| repeats(checker, &found.result).ok());
        found.repeats = again.flatten().flatten().or(Some(true));
    }
    if found.repeats == Some(false) {
        notices.push("The solution fails only at times: run again on the same input, it got another verdict.".to_owned());
    } else if failure.methods == ["seeds"] {
        notices.push(
            "The generator's random draws can't be replayed, so this is only the smallest input of many seeds. With --validator, its text is shrunk too.".to_owned(),
        );
    }
    let input = found.result.input.as_bytes();
    let rerun = |program: &Program| {
        Ok(TestResult::of(
            &program.run(RunOptions::new(Stdin::Bytes(input), checker.limits), checker.context)?,
        ))
    };
    let crash_location = crash::locate(
        &Recipe::of(setup.solution),
        checker.solution,
        &found.result,
        checker.context,
        &rerun,
    );
    found.crash_location = crash_location.ok().flatten();
    Ok(failure)
}

/// Whether the input gets the same verdict every time; `None` if the user didn't wait to see.
fn repeats(checker: &Checker, result: &TestResult) -> Result<Option<bool>, CheckFailure> {
    let is_slow = result.verdict == Verdict::TimeLimit || result.time > Duration::from_millis(250);
    let check = || {
        let answer = checker.answer(&result.input)?;
        let differs = parallel::first_success(
            checker.context.control.threads(),
            if is_slow { 1 } else { RERUNS },
            |_| {
                Ok::<_, CheckFailure>(
                    (checker.verdict(&result.input, &answer)? != result.verdict).then_some(()),
                )
            },
        )?;
        if checker.custom.is_none() && checker.answer(&result.input)? != answer {
            let complaint = "printed two different answers for the same input".to_owned();
            return Err(CheckFailure::Tool { role: "reference", complaint });
        }
        Ok(differs.is_none())
    };
    match check() {
        Err(CheckFailure::Judge(JudgeError::Stopped(_))) => Ok(None),
        result => result.map(Some),
    }
}
