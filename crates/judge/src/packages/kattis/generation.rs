//! Finds a Kattis package's tests, having them generated if they aren't all there.

use std::path::{Path, PathBuf};

use gridproof_formats::wording::counted;

use crate::error::Result;
use crate::exec::context::Context;
use crate::files::files_under;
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
    match TestPlan::read(generators.root, generators.constants) {
        Ok(plan) if plan.is_met_by(&folder) => {}
        Ok(plan) => {
            let made;
            (folder, made) =
                generators.complete(&plan, context).map_err(|error| error.about(PLAN_FILE))?;
            if made > 0 {
                notices
                    .push(format!("{PLAN_FILE} has generated {}", counted(made, "test", "tests")));
            }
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
        let made = counted(secret_tests(&folder)?, "test", "tests");
        notices.push(format!("data/{name} has generated {made}"));
    }
    if secret_tests(&folder)? == 0 && count_tests(&folder.join("sample"))? > 0 {
        notices.push("data/secret has no tests, so only the examples are judged".to_owned());
    }
    Ok(folder)
}

fn count_tests(folder: &Path) -> Result<u64> {
    let is_input = |path: &&PathBuf| path.extension().is_some_and(|extension| extension == "in");
    Ok(files_under(folder)?.iter().filter(is_input).count() as u64)
}
