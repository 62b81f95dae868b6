//! A package as its format's reader gives it, and the checker, answers and time limit that it may still need.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use gridproof_formats::wording::{counted, harmless, printable};

use crate::error::{Result, refused};
use crate::exec::{Context, Limits, Overrides};
use crate::files::name_of;
use crate::grading::checker::{Checker, Testlib};
use crate::grading::impostors::{ACCEPTS_NONSENSE, accepts_anything};
use crate::grading::problem::{Group, Input, Problem, Rules, Submission, Test};
use crate::grading::running::Running;
use crate::languages::{Recipe, build_tool};
use crate::packages::inputs::check_readable;
use crate::packages::rules::Package;
use crate::parallel;
use crate::sorting::sorted_by;
use crate::verdict::Verdict;

/// For a package that has neither a time limit nor a solution to time.
const FALLBACK_TIME: Duration = Duration::from_secs(10);

/// A solution that has run for so long has had the largest tests, and is spared the rest.
const TIMING_BUDGET: Duration = Duration::from_secs(20);

pub(super) struct ParsedPackage {
    pub(super) root: PathBuf,
    pub(super) package: Package,
    pub(super) tests: Group,
    /// How to derive the time limit, if the package gives none.
    pub(super) time_rule: Option<TimeRule>,
    pub(super) notices: Vec<String>,
}

/// The limit is the slowest timed run times `multiplier`, rounded up to a multiple of `resolution` seconds.
pub(super) struct TimeRule {
    pub(super) multiplier: f64,
    pub(super) resolution: f64,
    /// Solutions, each with the names of the tests that it must be quick enough for.
    pub(super) timed: Vec<(PathBuf, HashSet<String>)>,
}

impl ParsedPackage {
    pub(super) fn complete(mut self, running: &Running, context: Context) -> Result<Problem> {
        if self.tests.all_tests().is_empty() {
            return Err(refused!("found no tests in the package"));
        }
        for test in self.tests.all_tests() {
            let input = if let Input::File(path) = &test.input { Some(path) } else { None };
            input
                .into_iter()
                .chain(&test.answer)
                .try_for_each(|path| check_readable(&self.root, path))?;
        }
        self.follow_user(running, context)?;
        self.make_answers(context)?;
        if let Some(path) = &running.checker {
            self.try_checker(context).map_err(|error| error.about(printable(path)))?;
        }
        if let (Some(rule), None) = (&self.time_rule, running.overrides.time) {
            let TimeRule { multiplier, resolution, .. } = rule;
            let (time, reason) = match self.slowest_run(rule, context)? {
                Some((slowest, name)) => {
                    let slowest = slowest.as_secs_f64();
                    let seconds = (slowest * multiplier / resolution).ceil().max(1.0) * resolution;
                    let reason = format!("{multiplier} × the {slowest:.2} s of {name}, rounded up");
                    (Duration::from_secs_f64(seconds.min(1e9)), reason)
                }
                None => (FALLBACK_TIME, "no accepted solution runs here".to_owned()),
            };
            self.package.limits.time = time;
            self.notices.push(format!("the package has no time limit, so it is {} s ({reason}); --time-limit sets another", time.as_secs_f64()));
        }
        Ok(Problem { tests: self.tests, rules: Box::new(self.package), notices: self.notices })
    }

    fn follow_user(&mut self, running: &Running, context: Context) -> Result<()> {
        let checker = &mut self.package.checker;
        if !checker.is_batch() && (running.checker.is_some() || running.files.is_some()) {
            return Err(refused!("its tests are dialogues, so drop --checker and --files"));
        } else if let Some(path) = &running.checker {
            let own = build_tool("checker", path, &Recipe::default(), context);
            let own = own.map_err(|error| error.about(printable(path)))?;
            *checker = Checker::Testlib(Testlib { checker: Some(own), ..Testlib::default() });
        }
        let Some(tolerance) = running.tolerance else { return Ok(()) };
        if !matches!(checker, Checker::Comparison) {
            return Err(refused!("it has a checker of its own, so drop --tolerance"));
        }
        for test in self.tests.all_tests_mut() {
            let options = Arc::make_mut(&mut test.options);
            options.comparison = options.comparison.within(tolerance);
        }
        Ok(())
    }

    /// One that was written for another judge may print its verdict, and so pass every solution here.
    fn try_checker(&self, context: Context) -> Result<()> {
        let (tests, overrides) = (self.tests.all_tests(), Overrides::default());
        let is_lax = accepts_anything(tests.into_iter().map(Ok), context, |program, test| {
            self.package.run_test(Submission { program, overrides, context }, test)
        })?;
        if is_lax { Err(refused!("{ACCEPTS_NONSENSE}")) } else { Ok(()) }
    }

    /// Has the model solution answer the tests that have no answer.
    fn make_answers(&mut self, context: Context) -> Result<()> {
        let (package, mut tests) = (&self.package, self.tests.all_tests_mut());
        tests.retain(|test| test.answer.is_none());
        let folder = context.scratch()?.keep();
        parallel::first_success(tests.len(), &|index| -> Result<Option<()>> {
            let answer =
                package.answer(tests[index], Limits::TOOL.time, context).map_err(|error| {
                    error.about(format_args!("test {} has no answer", harmless(&tests[index].name)))
                })?;
            Ok(fs::write(folder.join(index.to_string()), answer).map(|()| None)?)
        })?;
        if !tests.is_empty() && package.checker.needs_answers() {
            let made = counted(tests.len() as u64, "test", "tests");
            self.notices.push(format!("the accepted solution has answered {made}"));
        }
        for (index, test) in tests.into_iter().enumerate() {
            test.answer = Some(folder.join(index.to_string()));
        }
        Ok(())
    }

    /// The longest run of any timed solution, and that solution's name.
    fn slowest_run(&self, rule: &TimeRule, context: Context) -> Result<Option<(Duration, String)>> {
        let file = |test: &Test| match &test.input {
            Input::File(path) => path.canonicalize().ok(),
            Input::Text(_) => None,
        };
        let size = |test: &Test| Some(file(test)?.metadata().ok()?.len());
        let (package, tests) =
            (&self.package, sorted_by(self.tests.all_tests(), |test| Reverse(size(test))));
        let overrides = Overrides { time: Some(Limits::TOOL.time), memory_bytes: None };
        let longest_run = |index: usize| -> Result<_> {
            let (path, names) = &rule.timed[index];
            let Some(program) = package.build_own(path, context)? else { return Ok(None) };
            let (mut longest, mut total, mut seen) =
                (Duration::ZERO, Duration::ZERO, HashSet::new());
            // Groups share tests by linking to them.
            for test in
                tests.iter().filter(|test| names.contains(&test.name) && seen.insert(file(test)))
            {
                let result =
                    package.run_test(Submission { program: &program, overrides, context }, test)?;
                // One that fails here for want of something says nothing of the task.
                let should_pass = package.accepted.contains(path);
                if result.verdict == Verdict::TimeLimit
                    || should_pass && result.verdict != Verdict::Ok
                {
                    return Ok(None);
                }
                (longest, total) = (longest.max(result.time), total + result.time + result.idle);
                if total > TIMING_BUDGET {
                    break;
                }
            }
            Ok(Some((longest, harmless(&name_of(path)))))
        };
        let runs = parallel::map(rule.timed.len(), &longest_run);
        runs.into_iter().try_fold(None, |longest, run| Ok(run?.max(longest)))
    }
}
