//! Finds the line that a program crashed on.

use std::fs;

use crate::error::{JudgeError, Result};
use crate::exec::{Context, Program};
use crate::files::{entries, is_plain_file, name_of};
use crate::grading::test_result::TestResult;
use crate::language::Language;
use crate::languages::{Checks, Code, Recipe, TRACE_FILE, build};
use crate::verdict::Verdict;

/// `FILE:LINE`, from the program's standard error. Where that doesn't say, the code is built again for
/// tracing, and `rerun` runs it on the failing input.
pub(crate) fn locate(
    code: &Code,
    recipe: &Recipe,
    program: &Program,
    result: &TestResult,
    context: Context,
    rerun: &dyn Fn(&Program) -> Result<TestResult>,
) -> Result<Option<String>> {
    if result.verdict != Verdict::RuntimeError {
        return Ok(None);
    }
    let said = innermost_location(program, &result.stderr);
    match program.language {
        Language::C | Language::Cpp if result.was_signalled && recipe.checks == Checks::None => {}
        Language::Rust | Language::Pascal if said.is_none() => {}
        _ => return Ok(said),
    }
    let traced = match build(code, &Recipe { checks: Checks::Tracing, ..recipe.clone() }, context) {
        Err(JudgeError::Compile(_)) => return Ok(said),
        traced => traced?,
    };
    let stderr = rerun(&traced.clone().writing(traced.folder.path()))?.stderr;
    let mut files = entries(traced.folder.path()).into_iter();
    let trace = files.find(|path| name_of(path).starts_with(TRACE_FILE) && is_plain_file(path));
    let trace = trace.and_then(|path| fs::read_to_string(path).ok());
    let trace = trace.map_or(stderr, |trace| traced.with_original_names(&trace));
    Ok(innermost_location(&traced, &trace).or(said))
}

fn innermost_location(program: &Program, message: &str) -> Option<String> {
    let location_in = |line: &str| {
        program.sources.iter().find_map(|name| {
            let (before, after) = line.split_once(name.as_str())?;
            let number = match program.language {
                Language::Python => after.strip_prefix("\", line ")?,
                Language::Pascal => before.rsplit_once("line ")?.1,
                _ => after.strip_prefix(':')?,
            };
            let digits = number.split(|c: char| !c.is_ascii_digit()).next()?;
            let is_whole_name = !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
            (is_whole_name && !digits.is_empty()).then(|| format!("{name}:{digits}"))
        })
    };
    let mut places = message.lines().filter_map(location_in);
    if program.language == Language::Python { places.next_back() } else { places.next() }
}
