//! A package as its format's reader gives it, and the answers and time limit that it may still need.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::time::Duration;

use gridproof_formats::wording::{counted, harmless};
use rayon::prelude::*;

use crate::error::{Result, refused};
use crate::exec::context::Context;
use crate::exec::limits::{Limits, Overrides};
use crate::files::name_of;
use crate::grading::problem::{Group, Input, Part, Problem, Rules, Submission};
use crate::packages::rules::Package;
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
            self.notices.push(format!(
                "the accepted solution has answered {}",
                counted(made, "test", "tests")
            ));
        }
        if let Some(rule) = self.time_rule.take().filter(|_| overrides.time.is_none()) {
            let (time, reason) = match self.slowest_accepted(context)? {
                Some((slowest, name)) => {
                    let steps =
                        (slowest.as_secs_f64() * rule.multiplier / rule.resolution).ceil().max(1.0);
                    let reason = format!(
                        "{} × the {:.2} s of {name}, rounded up",
                        rule.multiplier,
                        slowest.as_secs_f64()
                    );
                    (Duration::from_secs_f64((steps * rule.resolution).min(1e9)), reason)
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
        tests.retain(|test| match &test.input {
            Input::File(path) => seen.insert(path.canonicalize().unwrap_or(path.clone())),
            Input::Text(_) => true,
        });
        tests.sort_by_cached_key(|test| match &test.input {
            Input::File(path) => Reverse(path.metadata().map_or(0, |file| file.len())),
            Input::Text(text) => Reverse(text.len() as u64),
        });
        let overrides = Overrides { time: Some(Limits::TOOL.time), memory_bytes: None };
        let longest_run = |path| -> Result<Option<(Duration, String)>> {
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
        let runs: Result<Vec<_>, _> =
            package.accepted.par_iter().map(|path| longest_run(path)).collect();
        Ok(runs?.into_iter().flatten().max())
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
