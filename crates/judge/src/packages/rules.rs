//! How a package's solutions are built, run and shrunk: its implementation of `Rules`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use gridproof_formats::wording::harmless;

use crate::error::{Result, refused};
use crate::exec::{Context, Limits, Overrides, Program};
use crate::grading::problem::{Input, Rules, Shrunk, Submission, Test, TestOptions};
use crate::grading::test_result::TestResult;
use crate::language::Language;
use crate::languages::{Code, Recipe, build, language_of};
use crate::packages::checker::{Checker, TestRun};
use crate::packages::validators::Validators;
use crate::shrinking::shrink_text;
use crate::sorting::sorted_by;
use crate::verdict::Verdict;

pub(super) struct Package {
    pub(super) limits: Limits,
    pub(super) checker: Checker,
    /// The languages that it allows, each with what it adds to a solution.
    pub(super) templates: Vec<(Language, Recipe)>,
    /// The folders of example submissions for which `submissions.yaml` names an entry point.
    pub(super) entry_points: Vec<(PathBuf, String)>,
    pub(super) longest_source: Option<u64>,
    /// As in the Polish olympiad, a test's points fall to 1% over the second half of the time limit.
    pub(super) rewards_speed: bool,
    pub(super) validators: Validators,
    pub(super) accepted: Vec<PathBuf>,
    /// The model solution: the first of `accepted` that builds, quick languages first.
    pub(super) model: OnceLock<Option<Program>>,
}

impl Package {
    /// `None` if it can't be built here.
    pub(super) fn build_accepted(&self, path: &Path, context: Context) -> Result<Option<Program>> {
        let build = |code: Code| build(&code, &self.recipe(&code).ok()?, context).ok();
        let program = Code::read(path, None).ok().and_then(build);
        context.control.check()?;
        Ok(program)
    }

    fn model(&self, context: Context) -> Result<&Program> {
        let model = self.model.get_or_init(|| {
            let paths = sorted_by(self.accepted.clone(), |path| {
                !matches!(language_of(path), Ok(Language::C | Language::Cpp | Language::Rust))
            });
            paths.into_iter().find_map(|path| self.build_accepted(&path, context).ok()?)
        });
        context.control.check()?;
        model.as_ref().ok_or(refused!("the package has no accepted solution that builds here"))
    }

    /// The model solution's output; empty for an interactive or multi-pass problem.
    pub(super) fn answer(&self, test: &Test, time: Duration, context: Context) -> Result<Vec<u8>> {
        if !self.checker.is_batch() {
            return Ok(Vec::new());
        }
        let model =
            Submission { program: self.model(context)?, overrides: Overrides::default(), context };
        let run = model.run(&test.options, test.input.stdin(), Limits::TOOL.with_time(time))?;
        run.into_output("the accepted solution")
    }

    fn decide(&self, submission: Submission, test: &Test) -> Result<TestResult> {
        let (options, folder) = (&*test.options, submission.context.scratch()?);
        let limits = self.limits(options, submission.program.language, submission.overrides);
        let scratch = folder.path();
        let written = |name: &str, bytes: &[u8]| {
            let path = scratch.join(name);
            fs::write(&path, bytes).map(|()| path)
        };
        let input = &match &test.input {
            Input::File(path) => path.clone(),
            Input::Text(text) => written("test.in", text.as_bytes())?,
        };
        let answer = &match &test.answer {
            Some(path) => path.clone(),
            None => written("test.ans", &self.answer(test, 4 * limits.time, submission.context)?)?,
        };
        let test_run = TestRun { submission, options, limits, input, answer, scratch };
        let mut result = self.checker.decide(test_run)?;
        if result.verdict != Verdict::Ok {
            result.input = test.input.text()?.into_owned();
        }
        let time_left = 2.0 * (1.0 - result.time.div_duration_f64(limits.time));
        let (points, percent) = (result.points.unwrap_or(options.points), options.points / 100.0);
        if self.rewards_speed && time_left < 1.0 && points > percent {
            result.points = Some(percent * (1.0 + ((points / percent - 1.0) * time_left).floor()));
        }
        Ok(result)
    }

    /// If the model fails an input too, the fault may be the input's or the checker's.
    fn model_passes(&self, test: &Test, submission: Submission) -> Result<bool> {
        let model = Submission { program: self.model(submission.context)?, ..submission };
        Ok(self.decide(model, test)?.verdict == Verdict::Ok)
    }

    /// Fails if the package can't be trusted to judge smaller inputs in place of this test's.
    fn check_shrinkable(&self, submission: Submission, test: &Test, input: &str) -> Result<()> {
        let complaint =
            |input: &str| self.validators.complaint(input, &test.options, submission.context);
        if self.validators.programs(submission.context)?.is_empty() {
            Err(refused!("the package has no input validator that builds here"))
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
        let folder = path.canonicalize().ok().filter(|path| path.is_dir());
        let listed = self.entry_points.iter().find(|(path, _)| Some(path) == folder.as_ref());
        let entry = template.entry.clone().or(listed.map(|(_, entry)| entry.clone()));
        Ok(Recipe { entry, ..template.clone() })
    }

    /// The time is the package's in every language, as on the judge that it was made for.
    fn limits(&self, options: &TestOptions, language: Language, overrides: Overrides) -> Limits {
        let applying =
            options.limits.iter().filter(|(own, _)| own.is_none_or(|own| own == language));
        let limits =
            overrides.over(applying.fold(self.limits, |limits, (_, other)| other.over(limits)));
        limits.with_allowance(language).with_time(limits.time)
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
            let is_compared =
                matches!(self.checker, Checker::KattisComparison | Checker::SinolComparison);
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
