//! A stress test from start to end.

use std::time::Duration;

use crate::error::{JudgeError, Result, refused};
use crate::exec::{Context, Limits, ample_time};
use crate::grading::problem::TestOptions;
use crate::grading::test_result::TestResult;
use crate::grading::{checker, crash, hints};
use crate::parallel::first_success;
use crate::stress::checker::Checker;
use crate::stress::generator::Generator;
use crate::stress::minimise::minimise;
use crate::stress::programs::Programs;
use crate::stress::search::{FirstFailure, SILENT_REFERENCE, Searched, Tester, on_seed, search};
use crate::stress::seeding::{Seeding, seeded};
use crate::stress::setup::{Failure, Findings, Setup};
use crate::verdict::Verdict;

/// A failure must come so many times in a row to count as certain.
const RERUNS: usize = 8;
const UNKNOWN_SOURCE: &str = "its random numbers come from a source that the hook doesn't know";

/// When it is stopped after a failure was found, it returns the smallest so far.
pub fn stress(setup: &Setup, context: Context) -> Result<Findings> {
    (setup.on_progress)("Compiling".to_owned());
    let programs = match Programs::build(setup, context) {
        Err(JudgeError::Compile(message)) => {
            return Ok(Findings { compile_error: Some(message), ..Findings::default() });
        }
        programs => programs?,
    };
    let Programs { solution, code, recipe, judge, .. } = &programs;
    let (running, seed) = (setup.running, setup.first_seed);
    let limits = running.overrides.over(Limits::USUAL);
    let tool_limits = Limits::TOOL.with_time(ample_time(limits.time));
    let mut options = TestOptions::default();
    options.comparison =
        running.tolerance.map_or(options.comparison, |it| options.comparison.within(it));
    let checker = Checker {
        solution,
        reference: programs.reference.as_ref(),
        validator: programs.validator.as_ref(),
        judge,
        options: &options,
        limits: limits.with_allowance(code.language),
        tool_limits,
        context,
    };
    let (printer, hooked) = (&programs.generator, programs.hooked.as_ref().ok());
    let generator =
        Generator { printer, hooked, arguments: &setup.arguments, limits: tool_limits, context };
    let (generator, seeding) = seeded(generator, seed).map_err(on_seed(seed))?;
    let no_hook = programs.hooked.as_ref().err().map_or(UNKNOWN_SOURCE, String::as_str);
    let mut notices = Vec::from_iter(seeding.notice(seed, no_hook));
    notices.extend(running.unheeded(code.language).map(|note| format!("Note: {note}.")));

    let tester = Tester { setup, generator, checker };
    let Searched { tests, distinct, failure, has_answer, answers_differ } =
        search(tester, seeding)?;
    let may_use_files = running.files.is_none() && judge.is_batch();
    if may_use_files
        && programs.reference_opens_files
        && failure.is_none()
        && distinct >= 20
        && !answers_differ
    {
        return Err(refused!(
            "nothing was tested: the reference opens files, and printed the same for every input; name them with --files IN,OUT"
        ));
    }
    let Some(first) = failure else {
        return Ok(Findings { tests, distinct, notices, ..Findings::default() });
    };
    if may_use_files && first.result.is_wrong_or_crashed() {
        if programs.reference_opens_files && !has_answer {
            return Err(refused!("nothing was tested: {SILENT_REFERENCE}"));
        }
        let hint =
            hints::on_files(code, false).filter(|_| tests == 1 && first.result.output.is_empty());
        notices.extend(hint.map(|hint| format!("The solution printed nothing, and {hint}.")));
    }

    let mut failure = shrink(tester, &first, no_hook, &mut notices)?;
    let found = &mut failure.counterexample;
    // What a search finds within a time, or by the time that a run takes, may differ next time.
    let is_timed = found.cut_short || found.result.verdict == Verdict::TimeLimit;
    failure.is_reproducible =
        seeding != Seeding::Irregular && found.repeats == Some(true) && !is_timed;
    let rerun = |solution: &_| Checker { solution, ..checker }.against(&found.result.input, b"");
    let location = crash::locate(code, recipe, solution, &found.result, context, &rerun);
    found.crash_location = location.ok().flatten();
    Ok(Findings { tests, distinct, compile_error: None, failure: Some(failure), notices })
}

/// Shrinks the failure if it repeats, and then sees whether the smaller one does.
fn shrink(
    tester: Tester,
    first: &FirstFailure,
    no_hook: &str,
    notices: &mut Vec<String>,
) -> Result<Failure> {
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
        notices.push(format!("The generator's random draws can't be replayed, since {no_hook}. So this is only the smallest input of many seeds. With --validator, its text is shrunk too."));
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
