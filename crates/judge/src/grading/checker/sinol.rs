//! SIO2's checkers and interactors. Each prints three lines: `OK` or not, a comment, and the percentage earned.

use std::ffi::OsString;
use std::fs;

use rustix::process::Signal;

use crate::error::{Result, refused};
use crate::exec::{Program, Run, Stdin, Termination};
use crate::grading::checker::test_run::{Content, TestRun, broken, rejection, verdict_counts};
use crate::grading::compare::decimal;
use crate::grading::test_result::TestResult;

pub(super) fn checked(checker: &Program, test_run: TestRun) -> Result<TestResult> {
    let run = test_run.run_solution()?;
    if run.failure.is_some() {
        return Ok(TestResult::of(&run));
    }
    let files = test_run.files()?;
    let output = Content::Bytes(&run.output).as_file(files.scratch.path().join("output"))?;
    let paths = [files.input, output, files.answer];
    let check =
        test_run.run_tool(&checker.with_arguments(&paths).reading(&paths), Stdin::Bytes(b""))?;
    // To SIO2 silence is a rejection, but a script's crash must not pass for one.
    let has_crashed = check.output.is_empty() && check.usage.stderr.contains("Traceback");
    if has_crashed || check.exit_code().is_none_or(|code| code > 1) {
        return Err(broken("package's checker", &check));
    }
    verdict(&run, "checker", &check.output, test_run.options.points)
}

pub(super) fn interaction(interactor: &Program, test_run: TestRun) -> Result<TestResult> {
    // It reads the test on standard input, prints its verdict, and talks on descriptors 3 and 4.
    let script = r#"test=$1 verdict=$2; shift 2; exec "$@" 3<&0 4>&1 <"$test" >"$verdict""#;
    let files = test_run.files()?;
    let said = files.scratch.path().join("verdict");
    let wired = interactor.with_arguments(&["1", "3", "4"]).reading(&[&files.input]);
    let mut wired = wired.writing(files.scratch.path());
    let shell = ["/bin/sh", "-c", script, "sh"].map(OsString::from);
    wired.command.splice(..0, shell.into_iter().chain([files.input.into(), said.clone().into()]));
    let (run, check) = test_run.interact(&wired, |_| true)?;
    let mut result = TestResult::of(&run);
    // By SIO2's convention, it ends with SIGPIPE when the solution's output has ended too soon.
    let broken_pipe = Signal::PIPE.as_raw();
    let was_left = [Termination::Signal(broken_pipe), Termination::Exit(128 + broken_pipe)]
        .contains(&check.usage.termination);
    if was_left && run.failure.is_none() {
        result.reject("ended before the dialogue did");
    }
    if was_left || !verdict_counts(&check, &run) {
        return Ok(result);
    } else if check.exit_code().is_none_or(|code| code > 2) {
        return Err(broken("package's interactor", &check));
    }
    verdict(&run, "interactor", &fs::read(said)?, test_run.options.points)
}

fn verdict(run: &Run, role: &str, said: &[u8], full_points: f64) -> Result<TestResult> {
    let (mut result, lines) = (TestResult::of(run), String::from_utf8_lossy(said));
    let line = |index| lines.lines().nth(index).unwrap_or_default().trim();
    if line(0) != "OK" {
        result.reject(rejection("", line(1)));
    } else if !line(2).is_empty() {
        let (over, under) = line(2).split_once('/').unwrap_or((line(2), "1"));
        let fraction = decimal(over.as_bytes()).zip(decimal(under.as_bytes()));
        let percent =
            fraction.map(|(over, under)| over / under).filter(|it| (0.0..=100.0).contains(it));
        let percent = percent.ok_or(refused!("the {role} gave no score from 0 to 100"))?;
        // SIO2 rounds up in floating point, in just this order, so 7% of 100 points is 8.
        (result.percent, result.points) =
            (Some(percent), Some((percent / 100.0 * full_points).ceil()));
    }
    Ok(result)
}
