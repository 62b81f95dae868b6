//! A package's input validators, built when they are first needed.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::error::Result;
use crate::exec::{Context, Limits, Program, Stdin};
use crate::files::{name_of, stem_of};
use crate::grading::problem::TestOptions;
use crate::languages::{Code, Recipe, build};

/// How a validator says that an input is valid.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Protocol {
    /// It exits with 42.
    Kattis,
    /// It prints `OK`, and exits with 0.
    Sinol,
}

pub(super) struct Validators {
    paths: Vec<PathBuf>,
    recipe: Recipe,
    protocol: Protocol,
    /// Those that build here, each with its path.
    programs: OnceLock<Vec<(PathBuf, Program)>>,
}

impl Validators {
    pub(super) fn new(paths: Vec<PathBuf>, recipe: Recipe, protocol: Protocol) -> Self {
        Self { paths, recipe, protocol, programs: OnceLock::new() }
    }

    pub(super) fn programs(&self, context: Context) -> Result<&[(PathBuf, Program)]> {
        let built = |path: &PathBuf| {
            Some((path.clone(), build(&Code::read(path, None).ok()?, &self.recipe, context).ok()?))
        };
        let programs = self.programs.get_or_init(|| self.paths.iter().filter_map(built).collect());
        context.control.check()?;
        Ok(programs)
    }

    /// A note that names those that don't build here, if there are any.
    pub(super) fn remark(&self, context: Context) -> Result<Option<String>> {
        let programs = self.programs(context)?;
        let missing = self.paths.iter().filter(|&path| programs.iter().all(|it| it.0 != *path));
        let names = missing.map(|path| name_of(path)).collect::<Vec<_>>().join(" or ");
        let remark =
            format!("the smaller input was not shown to {names}, which can't be built here");
        Ok((!names.is_empty()).then_some(remark))
    }

    /// `None` if all accept the input.
    pub(super) fn complaint(
        &self,
        input: &str,
        test: &TestOptions,
        context: Context,
    ) -> Result<Option<String>> {
        for (path, program) in self.programs(context)? {
            let mut arguments = Vec::new();
            for (name, words) in &test.validator_arguments {
                if name.as_ref().is_none_or(|name| [name_of(path), stem_of(path)].contains(name)) {
                    arguments.extend(words);
                }
            }
            if self.protocol == Protocol::Kattis {
                arguments.extend(&test.solution_arguments);
            }
            let program = program.with_arguments(&arguments);
            let run = program.run(Stdin::Bytes(input.as_bytes()), Limits::TOOL, context)?;
            let is_valid = match self.protocol {
                Protocol::Kattis => run.exit_code() == Some(42),
                Protocol::Sinol => run.exit_code() == Some(0) && run.output.starts_with(b"OK"),
            };
            if !is_valid {
                return Ok(Some(run.complaint()));
            }
        }
        Ok(None)
    }
}
