//! How a package's solutions are built, run and shrunk: its implementation of `Rules`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use gridproof_formats::wording::harmless;

use crate::error::{Result, refused};
use crate::exec::{Context, Limits, MIB, Overrides, Program};
use crate::grading::checker::{Checker, Content, TestRun};
use crate::grading::problem::{Rules, Shrunk, Submission, Test, TestOptions};
use crate::grading::test_result::TestResult;
use crate::language::Language;
use crate::languages::{Code, Constants, Recipe, build, language_of, pypy};
use crate::packages::validators::Validators;
use crate::parallel::locked;
use crate::shrinking::shrink_text;
use crate::sorting::sorted_by;
use crate::verdict::Verdict;

/// What PyPy needs for itself, beyond CPython's allowance.
const PYPY_BYTES: u64 = 64 * MIB;

pub(super) struct Package {
    pub(super) limits: Limits,
    /// A package's time limit holds for every language, as on its own judge. A plain folder has no such judge.
    pub(super) allows_more_time: bool,
    pub(super) checker: Checker,
    pub(super) checker_limits: Limits,
    /// The languages that it allows, each with what it adds to a solution.
    pub(super) templates: Vec<(Language, Recipe)>,
    /// The folders of example submissions for which `submissions.yaml` names an entry point.
    pub(super) entry_points: Vec<(PathBuf, String)>,
    /// The folder of its example submissions, and what is filled in there.
    pub(super) constants: Option<(PathBuf, Constants)>,
    pub(super) longest_source: Option<u64>,
    /// As in the Polish olympiad, a test's points fall to 1 over the second half of the time limit.
    pub(super) rewards_speed: bool,
    pub(super) validators: Validators,
    pub(super) accepted: Vec<PathBuf>,
    /// Those of its solutions that were needed for an answer, if they build here.
    pub(super) models: Mutex<HashMap<PathBuf, Option<Program>>>,
}

impl Package {
    pub(super) fn new(limits: Limits, checker: Checker) -> Self {
        Self {
            limits,
            allows_more_time: false,
            checker,
            checker_limits: Limits::TOOL,
            templates: Language::ALL
                .iter()
                .map(|&language| (language, Recipe::default()))
                .collect(),
            entry_points: Vec::new(),
            constants: None,
            longest_source: None,
            rewards_speed: false,
            validators: Validators::default(),
            accepted: Vec::new(),
            models: Mutex::default(),
        }
    }

    /// `None` if it can't be built here.
    pub(super) fn build_own(&self, path: &Path, context: Context) -> Result<Option<Program>> {
        let build = |code: Code| build(&code, &self.recipe(&code).ok()?, context).ok();
        let program = Code::read(path, None).ok().and_then(build);
        context.control.check()?;
        Ok(program)
    }

    /// The solution that is named for the test, or else the first of `accepted` that builds, quick languages first.
    fn model(&self, test: &Test, context: Context) -> Result<Program> {
        let is_quick = |path: &&PathBuf| {
            matches!(language_of(path), Ok(Language::C | Language::Cpp | Language::Rust))
        };
        let accepted = sorted_by(self.accepted.iter().collect(), |path| !is_quick(path));
        let mut models = locked(&self.models);
        for path in test.options.model.iter().chain(accepted) {
            if !models.contains_key(path) {
                models.insert(path.clone(), self.build_own(path, context)?);
            }
            if let Some(program) = &models[path] {
                return Ok(program.clone());
            }
        }
        Err(refused!("the package has no accepted solution that builds here"))
    }

    /// The model solution's output, or what a dialogue with it leaves.
    pub(super) fn answer(&self, test: &Test, time: Duration, context: Context) -> Result<Vec<u8>> {
        if !self.checker.needs_answers() {
            return Ok(Vec::new());
        }
        let program = &self.model(test, context)?;
        let model = Submission { program, overrides: Overrides::default(), context };
        let test_run = self.test_run(model, test, Content::Bytes(b""));
        let limits = Limits::TOOL.with_time(time);
        self.checker.answer(TestRun { limits, ..test_run }, "the accepted solution")
    }

