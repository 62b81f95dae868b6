//! A stress test from start to end.

use std::time::Duration;

use gridproof_formats::wording::printable;

use crate::error::{JudgeError, Result};
use crate::exec::{Context, Limits, Program, ample_time};
use crate::grading::checker::{self, Testlib};
use crate::grading::crash;
use crate::grading::problem::TestOptions;
use crate::grading::test_result::TestResult;
use crate::languages::{Code, Recipe, build, build_tool};
use crate::parallel::{self, first_success};
use crate::stress::checker::Checker;
use crate::stress::generator::Generator;
use crate::stress::hooks::{build_hooked, starting_quickly};
use crate::stress::minimise::minimise;
use crate::stress::search::{FirstFailure, Tester, find_failure, on_seed, seed_notice};
use crate::stress::setup::{Failure, Findings, Setup};
use crate::verdict::Verdict;

/// A failure must come so many times in a row to count as certain.
const RERUNS: usize = 8;

/// When it is stopped after a failure was found, it returns the smallest so far.
pub fn stress(setup: &Setup, context: Context) -> Result<Findings> {
    (setup.on_progress)("Compiling".to_owned());
    let blame_solution = |error: JudgeError| error.about(printable(setup.solution));
    let (code, running) =
        (Code::read(setup.solution, None).map_err(blame_solution)?, setup.running);
    let recipe = running.over(Recipe::default());
    let tool = |index: usize| {
        let (role, Some(path)) = setup.tools()[index] else { return Ok(None) };
        let program = build_tool(role, path, &Recipe::default(), context).map(starting_quickly);
        program.map(Some).map_err(|error| error.about(printable(path)))
    };
    let built = parallel::map(6, &|index| match index {
        0..4 => tool(index),
        4 => Ok(build_hooked(setup.generator, context)),
        _ => build(&code, &recipe, context).map(Some).map_err(blame_solution),
    });
    let programs = match built.into_iter().collect::<Result<Vec<_>>>() {
        Err(JudgeError::Compile(message)) => {
            return Ok(Findings { compile_error: Some(message), ..Findings::default() });
        }
        programs => programs?,
    };
    let programs: Vec<_> = programs.iter().map(Option::as_ref).collect();
    let [Some(plain), Some(reference), validator, custom, hooked, Some(solution)] = programs[..]
    else {
        unreachable!("a generator, a reference and a solution are always given")
    };

    let tool_limits =
        Limits::TOOL.with_time(ample_time(running.overrides.over(Limits::USUAL).time));
    let testlib = |checker: &Program| Testlib {
        checker: Some(checker.clone()),
        answer_is_output: true,
        ..Testlib::default()
    };
    let judge =
        &custom.map_or(checker::Checker::Comparison, |it| checker::Checker::Testlib(testlib(it)));
    let options = &TestOptions::default();
    let (limits, arguments) =
        (running.overrides.over(Limits::USUAL).with_allowance(code.language), &setup.arguments);
    let generator = Generator { plain, hooked, arguments, limits: tool_limits, context };
    let checker =
        Checker { solution, reference, validator, judge, options, limits, tool_limits, context };
    let tester = Tester { setup, generator, checker };
    let mut notices = Vec::from_iter(seed_notice(tester)?);
    let (tests, first) = find_failure(tester, !notices.is_empty())?;
    let Some(first) = first else { return Ok(Findings { tests, notices, ..Findings::default() }) };

    let mut failure = shrink(tester, &first, &mut notices)?;
    let found = &mut failure.counterexample;
    let rerun =
        |traced: &_| Ok(TestResult::of(&checker.run(traced, &found.result.input, limits)?));
    let location = crash::locate(&code, &recipe, solution, &found.result, context, &rerun);
    found.crash_location = location.ok().flatten();
    Ok(Findings { tests, compile_error: None, failure: Some(failure), notices })
}

/// Shrinks the failure if it repeats, and then sees whether the smaller one does.
fn shrink(tester: Tester, first: &FirstFailure, notices: &mut Vec<String>) -> Result<Failure> {
    let Tester { setup, checker, .. } = &tester;
    let (seed, bytes) = (first.seed, first.result.input.len());
    (setup.on_progress)(format!("Seed {seed} fails. Shrinking its input: {bytes} bytes"));
    let mut failure = Failure::new(setup, seed, &first.result);
    // Shrinking a failure that comes by chance would only find a luckier input.
    let mut is_certain = repeats(checker, &first.result).map_err(on_seed(seed))?;
    if is_certain {
        let error;
        (failure, error) = minimise(tester, first);
        notices.extend(error.map(|error| format!("Shrinking ended early: {error}.")));
        // The smallest input that is too slow is only just so, and may well pass next time.
        let result = &failure.counterexample.result;
        is_certain =
            result.verdict == Verdict::TimeLimit || repeats(checker, result).unwrap_or(true);
    }
    failure.counterexample.repeats = Some(is_certain);
    if !is_certain {
        notices.push("The solution fails only at times: run again on the same input, it got another verdict.".to_owned());
    } else if failure.methods == ["seeds"] {
        notices.push("The generator's random draws can't be replayed, so this is only the smallest input of many seeds. With --validator, its text is shrunk too.".to_owned());
    }
    Ok(failure)
}

/// Whether the input gets the same verdict every time, or did until the user stopped the reruns.
fn repeats(checker: &Checker, result: &TestResult) -> Result<bool> {
    let is_slow = result.verdict == Verdict::TimeLimit || result.time > Duration::from_millis(250);
    let check = || {
        let answer = checker.answer(&result.input)?;
        let differs = first_success(if is_slow { 1 } else { RERUNS }, &|_| -> Result<_> {
            Ok((checker.against(&result.input, &answer)?.verdict != result.verdict).then_some(()))
        })?;
        if matches!(checker.judge, checker::Checker::Comparison)
            && checker.answer(&result.input)? != answer
        {
            let fault = "the reference printed two different answers for the same input";
            return Err(JudgeError::ToolFailed(fault.to_owned()));
        }
        Ok(differs.is_none())
    };
    match check() {
        Err(JudgeError::Stopped(_)) => Ok(true),
        result => result,
    }
}
