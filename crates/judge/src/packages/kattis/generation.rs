//! Finds a Kattis package's tests, having them generated if they aren't all there.

use std::path::{Path, PathBuf};

use gridproof_formats::wording::counted;

use crate::error::Result;
use crate::exec::Context;
use crate::files::{extension_of, files_under};
use crate::packages::kattis::generators::Generators;
use crate::packages::kattis::script;
use crate::packages::kattis::test_plan::{PLAN_FILE, TestPlan};

/// The package's `data/`, or a copy of it with the generated tests.
pub(super) fn data_folder(
    generators: &Generators,
    notices: &mut Vec<String>,
    context: Context,
) -> Result<PathBuf> {
    let mut folder = generators.root.join("data");
    let secret_tests = |folder: &Path| count_tests(&folder.join("secret"));
    let generated =
        |by: &str, made| format!("{by} has generated {}", counted(made, "test", "tests"));
    match TestPlan::read(generators.root, generators.constants) {
        Ok(plan) if plan.is_met_by(&folder) => {}
        Ok(plan) => {
            let made;
            (folder, made) =
                generators.complete(&plan, context).map_err(|error| error.about(PLAN_FILE))?;
            notices.extend((made > 0).then(|| generated(PLAN_FILE, made)));
        }
        // A package that comes with its tests has no need of the file.
        Err(error) if secret_tests(&folder)? > 0 => {
            notices.push(format!("only the tests in data/ are judged: {error}"));
        }
        Err(error) => return Err(error),
    }
    if secret_tests(&folder)? == 0
        && let Some(name) = script::name_in(generators.root)
    {
        folder = script::run_in_copy(generators.root, name, context)?;
        notices.push(generated(&format!("data/{name}"), secret_tests(&folder)?));
    }
    if secret_tests(&folder)? == 0 && count_tests(&folder.join("sample"))? > 0 {
        notices.push("data/secret has no tests, so only the examples are judged".to_owned());
    }
    Ok(folder)
}

fn count_tests(folder: &Path) -> Result<u64> {
    Ok(files_under(folder)?.iter().filter(|path| extension_of(path) == "in").count() as u64)
}
