//! Builds a solution, scores it on a problem, and looks for a small input that it fails on.

use gridproof_formats::wording::{quoted, suggestion};

use crate::error::{JudgeError, Result, refused};
use crate::exec::{Context, Limits};
use crate::grading::class::{Class, Solution};
use crate::grading::counterexample::Counterexample;
use crate::grading::problem::{Group, Problem, Rules, Shrunk, Submission, Test};
use crate::grading::running::Running;
use crate::grading::scoring::{Failure, GroupReport, Scorer};
use crate::grading::{crash, hints};
use crate::language::Language;
use crate::languages::{Code, build};
use crate::verdict::Verdict;

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub problem: &'a Problem,
    pub class: &'a Class,
    /// By default, that of the file's extension.
    pub language: Option<Language>,
    pub running: &'a Running,
    /// To run in place of the problem's own.
    pub only_test: Option<&'a Test>,
    /// If not, a failing input is shrunk only where that can change the score.
    pub wants_counterexample: bool,
    /// Its control's progress counts the tests run.
    pub context: Context<'a>,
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
    pub(crate) counterexample: Option<Smallest>,
    /// From a package's graders, where it isn't simply that of the first failure.
    graded_verdict: Option<Verdict>,
}

/// The smallest failure, with the test that it came from.
type Smallest = (Test, Counterexample);

impl Report {
    pub fn verdict(&self) -> Verdict {
        let first_failure =
            self.failures().next().map_or(Verdict::Ok, |failure| failure.result.verdict);
        let verdict = self.graded_verdict.unwrap_or(first_failure);
        if self.compile_error.is_some() { Verdict::CompileError } else { verdict }
    }

    /// Takes the verdict of a legacy Kattis package's graders, but calls no partial score `OK`.
    fn follow_graders(&mut self, verdict: Verdict) {
        let (score, has_failed) = (self.score, self.failures().next().is_some());
        if verdict != Verdict::Ok {
            (self.graded_verdict, self.score) = (Some(verdict), 0.0);
            self.notes.extend((score != 0.0).then(|| {
                format!("its groups have earned {score}, but the package's graders reject it, so Kattis gives no score")
            }));
        } else if has_failed {
            let is_full = score >= self.max_score;
            let only_in_examples = self.groups.iter().all(|group| group.failure.is_none());
            self.graded_verdict = (is_full || only_in_examples).then_some(verdict);
            self.notes.push("Kattis accepts it with this score, although a test fails".to_owned());
        }
    }

    pub(crate) fn all_groups(&self) -> impl Iterator<Item = &GroupReport> {
        [&self.first].into_iter().chain(&self.groups)
    }

    pub(crate) fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.all_groups().filter_map(|group| group.failure.as_ref())
    }

    /// A failure from outside a group's own tests counts against the group whose bounds it meets.
    fn count_against_group(&mut self, rules: &dyn Rules, failure: Failure) {
        let Some(group) = rules.group_of(&failure.result.input) else { return };
        self.score -= std::mem::take(&mut self.groups[group].score);
        self.groups[group].failure.get_or_insert(failure);
    }
}

impl Problem {
    /// The test of that name, or else the last. With `input`, that is run under the test's options.
    pub fn only_test(
        &self,
        name: Option<&str>,
        input: Option<&str>,
        context: Context,
    ) -> Result<Test> {
        let tests = self.tests.all_tests();
        let is_meant = |test: &&Test| name.is_none_or(|name| name == test.name && !name.is_empty());
        let test = tests.iter().copied().rfind(is_meant).ok_or_else(|| {
            let name = name.unwrap_or_default();
            let hint = suggestion(name, tests.iter().map(|test| test.name.as_str()));
            refused!("there is no test {}{hint}", quoted(name))
        })?;
        Ok(match input {
            Some(input) => test.with_input(&self.rules.validate(input, test, context)?),
            None => test.clone(),
        })
    }
}

