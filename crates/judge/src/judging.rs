//! Runs a solution on a task's tests, and scores it.

use std::time::Duration;

use gridproof_formats::input::Words;

use crate::build::Built;
use crate::contest::Language;
use crate::counterexample::Counterexample;
use crate::job::{Job, JudgeError, Limits};
use crate::task::Task;
use crate::trial::{Examiner, Trial, Verdict};
use crate::{build, counterexample, source};

pub struct Report {
    pub language: Language,
    /// With the language's allowance.
    pub limits: Limits,
    pub compile_error: Option<String>,
    /// The examples, or the one given input.
    pub first: GroupReport,
    pub groups: Vec<GroupReport>,
    pub counterexample: Option<Counterexample>,
}

#[derive(Default)]
pub struct GroupReport {
    pub name: &'static str,
    pub points: u32,
    pub tests: usize,
    pub passed: usize,
    /// The most that one test took.
    pub time: Duration,
    pub memory_bytes: u64,
    /// A group ends at its first failure.
    pub failure: Option<Trial>,
}

impl GroupReport {
    pub fn score(&self) -> u32 {
        if self.failure.is_none() && self.passed == self.tests { self.points } else { 0 }
    }

    fn run(&mut self, examiner: &Examiner, inputs: &[String]) -> Result<(), JudgeError> {
        for input in inputs {
            let trial = examiner.examine(input)?;
            (self.time, self.memory_bytes) =
                (self.time.max(trial.time), self.memory_bytes.max(trial.memory_bytes));
            if trial.verdict != Verdict::Ok {
                self.failure = Some(trial);
                break;
            }
            self.passed += 1;
            examiner.control.advance(1);
        }
        examiner.control.advance((inputs.len() - self.passed) as u64);
        Ok(())
    }
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        let first_failure = self.failures().next().map_or(Verdict::Ok, |trial| trial.verdict);
        if self.compile_error.is_some() { Verdict::CompileError } else { first_failure }
    }

    pub fn failures(&self) -> impl Iterator<Item = &Trial> {
        [&self.first].into_iter().chain(&self.groups).filter_map(|group| group.failure.as_ref())
    }

    /// A failure from outside a group's own tests counts against the group whose bounds it meets.
    fn charge(&mut self, task: &dyn Task, failure: &Trial) {
        if let Ok((_, group)) = task.classify(&mut Words::new(failure.input.as_bytes())) {
            self.groups[group].failure.get_or_insert_with(|| failure.clone());
        }
    }
}

pub fn judge(job: &Job) -> Result<Report, JudgeError> {
    let (task, contest) = (job.task, job.task.contest());
    let (name, first_inputs, groups) = match &job.only_input {
        Some(input) => ("given input", vec![input.clone()], &[][..]),
        None => (
            "examples",
            contest.examples.iter().map(|example| example.0.to_owned()).collect(),
            contest.groups,
        ),
    };
    let inputs: Vec<_> = (0..groups.len()).map(|group| task.tests(group)).collect();
    let language = job.language.map_or_else(|| source::language_of(job.solution), Ok)?;
    let blank = |name, points, inputs: &[String]| GroupReport {
        name,
        points,
        tests: inputs.len(),
        ..GroupReport::default()
    };
    let mut report = Report {
        language,
        limits: build::with_allowance(job.limits, language),
        compile_error: None,
        first: blank(name, 0, &first_inputs),
        groups: groups
            .iter()
            .zip(&inputs)
            .map(|(group, inputs)| blank(group.name, group.points, inputs))
            .collect(),
        counterexample: None,
    };
    let program = match build::build(job, language)? {
        Built::Program(program) => program,
        Built::CompileError(words) => return Ok(Report { compile_error: Some(words), ..report }),
    };
    let examiner =
        Examiner { task, program, limits: report.limits, folder: job.folder, control: job.control };
    job.control.report(0, (first_inputs.len() + inputs.iter().map(Vec::len).sum::<usize>()) as u64);

    report.first.run(&examiner, &first_inputs)?;
    if job.only_input.is_some() {
        report.counterexample =
            report.first.failure.clone().map(|trial| Counterexample::as_given(task, trial));
        return Ok(report);
    }
    for (group, inputs) in report.groups.iter_mut().zip(&inputs) {
        group.run(&examiner, inputs)?;
    }
    let mut charges: Vec<Trial> = report.first.failure.iter().cloned().collect();
    if report.groups.last().is_some_and(|widest| widest.failure.is_none()) {
        charges.extend(counterexample::attack(&examiner)?);
    }
    charges.iter().for_each(|failure| report.charge(task, failure));
    let failure = report.failures().find(|trial| trial.is_wrong_or_crashed()).cloned();
    if let Some(failure) = failure {
        let smallest = counterexample::smallest(&examiner, failure)?;
        report.charge(task, &smallest.trial);
        report.counterexample = Some(smallest);
    }
    Ok(report)
}
