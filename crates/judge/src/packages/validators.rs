//! A package's input validators, built when they are first needed.

use std::sync::OnceLock;

use crate::error::JudgeError;
use crate::exec::context::Context;
use crate::exec::limits::Limits;
use crate::exec::program::{Program, RunOptions, Stdin};
use crate::files::{name_of, stem_of};
use crate::grading::problem::TestOptions;
use crate::languages::build::{Built, build};
use crate::languages::recipe::Recipe;

pub(super) struct Validators {
    recipes: Vec<Recipe>,
    /// The exit code for a valid input.
    approval: i32,
    /// Those that build here, each with its index among the recipes.
    programs: OnceLock<Vec<(usize, Program)>>,
}

impl Validators {
    pub(super) fn new(recipes: Vec<Recipe>, approval: i32) -> Self {
        Self { recipes, approval, programs: OnceLock::new() }
    }

    pub(super) fn programs(&self, context: Context) -> Result<&[(usize, Program)], JudgeError> {
        let built = |(index, recipe)| match build(recipe, context) {
            Ok(Built::Program(program)) => Some((index, program)),
            _ => None,
        };
        let programs = self
            .programs
            .get_or_init(|| self.recipes.iter().enumerate().filter_map(built).collect());
        context.control.check()?;
        Ok(programs)
    }

    /// Names those that can't be asked.
    pub(super) fn remark(&self, context: Context) -> Result<Option<String>, JudgeError> {
        let programs = self.programs(context)?;
        let missing = (0..self.recipes.len())
            .filter(|&index| programs.iter().all(|program| program.0 != index));
        let names: Vec<_> = missing.map(|index| name_of(&self.recipes[index].path)).collect();
        Ok((!names.is_empty()).then(|| {
            format!(
                "the smaller input was not shown to {}, which can't be built here",
                names.join(" or ")
            )
        }))
    }

    /// `None` if all accept the input.
    pub(super) fn complaint(
        &self,
        input: &str,
        options: &TestOptions,
        context: Context,
    ) -> Result<Option<String>, JudgeError> {
        for (index, program) in self.programs(context)? {
            let path = &self.recipes[*index].path;
            let is_meant = |name: &String| [name_of(path), stem_of(path)].contains(name);
            let own = options
                .validator_arguments
                .iter()
                .filter(|(name, _)| name.as_ref().is_none_or(is_meant));
            let arguments = own
                .flat_map(|(_, words)| words)
                .chain(options.solution_arguments.iter().filter(|_| self.approval != 0));
            let run_options = RunOptions {
                arguments: arguments.map(Into::into).collect(),
                ..RunOptions::new(Stdin::Bytes(input.as_bytes()), Limits::TOOL)
            };
            let run = program.run(run_options, context)?;
            // A Sinol validator must also say so.
            if run.exit_code() != Some(self.approval)
                || self.approval == 0 && !run.output.starts_with(b"OK")
            {
                return Ok(Some(run.complaint()));
            }
        }
        Ok(None)
    }
}