pub fn judge(job: Job, solution: &Solution) -> Result<Report> {
    let Job { problem, running, context, .. } = job;
    let (rules, overrides) = (&*problem.rules, running.overrides);
    let solution =
        solution.fault.as_ref().map_or(Ok(&solution.path), |it| Err(refused!("{it}")))?;
    let only = job.only_test.map(|test| Group::of_examples_and(vec![test.clone()], Vec::new()));
    let tests = only.as_ref().unwrap_or(&problem.tests);
    let all_tests = tests.all_tests();

    context.control.report(0, 0);
    let code = Code { own: job.class.own_part(solution), ..Code::read(solution, job.language)? };
    let (language, recipe) = (code.language, running.over(rules.recipe(&code)?));
    let (program, compile_error) = match build(&code, &recipe, context) {
        Err(JudgeError::Compile(message)) => (None, Some(message)),
        program => (Some(program?), None),
    };
    let submission = program.as_ref().map(|program| Submission { program, overrides, context });
    context.control.report(0, all_tests.len() as u64);
    let GroupReport { verdict, score, max_score, passed, reserved_bytes, mut subgroups, .. } =
        Scorer { rules, passed_groups: Vec::new() }.score(tests, submission)?;
    let (others, mut first) =
        (subgroups.pop().unwrap_or_default(), subgroups.pop().unwrap_or_default());
    first.name = if only.is_some() { "given input" } else { "examples" }.to_owned();
    let last_options = all_tests.last().map(|test| test.options.clone()).unwrap_or_default();
    let is_one_group = others.subgroups.is_empty() && others.tests > 0;
    let mut report = Report {
        language,
        limits: rules.limits(&last_options, language, overrides),
        compile_error,
        notes: program.iter().filter_map(|program| program.note.clone()).collect(),
        score,
        max_score,
        first,
        groups: if is_one_group { vec![others] } else { others.subgroups },
        counterexample: None,
        graded_verdict: None,
    };
    let Some(submission) = submission else { return Ok(report) };
    if let Some(verdict) = verdict.filter(|_| tests.scoring.has_last_word) {
        report.follow_graders(verdict);
    }
    report.notes.extend(job.class.borrowings(&code, submission.program));
    report.notes.extend(running.unheeded(language));
    report.notes.extend(hints::on_reservations(reserved_bytes, report.limits));
    let is_hopeless = passed == 0 && report.failures().all(|it| it.result.is_wrong_or_crashed());
    if is_hopeless && recipe.named_files.output.is_none() {
        report.notes.extend(hints::on_files(&code, recipe.lacks_online_judge));
    }

    report.counterexample = match (only, report.first.failure.clone()) {
        (Some(_), failure) => failure.map(|it| (it.test, Counterexample::of(it.result))),
        (None, _) => search(job, submission, &mut report)?,
    };
    if let Some((test, found)) = report.counterexample.as_mut().filter(|_| job.wants_counterexample)
    {
        rules.explain(found);
        let rerun = |program: &_| rules.run_test(Submission { program, ..submission }, test);
        found.crash_location =
            crash::locate(&code, &recipe, submission.program, &found.result, context, &rerun)?;
    }
    Ok(report)
}

/// Goes beyond the fixed tests: for a failure that they miss, and for a smaller one.
fn search(job: Job, submission: Submission, report: &mut Report) -> Result<Option<Smallest>> {
    let rules = &*job.problem.rules;
    let is_widest_passed = report.groups.last().is_some_and(|widest| widest.failure.is_none());
    let found = if is_widest_passed { rules.attack(submission)? } else { None };
    let found = found.map(|result| Failure { test: Test::of_text(result.input.clone()), result });
    for failure in report.first.failure.clone().into_iter().chain(found) {
        report.count_against_group(rules, failure);
    }
    let failure = report.failures().find(|failure| failure.result.is_wrong_or_crashed());
    let matters = |failure: &&Failure| {
        job.wants_counterexample || rules.group_of(&failure.result.input).is_some()
    };
    let Some(Failure { mut test, result }) = failure.filter(matters).cloned() else {
        return Ok(None);
    };

    let fails = |test: &Test| rules.run_test(submission, test).map(|it| it.is_wrong_or_crashed());
    let mut found = Counterexample::of(result);
    // Shrinking a failure that comes by chance would only find a luckier input.
    if !fails(&test)? {
        return Ok(Some((test, Counterexample { repeats: Some(false), ..found })));
    }
    match rules.shrink(submission, &test, &found.result)? {
        Shrunk::Impossible(why) => {
            report.notes.push(format!("the failing test is not shrunk: {why}"))
        }
        Shrunk::Searched { smaller, cut_short, remark } => {
            report.notes.extend(remark);
            if let Some(result) = smaller {
                (test, found.result) = (test.with_input(&result.input), result);
            }
            let failure = Failure { test: test.clone(), result: found.result.clone() };
            report.count_against_group(rules, failure);
            (found.repeats, found.cut_short) = (Some(fails(&test)?), cut_short);
        }
    }
    Ok(Some((test, found)))
}
