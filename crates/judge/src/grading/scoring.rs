//! Runs groups of tests, and adds up their scores.

use std::time::Duration;

use crate::error::Result;
use crate::grading::problem::{Combination, Group, Part, Passes, Rules, Submission, Test};
use crate::grading::test_result::TestResult;
use crate::verdict::Verdict;

#[derive(Clone)]
pub(crate) struct Failure {
    pub(crate) test: Test,
    pub(crate) result: TestResult,
}

#[derive(Default)]
pub(crate) struct GroupReport {
    pub(crate) name: String,
    pub(crate) score: f64,
    /// Infinite if the score has no upper bound.
    pub(crate) max_score: f64,
    pub(crate) tests: usize,
    pub(crate) passed: usize,
    /// The most that one test took.
    pub(crate) time: Duration,
    pub(crate) memory_bytes: u64,
    /// Its first failing test.
    pub(crate) failure: Option<Failure>,
    /// Empty if it has tests of its own.
    pub(crate) subgroups: Vec<GroupReport>,
    counts_as_passed: bool,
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
        let (mut runner, mut parts, mut run_count) =
            (submission.filter(|_| may_run), Vec::new(), 0);
        let ignored = usize::from(scoring.ignores_examples);
        for part in &group.parts {
            let report = match part {
                Part::Test(test) => self.score_test(test, runner)?,
                Part::Group(group) => self.score(group, runner)?,
            };
            match (runner, submission) {
                (Some(_), _) => run_count += 1,
                (None, Some(submission)) => submission.context.control.advance(report.tests as u64),
                (None, None) => {}
            }
            runner = runner.filter(|_| report.counts_as_passed || !scoring.stops_at_failure);
            parts.push(report);
        }

        let counted = &parts[ignored.min(parts.len())..];
        let has_run = submission.is_some() && may_run;
        let counts_as_passed = has_run
            && match scoring.passes {
                Passes::IfAllDo => counted.iter().all(|part| part.counts_as_passed),
                Passes::IfAnyDoes => {
                    counted.is_empty() || counted.iter().any(|part| part.counts_as_passed)
                }
                Passes::Always => true,
            };
        let earned =
            counted.iter().take(usize::saturating_sub(run_count, ignored)).map(|part| part.score);
        let score = match scoring.combination {
            Combination::Whole(_) if !counts_as_passed => 0.0,
            combination => combined(combination, earned.collect()),
        };
        let most =
            || combined(scoring.combination, counted.iter().map(|part| part.max_score).collect());
        // In floating point, the tests' shares of a group's points don't quite add up to them.
        let score = (score * 1e6).round() / 1e6;
        self.passed_groups.extend(counts_as_passed.then(|| group.name.clone()));
        let has_own_tests = group.parts.iter().any(|part| matches!(part, Part::Test(_)));
        Ok(GroupReport {
            name: group.name.clone(),
            score: if scoring.rounds_up { score.ceil() } else { score },
            max_score: scoring.max_score.unwrap_or_else(most),
            tests: parts.iter().map(|part| part.tests).sum(),
            passed: parts.iter().map(|part| part.passed).sum(),
            time: parts.iter().map(|part| part.time).max().unwrap_or_default(),
            memory_bytes: parts.iter().map(|part| part.memory_bytes).max().unwrap_or_default(),
            failure: parts.iter().find_map(|part| part.failure.clone()),
            subgroups: if has_own_tests { Vec::new() } else { parts },
            counts_as_passed,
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
            score: if has_passed { points } else { options.points_if_failed },
            passed: has_passed.into(),
            time: result.time,
            memory_bytes: result.memory_bytes,
            failure: (!has_passed).then(|| Failure { test: test.clone(), result }),
            counts_as_passed: has_passed,
            ..blank
        })
    }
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
