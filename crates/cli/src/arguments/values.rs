//! Values that more than one command takes.

use std::path::Path;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridproof_core::domino::Way;
use gridproof_formats::draw::Span;
use gridproof_formats::wording::{printable, suggestion};
use gridproof_judge::{Contest, Language, Task};
use gridproof_tasks::TASKS;
use strum::VariantArray;

use crate::process::failure::Failure;

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected seconds from 0 to 1000000000, such as 2 or 0.5")
}

pub(crate) fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    parse_pair(text, &['x', 'X', '×']).ok_or("expected columns and rows, such as 8x6")
}

pub(crate) fn parse_cell(text: &str) -> Result<(usize, usize), &'static str> {
    parse_pair(text, &[','])
        .filter(|&(row, column)| row > 0 && column > 0)
        .ok_or("expected a row and a column from 1, such as 2,5")
}

pub(crate) fn parse_sides(text: &str) -> Result<[u32; 3], &'static str> {
    let sides: Option<Vec<_>> =
        text.split([',', 'x', 'X', '×']).map(|side| side.trim().parse().ok()).collect();
    sides.and_then(|sides| sides.try_into().ok()).ok_or("expected three sides, such as 2,3,4")
}

/// From 0.
pub(crate) fn parse_piece(text: &str) -> Result<(usize, usize, Way), &'static str> {
    let piece = text.rsplit_once(',').and_then(|(cell, name)| {
        let way = Way::VARIANTS.iter().find(|way| way.name().eq_ignore_ascii_case(name.trim()))?;
        parse_cell(cell).ok().map(|(row, column)| (row - 1, column - 1, *way))
    });
    piece.ok_or("expected a row and a column from 1 and a way, such as 2,5,horizontal for a domino or 2,5,below for a lozenge")
}

pub(crate) fn parse_span(text: &str) -> Result<Span, &'static str> {
    let end = |text: &str| text.trim().parse().ok();
    let ends = text.split_once(',').and_then(|(low, high)| Some([end(low)?, end(high)?]));
    ends.ok_or(Span::EXPECTED)?.try_into()
}

fn parse_pair(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(separators)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

/// Takes one of some values by its name, in any letter case.
pub(crate) fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (PossibleValue, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|choice| choice.0.clone())).try_map(move |name| {
        let chosen = choices.iter().find(|choice| choice.0.matches(&name, true));
        chosen.map(|choice| choice.1.clone()).ok_or("no such value")
    })
}

/// Takes a variant by its name, or by one of the `(alias, name)` pairs.
pub(crate) fn named<T>(aliases: &'static [(&str, &str)]) -> impl TypedValueParser<Value = T>
where
    T: strum::VariantArray + Into<&'static str> + Copy + Send + Sync,
{
    one_of(T::VARIANTS.iter().map(|&variant| {
        let name: &str = variant.into();
        let aliases = aliases.iter().filter(|alias| alias.1 == name).map(|alias| alias.0);
        (PossibleValue::new(name).aliases(aliases), variant)
    }))
}

pub(crate) fn name(variant: impl Into<&'static str>) -> &'static str {
    variant.into()
}

pub(crate) fn task_parser() -> impl TypedValueParser<Value = &'static dyn Task> {
    let choice = |contest: &Contest| PossibleValue::new(contest.name).help(contest.summary);
    one_of(TASKS.map(|task| (choice(task.contest()), task)))
}

pub(crate) fn language_choice(language: Language) -> (PossibleValue, Language) {
    let aliases = (language == Language::Cpp).then_some("cpp");
    (PossibleValue::new(language.name()).aliases(aliases), language)
}

pub(crate) fn built_in_names() -> String {
    TASKS.map(Task::name).join(", ")
}

/// `None` for a package. A built-in name wins over a folder of that name.
pub(crate) fn built_in_task(path: &Path) -> Result<Option<&'static dyn Task>, Failure> {
    let task = TASKS.into_iter().find(|task| path.as_os_str().eq_ignore_ascii_case(task.name()));
    if path == "-" {
        return Err(Failure::new("a package can't come from standard input; name its file"));
    } else if task.is_none() && path.try_exists().is_ok_and(|exists| !exists) {
        return Err(Failure::new(format_args!(
            "{}: found no such task or file, expected {}, a folder of tests, or a package{}",
            printable(path),
            built_in_names(),
            suggestion(&path.to_string_lossy(), TASKS.map(Task::name))
        )));
    }
    Ok(task)
}

pub(crate) fn parse_modulus(text: &str) -> Result<u64, &'static str> {
    text.parse().or(Err(gridproof_jobs::domino::Count::MODULI))
}
