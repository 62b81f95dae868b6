//! Finds the line that a program crashed on.

use std::fs;

use crate::error::JudgeError;
use crate::exec::context::Workplace;
use crate::exec::program::Program;
use crate::exec::verdict::Verdict;
use crate::files::{entries, name_of};
use crate::grading::test_result::Trial;
use crate::language::Language;
use crate::languages::build::{Built, build};
use crate::languages::c_family::TRACE_FILE;
use crate::languages::recipe::Recipe;

/// `FILE:LINE`, from the program's last words, or else from a second build that `rerun` is given.
pub(crate) fn locate(
    recipe: &Recipe,
    program: &Program,
    trial: &Trial,
    place: Workplace,
    rerun: &dyn Fn(&Program) -> Result<Trial, JudgeError>,
) -> Result<Option<String>, JudgeError> {
    if trial.verdict != Verdict::RuntimeError {
        return Ok(None);
    }
    let said = innermost_place(program, &trial.stderr);
    match program.language {
        Language::C | Language::Cpp if trial.was_signalled => {}
        Language::Rust | Language::Pascal if said.is_none() => {}
        _ => return Ok(said),
    }
    let Built::Program(traced) = build(&Recipe { is_traced: true, ..recipe.clone() }, place)?
    else {
        return Ok(said);
    };
    let stderr = rerun(&traced)?.stderr;
    let trace = entries(traced.folder.path())
        .into_iter()
        .find(|path| name_of(path).starts_with(TRACE_FILE));
    let trace = trace.and_then(|path| fs::read_to_string(path).ok());
    Ok(innermost_place(&traced, &trace.map_or(stderr, |trace| traced.in_authors_terms(&trace)))
        .or(said))
}

fn innermost_place(program: &Program, message: &str) -> Option<String> {
    let place_in = |line: &str| {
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
    let mut places = message.lines().filter_map(place_in);
    if program.language == Language::Python { places.next_back() } else { places.next() }
}
