//! Kattis's output validators: `VALIDATOR INPUT ANSWER FEEDBACK/ FLAGS < OUTPUT` exits with 42 or 43.

use std::fs;
use std::path::Path;

use crate::error::{Result, refused};
use crate::exec::{Program, Stdin};
use crate::grading::checker::test_run::{Content, TestRun, broken, rejection, verdict_counts};
use crate::grading::compare::decimal;
use crate::grading::test_result::TestResult;
use crate::verdict::Verdict;

const ACCEPTS: i32 = 42;
const REJECTS: i32 = 43;
const NEXT_PASS: &str = "nextpass.in";
const SCORE_FILES: [&str; 2] = ["score.txt", "score_multiplier.txt"];

pub(crate) struct OutputValidators {
    /// They must all accept. An interactive problem has just one.
    pub(crate) programs: Vec<Program>,
    pub(crate) is_interactive: bool,
    pub(crate) gives_scores: bool,
    pub(crate) most_passes: u64,
}

impl OutputValidators {
    /// In a multi-pass problem, a validator may leave the next pass's input in the feedback folder.
    pub(super) fn decide(&self, test_run: TestRun) -> Result<TestResult> {
        let (files, most) = (test_run.files()?, self.most_passes);
        let feedback = files.scratch.path().join("feedback/");
        fs::create_dir(&feedback)?;
        let mut result = self.pass(test_run, [&files.input, &files.answer, &feedback])?;
        for pass in 1.. {
            if most == 1 || result.verdict != Verdict::Ok || !feedback.join(NEXT_PASS).exists() {
                break;
            } else if pass == most {
                return Err(refused!("the output validator asked for more than {most} passes"));
            }
            let input = files.scratch.path().join(format!("pass{pass}.in"));
            fs::rename(feedback.join(NEXT_PASS), &input)?;
            let TestResult { time, memory_bytes, .. } = result;
            let test_run = TestRun { input: Content::File(&input), ..test_run };
            result = self.pass(test_run, [&input, &files.answer, &feedback])?;
            result.time = result.time.max(time);
            result.memory_bytes = result.memory_bytes.max(memory_bytes);
        }
        if result.verdict == Verdict::Ok {
            result.points = self.points(&feedback, test_run.options.points)?;
        }
        Ok(result)
    }

    fn pass(&self, test_run: TestRun, paths: [&Path; 3]) -> Result<TestResult> {
        let (feedback, flags) = (paths[2], &test_run.options.checker_arguments);
        let called = |program: &Program| {
            program.with_arguments(&paths).with_arguments(flags).reading(&paths).writing(feedback)
        };
        let (run, checks) = if self.is_interactive {
            let (run, check) = test_run
                .interact(&called(&self.programs[0]), |check| check.exit_code() == Some(ACCEPTS))?;
            (run, vec![check])
        } else {
            let run = test_run.run_solution()?;
            let check = |program| test_run.run_tool(&called(program), Stdin::Bytes(&run.output));
            let checks = self.programs.iter().filter(|_| run.failure.is_none()).map(check);
            let checks = checks.collect::<Result<_>>()?;
            (run, checks)
        };
        let mut result = TestResult::of(&run);
        for check in checks.iter().filter(|check| verdict_counts(check, &run)) {
            match check.exit_code() {
                Some(ACCEPTS) => {}
                Some(REJECTS) => {
                    let files = ["judgemessage.txt", "teammessage.txt"]
                        .map(|name| fs::read(feedback.join(name)));
                    let message = files.into_iter().flatten().find(|message| !message.is_empty());
                    let message = message.unwrap_or(check.usage.stderr.clone().into());
                    result.reject(rejection("", &String::from_utf8_lossy(&message)));
                    // An earlier pass may have left a score.
                    let faults =
                        if self.most_passes == 1 { &SCORE_FILES[..] } else { &[NEXT_PASS] };
                    if let Some(name) = faults.iter().find(|name| feedback.join(name).exists()) {
                        return Err(refused!("the output validator rejected, but wrote {name}"));
                    }
                }
                _ => return Err(broken("package's output validator", check)),
            }
        }
        Ok(result)
    }

    /// Whatever the format calls a judge error is refused. A test that is worth nothing may get any score.
    fn points(&self, feedback: &Path, full: f64) -> Result<Option<f64>> {
        let read = |name| {
            let Ok(text) = fs::read(feedback.join(name)) else { return Ok(None) };
            let refusal = || refused!("the output validator wrote no number in {name}");
            decimal(text.trim_ascii()).map(Some).ok_or_else(refusal)
        };
        let fault = match (read(SCORE_FILES[0])?, read(SCORE_FILES[1])?) {
            (None, None) if full.is_finite() => return Ok(None),
            (None, None) => "no score.txt".to_owned(),
            _ if !self.gives_scores => "a score, which problem.yaml doesn't allow".to_owned(),
            _ if full == 0.0 => return Ok(None),
            (Some(_), Some(_)) => "both score.txt and score_multiplier.txt".to_owned(),
            (Some(score), _) if full.is_infinite() || (0.0..=full + 1e-6).contains(&score) => {
                return Ok(Some(score));
            }
            (Some(score), _) => format!("{score} in score.txt, for a test that is worth {full}"),
            (_, Some(share)) if full.is_finite() && (0.0..=1.0).contains(&share) => {
                return Ok(Some(share * full));
            }
            (_, Some(share)) => {
                format!("{share} in score_multiplier.txt, for a test that is worth {full}")
            }
        };
        Err(refused!("the output validator accepted, but wrote {fault}"))
    }
}
