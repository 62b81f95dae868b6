//! Finds the line that a program crashed on.

use std::fs;

use crate::error::JudgeError;
use crate::exec::context::Context;
use crate::exec::program::Program;
use crate::exec::verdict::Verdict;
use crate::files::{entries, name_of};
use crate::grading::test_result::TestResult;
use crate::language::Language;
use crate::languages::build::{Built, build};
use crate::languages::c_family::TRACE_FILE;
use crate::languages::recipe::Recipe;

/// `FILE:LINE`, from the program's last words, or else from a second build that `rerun` is given.
pub(crate) fn locate(
    recipe: &Recipe,
    program: &Program,
    result: &TestResult,
    context: Context,
    rerun: &dyn Fn(&Program) -> Result<TestResult, JudgeError>,
) -> Result<Option<String>, JudgeError> {
    if result.verdict != Verdict::RuntimeError {
        return Ok(None);
    }
    let said = innermost_location(program, &result.stderr);
    match program.language {
        Language::C | Language::Cpp if result.was_signalled => {}
        Language::Rust | Language::Pascal if said.is_none() => {}
        _ => return Ok(said),
    }
    let Built::Program(traced) = build(&Recipe { is_traced: true, ..recipe.clone() }, context)?
    else {
        return Ok(said);
    };
    let stderr = rerun(&traced)?.stderr;
    let trace = entries(traced.folder.path())
        .into_iter()
        .find(|path| name_of(path).starts_with(TRACE_FILE));
    let trace = trace.and_then(|path| fs::read_to_string(path).ok());
    Ok(innermost_location(
        &traced,
        &trace.map_or(stderr, |trace| traced.with_original_names(&trace)),
    )
    .or(said))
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
