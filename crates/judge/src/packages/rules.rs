//! A package as the rules of a problem.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use gridproof_formats::wording::harmless;

use crate::error::Halt;
use crate::error::JudgeError;
use crate::exec::context::Context;
use crate::exec::limits::{Limits, Overrides};
use crate::exec::program::Program;
use crate::exec::verdict::Verdict;
use crate::grading::counterexample::search_time;
use crate::grading::problem::{Input, Rules, Shrunk, Submission, Test, TestOptions};
use crate::grading::test_result::TestResult;
use crate::language::Language;
use crate::languages::build::{Built, build};
use crate::languages::recipe::Recipe;
use crate::languages::source::language_of;
use crate::packages::checker::{Checker, TestRun};
use crate::packages::validators::Validators;
use crate::shrinking::shrink_text;

pub(super) struct Package {
    pub(super) limits: Limits,
    pub(super) checker: Checker,
    /// The languages that it allows, each with what it adds to a solution.
    pub(super) templates: Vec<(Language, Recipe)>,
    /// The package's own solutions that don't start where they would by default.
    pub(super) entry_points: Vec<(PathBuf, String)>,
    pub(super) longest_source: Option<u64>,
    /// A test's points fall away in the second half of its time.
    pub(super) rewards_speed: bool,
    pub(super) validators: Validators,
    pub(super) accepted: Vec<PathBuf>,
    /// The first of those that builds, quick languages first.
    pub(super) model: OnceLock<Option<Program>>,
}

impl Package {
    /// `None` if it can't be built here.
    pub(super) fn build_accepted(
        &self,
        path: &Path,
        context: Context,
    ) -> Result<Option<Program>, JudgeError> {
        let recipe = language_of(path).and_then(|language| self.recipe(path, language));
        let built = recipe.and_then(|recipe| build(&recipe, context));
        context.control.check()?;
        Ok(if let Ok(Built::Program(program)) = built { Some(program) } else { None })
    }

    fn model(&self, context: Context) -> Result<&Program, JudgeError> {
        let model = self.model.get_or_init(|| {
            let mut paths: Vec<_> = self.accepted.iter().collect();
            paths.sort_by_key(|path| {
                !matches!(language_of(path), Ok(Language::C | Language::Cpp | Language::Rust))
            });
            paths.into_iter().find_map(|path| self.build_accepted(path, context).ok()?)
        });
        context.control.check()?;
        model.as_ref().ok_or(JudgeError::Refused(
            "the package has no accepted solution that builds here".to_owned(),
        ))
    }

    /// The accepted solution's output; nothing, where no answer comes of an input alone.
    pub(super) fn answer(
        &self,
        test: &Test,
        time: Duration,
        context: Context,
    ) -> Result<Vec<u8>, JudgeError> {
        if !self.checker.is_batch() {
            return Ok(Vec::new());
        }
        let submission =
            Submission { program: self.model(context)?, overrides: Overrides::default(), context };
        let (limits, nothing) = (Limits { time, ..Limits::TOOL }, Path::new(""));
        let test_run = TestRun {
            submission,
            options: &test.options,
            limits,
            input: nothing,
            answer: nothing,
            scratch: nothing,
        };
        let run = test_run.run_solution(test.input.stdin())?;
        match run.failure {
            None => Ok(run.output),
            Some(_) => {
                Err(JudgeError::Refused(format!("the accepted solution {}", run.complaint())))
            }
        }
    }

    fn decide(&self, submission: Submission, test: &Test) -> Result<TestResult, JudgeError> {
        let limits = self.limits(&test.options, submission.program.language, submission.overrides);
        let scratch = submission.context.scratch()?;
        let written = |name: &str, bytes: &[u8]| {
            let path = scratch.path().join(name);
            fs::write(&path, bytes).map(|()| path)
        };
        let input = match &test.input {
            Input::File(path) => path.clone(),
            Input::Text(text) => written("test.in", text.as_bytes())?,
        };
        let answer = match &test.answer {
            Some(path) => path.clone(),
            None => written("test.ans", &self.answer(test, 4 * limits.time, submission.context)?)?,
        };
        let test_run = TestRun {
            submission,
            options: &test.options,
            limits,
            input: &input,
            answer: &answer,
            scratch: scratch.path(),
        };
        let mut result = self.checker.decide(test_run)?;
        if result.verdict != Verdict::Ok {
            result.input = test.input.text()?.into_owned();
        }
        let time_left = 2.0 * (1.0 - result.time.div_duration_f64(limits.time));
        let (points, percent) =
            (result.points.unwrap_or(test.options.points), test.options.points / 100.0);
        if self.rewards_speed && time_left < 1.0 && points > percent {
            result.points = Some(percent * (1.0 + ((points / percent - 1.0) * time_left).floor()));
        }
        Ok(result)
    }

