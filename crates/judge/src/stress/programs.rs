//! Builds the programs of a setup, side by side.

use gridproof_formats::wording::printable;

use crate::error::{JudgeError, Result};
use crate::exec::{Context, NamedFiles, Program};
use crate::grading::checker::{Checker, Testlib};
use crate::grading::hints;
use crate::languages::{Code, Recipe, build, build_as_tool};
use crate::parallel;
use crate::stress::hooks::{build_hooked, starting_quickly};
use crate::stress::setup::Setup;

pub(super) struct Programs {
    pub(super) solution: Program,
    /// What the solution was built from.
    pub(super) code: Code,
    pub(super) recipe: Recipe,
    pub(super) generator: Program,
    /// An error says why there is none.
    pub(super) hooked: Result<Program, String>,
    pub(super) reference: Option<Program>,
    pub(super) reference_opens_files: bool,
    pub(super) validator: Option<Program>,
    pub(super) judge: Checker,
}

impl Programs {
    /// Only the solution's compile error is a [`JudgeError::Compile`].
    pub(super) fn build(setup: &Setup, context: Context) -> Result<Self> {
        let blame_solution = |error: JudgeError| error.about(printable(setup.solution));
        let code = Code::read(setup.solution, None).map_err(blame_solution)?;
        let mut tools = Vec::new();
        for (role, path) in setup.tools() {
            let blame = |error: JudgeError| {
                error.about(format_args!(
                    "{}: the {role}",
                    printable(path.unwrap_or(setup.solution))
                ))
            };
            tools.push(path.map(|path| Code::read(path, None)).transpose().map_err(blame)?);
        }
        let usual = Recipe { starts_often: true, ..Recipe::default() };
        let mut recipe = setup.running.over(usual.clone());
        // No judge insists on the files here, so each program may use them or the standard streams.
        recipe.named_files.is_optional = true;
        let files = &recipe.named_files;
        let generators_files =
            NamedFiles { input: None, output: files.input.clone(), is_optional: true };

        let tool = |index: usize, code: &Code| {
            let role = setup.tools()[index].0;
            let named_files = match role {
                "generator" => generators_files.clone(),
                "reference" => files.clone(),
                _ => NamedFiles::default(),
            };
            let built =
                build_as_tool(role, code, &Recipe { named_files, ..usual.clone() }, context);
            built.map(starting_quickly).map_err(|error| error.about(printable(&code.path)))
        };
        let hooked = std::sync::OnceLock::new();
        let built =
            parallel::map(tools.len() + 2, &|index| match (index.checked_sub(2), &tools[0]) {
                (Some(index), _) => tools[index].as_ref().map(|code| tool(index, code)).transpose(),
                (None, Some(generator)) if index == 0 => {
                    let with_files = |it| Program { named_files: generators_files.clone(), ..it };
                    hooked.get_or_init(|| build_hooked(generator, context).map(with_files));
                    Ok(None)
                }
                (None, _) => build(&code, &recipe, context).map(Some).map_err(blame_solution),
            });
        let mut built = built.into_iter().skip(1).collect::<Vec<_>>();
        // A tool's fault is named before the solution's.
        built.rotate_left(1);
        let built: Result<[_; 6], _> = built.into_iter().collect::<Result<Vec<_>>>()?.try_into();
        let (
            Ok([Some(generator), reference, validator, checker, interactor, Some(solution)]),
            Some(hooked),
        ) = (built, hooked.into_inner())
        else {
            unreachable!("a generator and a solution are always given")
        };
        let judge = match (checker, interactor) {
            (None, None) => Checker::Comparison,
            (checker, interactor) => {
                let answer_is_output = reference.is_some();
                Checker::Testlib(Testlib {
                    checker,
                    interactor,
                    answer_is_output,
                    ..Testlib::default()
                })
            }
        };
        let reference_opens_files =
            tools[1].as_ref().and_then(|code| hints::on_files(code, false)).is_some();
        Ok(Self {
            solution,
            code,
            recipe,
            generator,
            hooked,
            reference,
            reference_opens_files,
            validator,
            judge,
        })
    }
}
