//! Runs groups of tests, and adds up their scores.

use std::time::Duration;

use crate::error::{Result, refused};
use crate::exec::{Context, Limits, Program, Stdin};
use crate::grading::compare::decimal;
use crate::grading::problem::{Combination, Group, Part, Passes, Rules, Scoring, Submission, Test};
use crate::grading::test_result::TestResult;
use crate::verdict::Verdict;

/// The verdicts as a Kattis grader knows them, the gravest first. problemtools sees too much memory as a crash.
const GRADED: [(Verdict, &str); 6] = [
    (Verdict::RuntimeError, "RTE"),
    (Verdict::MemoryLimit, "RTE"),
    (Verdict::TimeLimit, "TLE"),
    (Verdict::OutputLimit, "OLE"),
    (Verdict::WrongAnswer, "WA"),
    (Verdict::Ok, "AC"),
];

#[derive(Clone)]
pub(crate) struct Failure {
    pub(crate) test: Test,
    pub(crate) result: TestResult,
}

#[derive(Default)]
pub(crate) struct GroupReport {
    pub(crate) name: String,
    /// As the group around it sees it, so perhaps `Ok` in spite of a failure. `None` if it wasn't run.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) score: f64,
    /// Infinite if the score has no upper bound.
    pub(crate) max_score: f64,
    pub(crate) tests: usize,
    pub(crate) passed: usize,
    /// The most that one test took.
    pub(crate) time: Duration,
    pub(crate) memory_bytes: u64,
    pub(crate) reserved_bytes: u64,
    /// The failing test that its verdict comes from, or else its first.
    pub(crate) failure: Option<Failure>,
    /// Empty if it has tests of its own.
    pub(crate) subgroups: Vec<GroupReport>,
    /// The least that a checker has given one of its tests.
    percent: f64,
}

impl GroupReport {
    pub(crate) fn has_passed(&self) -> bool {
        self.verdict == Some(Verdict::Ok)
    }
}

pub(crate) struct Scorer<'a> {
    pub(crate) rules: &'a dyn Rules,
    /// Their names, for the groups that require them.
    pub(crate) passed_groups: Vec<String>,
}

impl Scorer<'_> {
    /// Without a submission, as after a compile error, no test is run and each scores 0.
    pub(crate) fn score(
        &mut self,
        group: &Group,
        submission: Option<Submission>,
    ) -> Result<GroupReport> {
        let scoring = &group.scoring;
        let may_run = scoring.requires.iter().all(|name| self.passed_groups.contains(name));
        let (mut runner, mut parts) = (submission.filter(|_| may_run), Vec::new());
        for part in &group.parts {
            let report = match part {
                Part::Test(test) => self.score_test(test, runner)?,
                Part::Group(group) => self.score(group, runner)?,
            };
            if let (None, Some(submission)) = (runner, submission) {
                submission.context.control.advance(report.tests as u64);
            }
            runner = runner.filter(|_| report.has_passed() || !scoring.stops_at_failure);
            parts.push(report);
        }
        include_tests_of_others(group, &mut parts);

        let present = parts.iter().filter(|part| part.tests > 0);
        let mut counted: Vec<_> = present.clone().collect();
        counted.truncate(
            counted.iter().rposition(|part| part.verdict.is_some()).map_or(0, |at| at + 1),
        );
        if scoring.ignores_examples {
            counted.drain(..counted.len().saturating_sub(1));
        }
        let (verdict, score) = match (submission.filter(|_| may_run), &scoring.grader) {
            (None, _) => (None, 0.0),
            (Some(submission), Some(grader)) if !counted.is_empty() => {
                let graded = graded(grader, &counted, submission.context);
                graded.map_err(|error| error.about(format_args!("data/{}", group.name)))?
            }
            (Some(_), _) => aggregated(scoring, &counted),
        };
        let score = match scoring.combination {
            Combination::Whole(points) if verdict == Some(Verdict::Ok) => points,
            Combination::Whole(_) => 0.0,
            // In floating point, the tests' shares of a group's points don't quite add up to them.
            _ => (score * 1e6).round() / 1e6,
        };
        self.passed_groups.extend((verdict == Some(Verdict::Ok)).then(|| group.name.clone()));
        let decisive = counted.iter().copied().filter(|part| part.verdict == verdict);
        let has_own_tests = group.parts.iter().any(|part| matches!(part, Part::Test(_)));
        Ok(GroupReport {
            name: group.name.clone(),
            verdict,
            score,
            max_score: max_score(scoring, &parts),
            tests: parts.iter().map(|part| part.tests).sum(),
            passed: parts.iter().map(|part| part.passed).sum(),
            time: parts.iter().map(|part| part.time).max().unwrap_or_default(),
            memory_bytes: parts.iter().map(|part| part.memory_bytes).max().unwrap_or_default(),
            reserved_bytes: parts.iter().map(|part| part.reserved_bytes).max().unwrap_or_default(),
            failure: decisive.chain(&parts).find_map(|part| part.failure.clone()),
            percent: present.map(|part| part.percent).fold(100.0, f64::min),
            subgroups: if has_own_tests { Vec::new() } else { parts },
        })
    }

    fn score_test(&self, test: &Test, submission: Option<Submission>) -> Result<GroupReport> {
        let options = &test.options;
        let blank = GroupReport { tests: 1, max_score: options.points, ..GroupReport::default() };
        let Some(submission) = submission else { return Ok(blank) };
        let result = self.rules.run_test(submission, test)?;
        submission.context.control.advance(1);
        let has_passed = result.verdict == Verdict::Ok;
        let points = result.points.unwrap_or(options.points);
        Ok(GroupReport {
            verdict: Some(result.verdict),
            score: if has_passed { points } else { options.points_if_failed },
            percent: if has_passed { result.percent.unwrap_or(100.0) } else { 0.0 },
            passed: has_passed.into(),
            time: result.time,
            memory_bytes: result.memory_bytes,
            reserved_bytes: result.reserved_bytes,
            failure: (!has_passed).then(|| Failure { test: test.clone(), result }),
            ..blank
        })
    }
}

