//! Builds a solution, scores it on a problem, and looks for a small input that it fails on.

use std::path::Path;

use gridproof_formats::wording::{quoted, suggestion};

use crate::error::JudgeError;
use crate::exec::context::Workplace;
use crate::exec::limits::{Limits, Overrides};
use crate::exec::verdict::Verdict;
use crate::grading::counterexample::Counterexample;
use crate::grading::problem::{Entrant, Group, Problem, Rules, Shrunk, Test};
use crate::grading::scoring::{Failure, GroupReport, Scorer};
use crate::language::Language;
use crate::languages::build::{Built, build};
use crate::languages::crash;
use crate::languages::source::{language_of, rereadable};

/// One test to run in place of a problem's own.
pub struct OnlyTest(Test);

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub problem: &'a Problem,
    /// By default the file's name tells.
    pub language: Option<Language>,
    pub overrides: Overrides,
    pub only_test: Option<&'a OnlyTest>,
    /// Otherwise only the scores are wanted.
    pub wants_counterexample: bool,
    /// Its progress counts tests.
    pub place: Workplace<'a>,
}

pub struct Report {
    pub(crate) language: Language,
    /// With the language's allowance.
    pub(crate) limits: Limits,
    pub(crate) compile_error: Option<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) score: f64,
    pub(crate) max_score: f64,
    /// The examples, or the only test.
    pub(crate) first: GroupReport,
    pub(crate) groups: Vec<GroupReport>,
    /// With the test that it came from.
    pub(crate) counterexample: Option<(Test, Counterexample)>,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        let first_failure =
            self.failures().next().map_or(Verdict::Ok, |failure| failure.trial.verdict);
        if self.compile_error.is_some() { Verdict::CompileError } else { first_failure }
    }

    pub(crate) fn failures(&self) -> impl Iterator<Item = &Failure> {
        [&self.first].into_iter().chain(&self.groups).filter_map(|group| group.failure.as_ref())
    }

    /// A failure from outside a group's own tests counts against the group whose bounds it meets.
    fn charge(&mut self, rules: &dyn Rules, failure: Failure) {
        if let Some(group) =
            rules.group_of(&failure.trial.input).map(|group| &mut self.groups[group])
        {
            self.score -= std::mem::take(&mut group.score);
            group.failure.get_or_insert(failure);
        }
    }
}

impl Problem {
    /// The test of that name, or an input on its terms. Those of the last test are the default.
    pub fn only_test(
        &self,
        name: Option<&str>,
        input: Option<&str>,
        place: Workplace,
    ) -> Result<OnlyTest, JudgeError> {
        let tests = self.tests.all_tests();
        let test = tests
            .iter()
            .rfind(|test| name.is_none_or(|name| name == test.name && !name.is_empty()));
        let test = *test.ok_or_else(|| {
            let name = name.unwrap_or_default();
            let hint = suggestion(name, tests.iter().map(|test| test.name.as_str()));
            JudgeError::Refused(format!("there is no test {}{hint}", quoted(name)))
        })?;
        Ok(OnlyTest(match input {
            Some(input) => test.with_input(&self.rules.admit(input, test, place)?),
            None => test.clone(),
        }))
    }
}

pub fn judge(job: Job, solution: &Path) -> Result<Report, JudgeError> {
    let Job { problem, overrides, place, .. } = job;
    let rules = &*problem.rules;
    let only = job.only_test.map(|test| Group::of_examples_and(vec![test.0.clone()], Vec::new()));
    let tests = only.as_ref().unwrap_or(&problem.tests);
    let all_tests = tests.all_tests();

    place.control.report(0, 0);
    let language = job.language.map_or_else(|| language_of(solution), Ok)?;
    let recipe = rules.recipe(&rereadable(solution, place)?, language)?;
    let (program, compile_error) = match build(&recipe, place)? {
        Built::Program(program) => (Some(program), None),
        Built::CompileError(words) => (None, Some(words)),
    };
    let entrant = program.as_ref().map(|program| Entrant { program, overrides, place });
    place.control.report(0, all_tests.len() as u64);
    let GroupReport { score, max_score, mut subgroups, .. } =
        Scorer::new(rules).score(tests, entrant)?;
    let (others, mut first) =
        (subgroups.pop().unwrap_or_default(), subgroups.pop().unwrap_or_default());
    first.name = if only.is_some() { "given input" } else { "examples" }.to_owned();
    let last_terms = all_tests.last().map(|test| test.terms.clone()).unwrap_or_default();
    let mut report = Report {
        language,
        limits: rules.limits(&last_terms, language, overrides),
        compile_error,
        notes: program.iter().filter_map(|program| program.note.clone()).collect(),
        score,
        max_score,
        first,
        groups: if others.subgroups.is_empty() && others.tests > 0 {
            vec![others]
        } else {
            others.subgroups
        },
        counterexample: None,
    };
    let Some(entrant) = entrant else { return Ok(report) };

    report.counterexample = match only {
        Some(_) => report
            .first
            .failure
            .clone()
            .map(|failure| (failure.test, Counterexample::of(failure.trial))),
        None => search(job, entrant, &mut report)?,
    };
    if let Some((test, counterexample)) =
        report.counterexample.as_mut().filter(|_| job.wants_counterexample)
    {
        rules.explain(counterexample);
        let rerun = |program: &_| rules.examine(Entrant { program, ..entrant }, test);
        counterexample.crash_place =
            crash::locate(&recipe, entrant.program, &counterexample.trial, place, &rerun)?;
    }
    Ok(report)
}

/// Goes beyond the fixed tests: for a failure that they miss, and for a smaller one.
fn search(
    job: Job,
    entrant: Entrant,
    report: &mut Report,
) -> Result<Option<(Test, Counterexample)>, JudgeError> {
    let rules = &*job.problem.rules;
    let mut charges: Vec<Failure> = report.first.failure.iter().cloned().collect();
    if report.groups.last().is_some_and(|widest| widest.failure.is_none()) {
        let found = rules.attack(entrant)?;
        charges
            .extend(found.map(|trial| Failure { test: Test::of_text(trial.input.clone()), trial }));
    }
    charges.into_iter().for_each(|failure| report.charge(rules, failure));
    let failure = report.failures().find(|failure| failure.trial.is_wrong_or_crashed());
    let matters = |failure: &&Failure| {
        job.wants_counterexample || rules.group_of(&failure.trial.input).is_some()
    };
    let Some(Failure { test, trial }) = failure.filter(matters).cloned() else { return Ok(None) };

    let fails = |test: &Test| rules.examine(entrant, test).map(|rerun| rerun.is_wrong_or_crashed());
    // Shrinking a failure that comes by chance would only find a luckier input.
    if !fails(&test)? {
        return Ok(Some((
            test,
            Counterexample { repeats: Some(false), ..Counterexample::of(trial) },
        )));
    }
    match rules.shrink(entrant, &test, &trial)? {
        Shrunk::Impossible(reason) => {
            report.notes.push(format!("the failing test is not shrunk: {reason}"));
            Ok(Some((test, Counterexample::of(trial))))
        }
        Shrunk::Searched { smaller, cut_short, remark } => {
            report.notes.extend(remark);
            let (test, trial) = match smaller {
                Some(trial) => (test.with_input(&trial.input), trial),
                None => (test, trial),
            };
            report.charge(rules, Failure { test: test.clone(), trial: trial.clone() });
            let repeats = Some(fails(&test)?);
            Ok(Some((test, Counterexample { repeats, cut_short, ..Counterexample::of(trial) })))
        }
    }
}
