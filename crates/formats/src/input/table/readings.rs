//! Tries every reading of some lines, and keeps those that the rules leave open.

use super::form::{Form, is_blank};
use super::remarks::{self, REMARK, tokens};
use super::rows::{Entries, Grid, Rows};
use super::{labels, list};
use crate::input::error::{InputError, Parsed};
use crate::message;
use crate::message::Parameter;

/// One reading or more, each with its grid; or what stopped the nearest.
type Found<'a, E> = Parsed<Vec<(Rows<'a>, Grid<<E as Entries>::Value>)>>;

pub fn readings<'a, E: Entries>(mut all: Rows<'a>, entries: &E, as_is: bool) -> Found<'a, E> {
    let Some(list) = list::find(&all)? else {
        all.lines = all.lines.into_iter().map(list::unwrapped).collect();
        return if as_is { in_forms(&all, None, entries) } else { sized(&all, entries) };
    };
    match list.skipped.iter().find(|(line, _)| as_is || !remarks::is_remark(line, "", entries)) {
        Some((line, _)) => all.refuse(line, "found more beside the list; delete it"),
        None => in_forms(&list, None, entries),
    }
}

/// A first line such as `8`, `8 6` or `8x6` may be the size of the rest.
fn sized<'a, E: Entries>(all: &Rows<'a>, entries: &E) -> Found<'a, E> {
    let (whole, end) = (between_remarks(all, entries), all.lines.len());
    let mut filled = remarks::trim(&all.lines, entries).filter(|&at| !is_blank(all.lines[at]));
    let (Some(first), Some(second)) = (filled.next(), filled.next()) else { return whole };
    let (line, next) = (all.lines[first], all.lines[second]);
    let is_header = whole.as_ref().is_ok_and(|found| found[0].0.has_labels);
    let Some(size) = size(line).filter(|_| !is_header) else { return whole };
    let below = all.only(first..end, REMARK).only(1..end - first, "the size");
    let Ok(mut rest) = between_remarks(&below, entries) else { return whole };
    let [width, height] = rest[0].1.size;

    // The line may be a row too: of weights, as `2 2` over `1 3`; or of marks, as `10` over `11`.
    let shape = |line: &str| (tokens(line).count(), line.chars().find(|c| ",;\t".contains(*c)));
    let is_alike = next.trim_start().starts_with(char::is_numeric) && shape(line) == shape(next);
    let is_weights = is_alike && !rest[0].0.has_labels && [shape(line).0, width] == [size.len(); 2];
    let is_marks = shape(line).0 == size.len()
        && line.matches(char::is_numeric).all(|digit| entries.is_entry(digit));
    let is_clean = is_marks && whole.as_ref().is_ok_and(|found| found[0].1.is_clean);
    rest.retain(|&(_, Grid { size: [width, height], .. })| match size[..] {
        _ if height == 1 && (is_weights || is_clean) => false,
        [rows] if !is_clean => rows == height,
        [side] => [side, side] == [width, height],
        _ => size == [width, height] || size == [height, width],
    });
    let mismatch = format!("found a size, but {height} rows follow, {width} wide; delete it");
    match rest[..] {
        _ if is_weights => Ok(whole?.into_iter().chain(rest).collect()),
        [] if is_marks || size.len() == 1 && line.len() == next.len() => whole,
        [] => all.refuse(line, mismatch),
        _ => Ok(rest),
    }
}

fn size(line: &str) -> Option<Vec<usize>> {
    let sides = tokens(line).flat_map(|token| token.split(['x', 'X', '×']));
    let number = |side: &str| side.parse().ok().filter(|_| !side.starts_with(['0', '+']));
    let size: Option<Vec<_>> = sides.filter(|own| !own.is_empty()).take(3).map(number).collect();
    size.filter(|size| size.len() < 3 && line.trim_start().starts_with(char::is_numeric))
}

fn between_remarks<'a, E: Entries>(all: &Rows<'a>, entries: &E) -> Found<'a, E> {
    let span = remarks::trim(&all.lines, entries);
    let titles = [all.lines[..span.start].last(), all.lines.get(span.end)];
    let titles = titles.map(|title| title.copied().unwrap_or_default());
    in_forms(&all.only(span, REMARK), Some(titles), entries)
}

/// No entry holds a separator, so the first form that fits gives what any other would. Labels are
/// looked for if `titles` are given: the remarks just above and below.
fn in_forms<'a, E: Entries>(
    all: &Rows<'a>,
    titles: Option<[&str; 2]>,
    entries: &E,
) -> Found<'a, E> {
    let (forms, mut errors) = (Form::all(&all.lines, |own| entries.is_entry(own)), Vec::new());
    let mut fit = |rows: Rows<'a>| {
        let grid = entries.grid(&rows).map_err(|why| errors.push(advised(why, &rows, entries)));
        let grid = grid.ok().filter(|grid| rows.width.is_none_or(|width| width == grid.size[0]))?;
        Some((rows, grid))
    };
    for &form in &forms {
        let (lines, is_ruled) = form.rows(&all.lines);
        let is_table = all.is_table || forms != [Form::BLANKS];
        let all = Rows { lines, form, is_table, ..all.clone() };
        let mut found = Vec::from_iter(fit(all.clone()));
        if let Some(titles) = titles {
            let sure = labels::sure(&all, titles, is_ruled, entries);
            if let Some(reading) = sure.into_iter().find_map(&mut fit) {
                return Ok(vec![reading]);
            }
            if !found.iter().any(|(_, grid)| grid.is_clean) {
                let possible = labels::possible(&all, !found.is_empty(), entries);
                found.extend(possible.into_iter().filter_map(&mut fit));
            }
        }
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Err(errors.into_iter().rev().max_by_key(|error| error.place).expect("a form was tried"))
}

/// What stops a reading at its top or its left may be labels of some other kind.
fn advised(mut error: InputError, rows: &Rows, entries: &impl Entries) -> InputError {
    let is_at_edge = error.place.is_some_and(|at| at.line == rows.top() || at.column == 1);
    if is_at_edge && entries.has_flags() {
        let [rows, columns] = ["skip_rows", "skip_columns"].map(|name| Parameter::set(name, "N"));
        let advice = message!["; ", rows, " and ", columns, " drop what is not in the grid"];
        error.message = error.message.and(advice);
    }
    error
}