    /// Whether a failure on an input of our own making can be blamed on the solution.
    fn model_passes(&self, test: &Test, submission: Submission) -> Result<bool, JudgeError> {
        let model = Submission { program: self.model(submission.context)?, ..submission };
        Ok(self.decide(model, test)?.verdict == Verdict::Ok)
    }

    /// Why no other input can be judged in place of this test's.
    fn check_shrinkable(
        &self,
        submission: Submission,
        test: &Test,
        input: &str,
    ) -> Result<(), JudgeError> {
        let refused = |reason: &str| Err(JudgeError::Refused(reason.to_owned()));
        let complaint =
            |input: &str| self.validators.complaint(input, &test.options, submission.context);
        if self.validators.programs(submission.context)?.is_empty() {
            refused("the package has no input validator that builds here")
        } else if complaint("\u{1}no input of any task\n")?.is_none() {
            refused("the package's input validator accepts anything")
        } else if complaint(input)?.is_some() {
            refused("the package's input validator rejects it")
        } else if !self.model_passes(test, submission)? {
            refused("the package's accepted solution fails it too")
        } else {
            Ok(())
        }
    }
}

impl Rules for Package {
    fn recipe(&self, solution: &Path, language: Language) -> Result<Recipe, JudgeError> {
        let template = self.templates.iter().find(|template| template.0 == language);
        let (_, template) = template.ok_or(JudgeError::Refused(format!(
            "the package allows no solutions in {}",
            language.name()
        )))?;
        let is_source = language != Language::Executable && solution.is_file();
        if let Some(most) = self
            .longest_source
            .filter(|&most| is_source && solution.metadata().is_ok_and(|file| file.len() > most))
        {
            return Err(JudgeError::Refused(format!(
                "the package allows no more than {} KiB of code",
                most >> 10
            )));
        }
        let is_this =
            |path: &Path| solution.is_dir() && solution.canonicalize().is_ok_and(|own| own == path);
        let entry = self
            .entry_points
            .iter()
            .find(|(path, _)| is_this(path))
            .map(|(_, entry)| entry.clone());
        let entry = template.entry.clone().or(entry);
        Ok(Recipe {
            path: solution.to_owned(),
            language: Some(language),
            entry,
            ..template.clone()
        })
    }

    /// The time is the package's in every language, as on the judge that it was made for.
    fn limits(&self, options: &TestOptions, language: Language, overrides: Overrides) -> Limits {
        let applying =
            options.limits.iter().filter(|(own, _)| own.is_none_or(|own| own == language));
        let limits =
            overrides.over(applying.fold(self.limits, |limits, (_, other)| other.over(limits)));
        Limits { time: limits.time, ..limits.with_allowance(language) }
    }

    fn validate(&self, input: &str, like: &Test, context: Context) -> Result<String, JudgeError> {
        let input: String = input.lines().map(|line| format!("{line}\n")).collect();
        match self.validators.complaint(&input, &like.options, context)? {
            None => Ok(input),
            Some(complaint) => Err(JudgeError::Refused(format!(
                "the package's input validator rejects it, and {complaint}"
            ))),
        }
    }

    fn run_test(&self, submission: Submission, test: &Test) -> Result<TestResult, JudgeError> {
        self.decide(submission, test)
            .map_err(|error| error.about(format_args!("on test {}", harmless(&test.name))))
    }

    fn shrink(
        &self,
        submission: Submission,
        test: &Test,
        failure: &TestResult,
    ) -> Result<Shrunk, JudgeError> {
        let control = submission.context.control;
        if let Err(reason) = self.check_shrinkable(submission, test, &failure.input) {
            control.check()?;
            return Ok(Shrunk::Impossible(reason.to_string()));
        }
        let failing = |input: &str| -> Result<Option<TestResult>, JudgeError> {
            let candidate = test.with_input(input);
            if self.validators.complaint(input, &test.options, submission.context)?.is_some() {
                return Ok(None);
            }
            let result = self.decide(submission, &candidate)?;
            let is_compared =
                matches!(self.checker, Checker::KattisComparison | Checker::SinolComparison);
            let is_wanted = result.verdict == failure.verdict
                && (is_compared || self.model_passes(&candidate, submission)?);
            Ok(is_wanted.then_some(result))
        };
        let deadline = Instant::now() + search_time(submission.overrides);
        let is_wanted = |input: &str| {
            let may_go_on = Instant::now() < deadline && control.check().is_ok();
            // A program of the package that fails on a candidate only rules that out.
            may_go_on.then(|| failing(input).is_ok_and(|result| result.is_some())).ok_or(Halt)
        };
        let threads = control.threads();
        let (smallest, cut_short) = shrink_text(&failure.input, threads, &is_wanted, &mut |_| {});
        let smaller = (smallest != failure.input).then(|| failing(&smallest).ok()?).flatten();
        control.check()?;
        let remark = self.validators.remark(submission.context)?.filter(|_| smaller.is_some());
        Ok(Shrunk::Searched { smaller, cut_short, remark })
    }
}