/// SIO2's subtask dependencies. They aren't transitive, and leave out the other group's penalty for time.
fn include_tests_of_others(group: &Group, reports: &mut [GroupReport]) {
    let own_failures: Vec<_> = reports.iter().map(|report| report.failure.clone()).collect();
    for (index, part) in group.parts.iter().enumerate() {
        let Part::Group(Group { scoring, .. }) = part else { continue };
        for name in &scoring.includes {
            let Some(other) = reports.iter().position(|report| report.name == *name) else {
                continue;
            };
            let most = (reports[other].percent * reports[index].max_score / 100.0 - 1e-9).ceil();
            let report = &mut reports[index];
            if most < report.score {
                report.score = most.max(0.0).abs();
                report.failure = report.failure.take().or(own_failures[other].clone());
            }
        }
    }
}

fn aggregated(scoring: &Scoring, parts: &[&GroupReport]) -> (Option<Verdict>, f64) {
    let mut failed = parts.iter().filter(|part| !part.has_passed()).map(|part| part.verdict);
    let gravity = |verdict: &Option<Verdict>| {
        GRADED.iter().position(|graded| Some(graded.0) == *verdict).unwrap_or(usize::MAX)
    };
    let failure = if scoring.takes_worst { failed.min_by_key(gravity) } else { failed.next() };
    let is_forgiven = match scoring.passes {
        Passes::IfAllDo => false,
        Passes::IfAnyDoes => parts.iter().any(|part| part.has_passed()),
        Passes::Always => true,
    };
    let score = combined(scoring.combination, parts.iter().map(|part| part.score).collect());
    (failure.filter(|_| !is_forgiven).unwrap_or(Some(Verdict::Ok)), score)
}

/// A Kattis grader reads a verdict and a score on each line, and prints one such line.
fn graded(
    grader: &Program,
    parts: &[&GroupReport],
    context: Context,
) -> Result<(Option<Verdict>, f64)> {
    let code_of =
        |part: &GroupReport| GRADED.iter().find(|it| Some(it.0) == part.verdict).map(|it| it.1);
    let line = |part: &&GroupReport| format!("{} {}\n", code_of(part).unwrap_or("WA"), part.score);
    let lines: String = parts.iter().map(line).collect();
    let run = grader.run(Stdin::Bytes(lines.as_bytes()), Limits::TOOL, context)?;
    let output = String::from_utf8_lossy(&run.into_output("the package's grader")?).into_owned();
    let read = || {
        let [code, score] = Vec::from_iter(output.split_whitespace())[..] else { return None };
        let own =
            parts.iter().find(|part| code_of(part) == Some(code)).and_then(|part| part.verdict);
        let named = GRADED.iter().find(|graded| graded.1 == code).map(|graded| graded.0);
        Some((Some(own.or(named).or(code.parse().ok())?), decimal(score.as_bytes())?))
    };
    read().ok_or(refused!("the package's grader printed no verdict and score"))
}

fn max_score(scoring: &Scoring, parts: &[GroupReport]) -> f64 {
    let parts = parts.iter().skip(scoring.ignores_examples.into()).filter(|part| part.tests > 0);
    let most = match (scoring.combination, &scoring.grader) {
        (Combination::Whole(_), _) | (_, None) => {
            combined(scoring.combination, parts.map(|part| part.max_score).collect())
        }
        (_, Some(_)) => f64::INFINITY,
    };
    scoring
        .max_score
        .unwrap_or(((most * 1e6).round() / 1e6).min(scoring.ceiling.unwrap_or(f64::INFINITY)))
}

fn combined(combination: Combination, scores: Vec<f64>) -> f64 {
    let reduced = |step: fn(f64, f64) -> f64| scores.iter().copied().reduce(step).unwrap_or(0.0);
    match combination {
        Combination::Sum => reduced(|a, b| a + b),
        Combination::Mean => reduced(|a, b| a + b) / scores.len().max(1) as f64,
        Combination::Least => reduced(f64::min),
        Combination::Most => reduced(f64::max),
        Combination::Whole(points) => points,
    }
}