    fn test_run<'a>(
        &self,
        submission: Submission<'a>,
        test: &'a Test,
        answer: Content<'a>,
    ) -> TestRun<'a> {
        let (options, input) = (&*test.options, Content::from(&test.input));
        let limits = self.limits(options, submission.program.language, submission.overrides);
        TestRun {
            submission,
            options,
            limits,
            tool_limits: self.checker_limits,
            input,
            answer,
            run: None,
        }
    }

    fn decide(&self, submission: Submission, test: &Test) -> Result<TestResult> {
        let (mut test_run, made) =
            (self.test_run(submission, test, Content::Bytes(b"")), &mut Vec::new());
        test_run.answer = match &test.answer {
            Some(path) => Content::File(path),
            None => {
                *made = self.answer(test, 4 * test_run.limits.time, submission.context)?;
                Content::Bytes(made)
            }
        };
        let mut result = self.checker.decide(test_run)?;
        if result.verdict != Verdict::Ok {
            result.input = test.input.text()?.into_owned();
        }
        let [limit, used] = [test_run.limits.time, result.time].map(|time| time.as_millis() as f64);
        let points = result.points.unwrap_or(test.options.points);
        if self.rewards_speed && used > limit / 2.0 && points > 0.0 {
            result.points = Some(1.0 + ((points - 1.0) * ((limit - used) / (limit / 2.0))).trunc());
        }
        Ok(result)
    }

    /// If the model fails an input too, the fault may be the input's or the checker's.
    fn model_passes(&self, test: &Test, submission: Submission) -> Result<bool> {
        let model = Submission { program: &self.model(test, submission.context)?, ..submission };
        Ok(self.decide(model, test)?.verdict == Verdict::Ok)
    }

    /// Fails if the package can't be trusted to judge smaller inputs in place of this test's.
    fn check_shrinkable(&self, submission: Submission, test: &Test, input: &str) -> Result<()> {
        let complaint =
            |input: &str| self.validators.complaint(input, &test.options, submission.context);
        if self.validators.programs(submission.context)?.is_empty() {
            let remark = self.validators.remark(submission.context)?;
            Err(refused!("{}", remark.as_deref().unwrap_or("there is no input validator")))
        } else if complaint("\u{1}no input of any task\n")?.is_none() {
            Err(refused!("the package's input validator accepts anything"))
        } else if complaint(input)?.is_some() {
            Err(refused!("the package's input validator rejects it"))
        } else if !self.model_passes(test, submission)? {
            Err(refused!("the package's accepted solution fails it too"))
        } else {
            Ok(())
        }
    }
}

impl Rules for Package {
    fn recipe(&self, Code { path, language, sources, .. }: &Code) -> Result<Recipe> {
        let Some((_, template)) = self.templates.iter().find(|it| it.0 == *language) else {
            return Err(refused!("the package allows no solutions in {}", language.name()));
        };
        if let (Some(most), [source]) = (self.longest_source, &sources[..])
            && !path.is_dir()
            && source.bytes.len() as u64 > most
        {
            return Err(refused!("the package allows no more than {} KiB of code", most >> 10));
        }
        let path = path.canonicalize().unwrap_or_default();
        let listed = self.entry_points.iter().find(|listed| listed.0 == path && path.is_dir());
        let constants = self.constants.iter().find(|own| path.starts_with(&own.0));
        let constants = constants.map(|own| own.1.clone()).unwrap_or_default();
        let entry = template.entry.clone().or(listed.map(|(_, entry)| entry.clone()));
        Ok(Recipe { entry, constants, ..template.clone() })
    }

    fn limits(&self, options: &TestOptions, language: Language, overrides: Overrides) -> Limits {
        let applying =
            options.limits.iter().filter(|(own, _)| own.is_none_or(|own| own == language));
        let limits =
            overrides.over(applying.fold(self.limits, |limits, (_, other)| other.over(limits)));
        let mut allowed = limits.with_allowance(language);
        let prefers_pypy = self.templates.iter().any(|own| own.0 == language && own.1.prefers_pypy);
        allowed.memory_bytes += if prefers_pypy && pypy().is_some() { PYPY_BYTES } else { 0 };
        if self.allows_more_time { allowed } else { allowed.with_time(limits.time) }
    }

    fn validate(&self, input: &str, like: &Test, context: Context) -> Result<String> {
        let input: String = input.lines().map(|line| format!("{line}\n")).collect();
        match self.validators.complaint(&input, &like.options, context)? {
            None => Ok(input),
            Some(said) => Err(refused!("the package's input validator rejects it, and {said}")),
        }
    }

    fn run_test(&self, submission: Submission, test: &Test) -> Result<TestResult> {
        self.decide(submission, test)
            .map_err(|error| error.about(format_args!("on test {}", harmless(&test.name))))
    }

    fn shrink(&self, submission: Submission, test: &Test, failure: &TestResult) -> Result<Shrunk> {
        let control = submission.context.control;
        if let Err(reason) = self.check_shrinkable(submission, test, &failure.input) {
            control.check()?;
            return Ok(Shrunk::Impossible(reason.to_string()));
        }
        let failing = |input: &str| -> Result<Option<TestResult>> {
            let candidate = test.with_input(input);
            if self.validators.complaint(input, &test.options, submission.context)?.is_some() {
                return Ok(None);
            }
            let result = self.decide(submission, &candidate)?;
            let is_compared = matches!(self.checker, Checker::Comparison);
            let is_wanted = result.verdict == failure.verdict
                && (is_compared || self.model_passes(&candidate, submission)?);
            Ok(is_wanted.then_some(result))
        };
        let timed = submission.timed().context;
        // A program of the package that fails on a candidate only rules that out.
        let is_wanted = |input: &str| timed.check().map(|()| matches!(failing(input), Ok(Some(_))));
        let (smallest, end) =
            shrink_text(&failure.input, control.threads(), &is_wanted, &mut |_| {});
        let smaller = (smallest != failure.input).then(|| failing(&smallest).ok()?).flatten();
        control.check()?;
        let remark = self.validators.remark(submission.context)?.filter(|_| smaller.is_some());
        Ok(Shrunk::Searched { smaller, cut_short: end.is_err(), remark })
    }
}
