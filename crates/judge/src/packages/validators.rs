//! A package's input validators, built when they are first needed.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::error::Result;
use crate::exec::{Context, Limits, Program, Stdin};
use crate::files::{extension_of, name_of, stem_of};
use crate::grading::problem::TestOptions;
use crate::languages::{Code, Recipe, build, installed};

/// How a validator says that an input is valid.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Protocol {
    /// It exits with 0.
    #[default]
    Testlib,
    /// It exits with 42.
    Kattis,
    /// It prints `OK`, and exits with 0.
    Sinol,
}

#[derive(Default)]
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
            let program = match is_checktestdata(path) {
                true => self.interpreted(path, context),
                false => {
                    Code::read(path, None).and_then(|code| build(&code, &self.recipe, context))
                }
            };
            Some((path.clone(), program.ok()?))
        };
        let programs = self.programs.get_or_init(|| self.paths.iter().filter_map(built).collect());
        context.control.check()?;
        Ok(programs)
    }

    /// By the program that comes with problemtools and BAPCtools, or by DOMjudge's.
    fn interpreted(&self, path: &Path, context: Context) -> Result<Program> {
        let folder = context.scratch()?;
        let script = folder.path().join(name_of(path));
        fs::write(&script, self.recipe.constants.fill_in_file(&fs::read(path)?))?;
        Ok(installed(&["checktestdata", "pyctd"], folder)?.with_arguments(&[script]))
    }

    /// A note that names those that don't build here, if there are any.
    pub(super) fn remark(&self, context: Context) -> Result<Option<String>> {
        let programs = self.programs(context)?;
        let missing = self.paths.iter().filter(|&path| programs.iter().all(|it| it.0 != *path));
        let names = missing.map(|path| name_of(path)).collect::<Vec<_>>().join(" or ");
        let advice = if names.contains(".ctd") { "; pip install checktestdata" } else { "" };
        let remark = format!("the validator {names} can't be run here{advice}");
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
            let protocol = if is_checktestdata(path) { Protocol::Testlib } else { self.protocol };
            arguments.retain(|_| !is_checktestdata(path));
            let program = program.with_arguments(&arguments);
            let run = program.run(Stdin::Bytes(input.as_bytes()), Limits::TOOL, context)?;
            let is_valid = match protocol {
                Protocol::Testlib => run.exit_code() == Some(0),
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

fn is_checktestdata(path: &Path) -> bool {
    extension_of(path) == "ctd"
}
