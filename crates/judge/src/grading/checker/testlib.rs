//! `CHECKER INPUT OUTPUT ANSWER` and `INTERACTOR INPUT OUTPUT`, as testlib has them. Each accepts by exiting
//! with 0. A checker may also reject by a first line such as `WRONG`, as those written for SIO2 do.

use std::fs;

use crate::error::{JudgeError, Result, refused};
use crate::exec::{Program, Run, Stdin};
use crate::grading::checker::test_run::{
    Content, TestFiles, TestRun, broken, rejection, verdict_counts,
};
use crate::grading::compare::decimal;
use crate::grading::test_result::TestResult;
use crate::verdict::Verdict;

/// By this exit code, testlib says that the checker or the answer is at fault.
const FAILED: i32 = 3;
const GIVES_POINTS: i32 = 7;
/// Only a Kattis validator, which takes other arguments, exits so.
const KATTIS_ACCEPTS: i32 = 42;
/// A script that ends so is broken, whatever the output. Any other exception may be its way to reject.
const BUGS: [&str; 4] = ["ModuleNotFoundError", "ImportError", "NameError", "FileNotFoundError"];

#[derive(Default)]
pub(crate) struct Testlib {
    /// After a dialogue, it reads what the interactor has written.
    pub(crate) checker: Option<Program>,
    pub(crate) interactor: Option<Program>,
    pub(crate) points: Points,
    /// The answer is a right solution's output, which the checker must accept.
    pub(crate) answer_is_output: bool,
}

/// What a checker's `points X` means.
#[derive(Clone, Copy, Default)]
pub(crate) enum Points {
    /// Only exit code 0 accepts.
    #[default]
    Rejected,
    /// The problem has no scores, so it has no meaning.
    Refused,
    Absolute,
    Percent,
}

enum Finding {
    Accepted { points: Option<f64> },
    Rejected(String),
}

impl Testlib {
    pub(super) fn decide(&self, test_run: TestRun) -> Result<TestResult> {
        let files = test_run.files()?;
        let (mut result, output) = self.perform(test_run, &files)?;
        let Some(checker) = self.checker.as_ref().filter(|_| result.verdict == Verdict::Ok) else {
            return Ok(result);
        };
        let check = |name: &str, output: Content| {
            let output = output.as_file(files.scratch.path().join(name))?;
            let paths = [&files.input, &output, &files.answer];
            test_run.run_tool(&checker.with_arguments(&paths).reading(&paths), Stdin::Bytes(b""))
        };
        let (run, full_points) =
            (check("output", Content::Bytes(&output))?, test_run.options.points);
        match self.finding("checker", &run, full_points)? {
            Finding::Accepted { points } => result.points = points.or(result.points),
            Finding::Rejected(reason) => {
                // A script that is broken exits with 1, just as one that objects does.
                let is_suspect = self.answer_is_output || run.usage.stderr.contains("Traceback");
                if is_suspect
                    && !test_run.answer.bytes()?.is_empty()
                    && let Finding::Rejected(reason) =
                        self.finding("checker", &check("own", test_run.answer)?, full_points)?
                {
                    let said = reason.find(':').map_or("", |at| &reason[at..]);
                    let whose = if self.answer_is_output {
                        "reference's own output"
                    } else {
                        "test's own answer"
                    };
                    return Err(JudgeError::ToolFailed(format!(
                        "the checker rejected the {whose}{said}"
                    )));
                }
                result.reject(reason);
            }
        }
        Ok(result)
    }

    /// What the interactor writes in a dialogue with a right solution.
    pub(super) fn answer(&self, test_run: TestRun, role: &str) -> Result<Vec<u8>> {
        let (result, output) = self.perform(test_run, &test_run.files()?)?;
        match result.verdict {
            Verdict::Ok => Ok(output),
            _ => Err(JudgeError::ToolFailed(format!("{role} {}", result.reason))),
        }
    }

    /// The result so far, and the output that is left to check.
    fn perform(&self, test_run: TestRun, files: &TestFiles) -> Result<(TestResult, Vec<u8>)> {
        let Some(interactor) = &self.interactor else {
            let run = test_run.run_solution()?;
            return Ok((TestResult::of(&run), run.output));
        };
        let output = files.scratch.path().join("dialogue");
        let mut paths = vec![&files.input, &output];
        // Polygon's interactors may read the answer too.
        paths.extend((!matches!(self.points, Points::Rejected)).then_some(&files.answer));
        let wired = interactor.with_arguments(&paths).reading(&paths).writing(files.scratch.path());
        let (run, check) = test_run
            .interact(&wired, |check| matches!(check.exit_code(), Some(0 | GIVES_POINTS)))?;
        let mut result = TestResult::of(&run);
        if verdict_counts(&check, &run) {
            match self.finding("interactor", &check, test_run.options.points)? {
                Finding::Accepted { points } => result.points = points,
                Finding::Rejected(reason) => result.reject(reason),
            }
        }
        Ok((result, fs::read(output).unwrap_or_default()))
    }

    fn finding(&self, role: &str, run: &Run, full_points: f64) -> Result<Finding> {
        let (printed, stderr) = (String::from_utf8_lossy(&run.output), run.usage.stderr.trim());
        let last_line = stderr.lines().last().or(printed.trim().lines().last()).unwrap_or_default();
        let rejected = |said: &str| Finding::Rejected(rejection(&format!(" by the {role}"), said));
        let first_line = printed.trim().lines().next().unwrap_or_default().trim().to_uppercase();
        let says_wrong =
            first_line.starts_with("WRONG") || ["WA", "NO", "INCORRECT"].contains(&&*first_line);
        Ok(match (run.exit_code(), self.points) {
            // A shell exits with 126 or 127 when it can't run a command.
            (None | Some(FAILED | KATTIS_ACCEPTS | 126 | 127), _) => return Err(broken(role, run)),
            (Some(1), _) if BUGS.iter().any(|bug| last_line.starts_with(bug)) => {
                return Err(broken(role, run));
            }
            (Some(code), Points::Rejected) if code != 0 => rejected(last_line),
            _ if last_line.starts_with("partially correct") => {
                return Err(refused!(
                    "the {role} uses _pc, which each judge scores in its own way"
                ));
            }
            (Some(0), _) if says_wrong => rejected(&printed),
            (Some(0), _) => Finding::Accepted { points: None },
            (Some(GIVES_POINTS), Points::Refused) => {
                return Err(refused!("the {role} gives points, but the package has none"));
            }
            (Some(GIVES_POINTS), _) if full_points == 0.0 => Finding::Accepted { points: None },
            (Some(GIVES_POINTS), unit) => {
                let number =
                    stderr.split_once("points ").and_then(|it| it.1.split_whitespace().next());
                let number = number.and_then(|number| decimal(number.as_bytes()));
                let number = number.ok_or_else(|| broken(role, run))?;
                match if matches!(unit, Points::Percent) {
                    number * full_points / 100.0
                } else {
                    number
                } {
                    0.0 => rejected(last_line),
                    points if (0.0..=full_points + 1e-6).contains(&points) => {
                        Finding::Accepted { points: Some(points) }
                    }
                    points => {
                        return Err(refused!("the {role} gave {points} points, of {full_points}"));
                    }
                }
            }
            (Some(_), _) => rejected(last_line),
        })
    }
}
