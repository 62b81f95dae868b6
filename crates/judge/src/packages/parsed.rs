//! A package as its format's reader gives it, and the answers and time limit that it may still need.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::time::Duration;

use gridproof_formats::wording::{counted, harmless};

use crate::error::{Result, refused};
use crate::exec::{Context, Limits, Overrides};
use crate::files::name_of;
use crate::grading::problem::{Group, Input, Part, Problem, Rules, Submission, Test};
use crate::packages::rules::Package;
use crate::parallel;
use crate::sorting::sorted_by;
use crate::verdict::Verdict;

/// For a package that has neither a time limit nor a solution to time.
const FALLBACK_TIME: Duration = Duration::from_secs(10);

/// An accepted solution that has run for so long has had the largest tests, and is spared the rest.
const TIMING_BUDGET: Duration = Duration::from_secs(20);

pub(super) struct ParsedPackage {
    pub(super) package: Package,
    pub(super) tests: Group,
    /// How to derive the time limit, if the package gives none.
    pub(super) time_rule: Option<TimeRule>,
    pub(super) notices: Vec<String>,
}

/// The limit is the slowest accepted run times `multiplier`, rounded up to a multiple of `resolution` seconds.
pub(super) struct TimeRule {
    pub(super) multiplier: f64,
    pub(super) resolution: f64,
}

impl ParsedPackage {
    pub(super) fn complete(mut self, overrides: Overrides, context: Context) -> Result<Problem> {
        if self.tests.all_tests().is_empty() {
            return Err(refused!("found no tests in the package"));
        }
        let made = make_answers(&self.package, &mut self.tests, context)?;
        if made > 0 && self.package.checker.is_batch() {
            let made = counted(made, "test", "tests");
            self.notices.push(format!("the accepted solution has answered {made}"));
        }
        if let (Some(TimeRule { multiplier, resolution }), None) = (&self.time_rule, overrides.time)
        {
            let (time, reason) = match self.slowest_accepted(context)? {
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

    /// The longest run of any accepted solution on any test, and that solution's name.
    fn slowest_accepted(&self, context: Context) -> Result<Option<(Duration, String)>> {
        let (package, mut tests) = (&self.package, self.tests.all_tests());
        // Groups share tests by linking to them.
        let mut seen = HashSet::new();
        let file = |test: &Test| match &test.input {
            Input::File(path) => path.canonicalize().ok(),
            Input::Text(_) => None,
        };
        let size = |test: &Test| Some(file(test)?.metadata().ok()?.len());
        tests.retain(|test| file(test).is_none_or(|file| seen.insert(file)));
        let tests = sorted_by(tests, |test| Reverse(size(test)));
        let overrides = Overrides { time: Some(Limits::TOOL.time), memory_bytes: None };
        let longest_run = |index: usize| -> Result<_> {
            let path = &package.accepted[index];
            let Some(program) = package.build_accepted(path, context)? else { return Ok(None) };
            let (mut longest, mut total) = (Duration::ZERO, Duration::ZERO);
            for test in &tests {
                let result =
                    package.run_test(Submission { program: &program, overrides, context }, test)?;
                if result.verdict != Verdict::Ok {
                    return Ok(None);
                }
                (longest, total) = (longest.max(result.time), total + result.time);
                if total > TIMING_BUDGET {
                    break;
                }
            }
            Ok(Some((longest, harmless(&name_of(path)))))
        };
        let runs = parallel::map(package.accepted.len(), &longest_run);
        runs.into_iter().try_fold(None, |longest, run| Ok(run?.max(longest)))
    }
}

/// Has the model solution answer the tests that have no answer, and returns how many there were.
fn make_answers(package: &Package, group: &mut Group, context: Context) -> Result<u64> {
    let mut made = 0;
    for part in &mut group.parts {
        match part {
            Part::Group(group) => made += make_answers(package, group, context)?,
            Part::Test(test) if test.answer.is_none() => {
                let answer = package.answer(test, Limits::TOOL.time, context);
                let answer = answer.map_err(|error| {
                    error.about(format_args!("test {} has no answer", harmless(&test.name)))
                })?;
                let path = context.scratch()?.keep().join("answer");
                fs::write(&path, answer)?;
                (test.answer, made) = (Some(path), made + 1);
            }
            Part::Test(_) => {}
        }
    }
    Ok(made)
}
