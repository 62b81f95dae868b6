//! The ways in which a table may have labels: a header above or below, and a column on the left.

use super::form::{Form, is_blank};
use super::rows::{Entries, Rows};
use crate::input::error::offset;

/// A label's stem and its number, as in `7`, `V7`, `[7,]` or `G`.
fn ordinal(label: &str) -> Option<(&str, i64)> {
    let label = label.trim_end_matches([':', '.', ')', '|', ',', ']']);
    let stem = label.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_stem = !stem.starts_with(|c: char| c.is_numeric() || "#-.".contains(c));
    let letter = |high, c: u8| c.is_ascii_alphabetic().then(|| 26 * high + i64::from(c & 31));
    match label[stem.len()..].parse() {
        Ok(number) if is_stem => Some((stem, number)),
        _ if (1..4).contains(&label.len()) => Some(("a", label.bytes().try_fold(0, letter)?)),
        _ => None,
    }
}

fn step_by(step: i64, labels: &[&str]) -> bool {
    let Some((stem, first)) = labels.first().and_then(|first| ordinal(first)) else { return false };
    (0..).zip(labels).all(|(at, own)| ordinal(own) == Some((stem, first.wrapping_add(at * step))))
}

/// Whether labels count, up or down.
pub fn count(labels: &[&str]) -> bool {
    step_by(1, labels) || step_by(-1, labels)
}

/// Whether a row or a column could be labels with no corner to show it.
fn count_alone(labels: &[&str], entries: &impl Entries) -> bool {
    match labels {
        ["0", ..] | ["1", _, _, ..] => step_by(1, labels),
        _ if !count(labels) || labels.iter().all(|label| entries.is_entry(label)) => false,
        [first, _] => !first.starts_with(char::is_numeric),
        _ => labels.len() > 2 || ["A", "a", "V1"].contains(&labels[0]),
    }
}

/// The first line and then the last, each as a header with the rows that it leaves.
fn headers<'a>(all: &Rows<'a>) -> impl Iterator<Item = (&'a str, Rows<'a>)> {
    let mut filled = (0..all.lines.len()).filter(|&at| !is_blank(all.lines[at]));
    let top = filled.next().map(|at| (at, at + 1..all.lines.len()));
    let ends = top.into_iter().chain(filled.next_back().map(|at| (at, 0..at)));
    ends.map(|(at, rest)| (all.lines[at], Rows { is_table: true, ..all.only(rest, "labels") }))
}

/// A header with no corner names every column, or every one but the labels.
fn under<'a>(names: &[&str], rest: Rows<'a>) -> impl Iterator<Item = Rows<'a>> + use<'a> {
    let rest = Rows { width: Some(names.len()), ..rest };
    labelled(&rest, count).into_iter().chain([rest])
}

/// Labels that a corner or Markdown's rule shows, so that there is no other reading. A header may
/// be made of words, so the `titles` above and below are tried too.
pub fn sure<'a>(
    all: &Rows<'a>,
    titles: [&str; 2],
    is_ruled: bool,
    entries: &impl Entries,
) -> Vec<Rows<'a>> {
    let titles = titles.map(|title| all.form.unframed(title));
    let cornered = |header: &str, rows: &Rows<'a>| cornered(header, rows, titles[1], entries);
    let mut found = Vec::from_iter(titles.iter().filter_map(|title| cornered(title, all)));
    found.extend(headers(all).filter_map(|(header, rest)| cornered(header, &rest)));
    for (header, rest) in headers(all).take(is_ruled.into()) {
        let names = Vec::from_iter(all.form.names(header));
        let is_row = names.iter().all(|name| entries.is_entry(name));
        if !is_row || names != ["1"] && step_by(1, &names) {
            found.extend(under(&names, rest));
        }
    }
    found
}

/// Labels that only count. A header such as `1,2,3` may be weights that were given as a region, so
/// it is never the only reading: it is offered if the file `fits` as it stands.
pub fn possible<'a>(all: &Rows<'a>, fits: bool, entries: &impl Entries) -> Vec<Rows<'a>> {
    let mut found = Vec::new();
    for ((header, rest), is_top) in headers(all).zip([true, false]) {
        let names = Vec::from_iter(all.form.names(header));
        if indent(all.form, header) == 0
            && count_alone(&names, entries)
            && (!names[0].starts_with(char::is_numeric) || is_top && (names[0] == "0" || fits))
        {
            found.extend(under(&names, rest));
        }
    }
    // `0 10` over `1 0` are numbers, not a drawing.
    let is_table = all.is_table || all.lines.iter().filter(|line| !is_blank(line)).count() < 3;
    let column = labelled(all, |labels| count_alone(labels, entries));
    found.extend(column.map(|rows| Rows { is_table, ..rows }));
    found
}

/// The number of empty fields that a line starts with.
fn indent(form: Form, line: &str) -> usize {
    form.fields(line).take_while(|field| field.is_empty()).count()
}

/// The rows less their first fields, if those `are_labels`.
fn labelled<'a>(rows: &Rows<'a>, are_labels: impl Fn(&[&str]) -> bool) -> Option<Rows<'a>> {
    let lines = Vec::from_iter(rows.lines.iter().copied().filter(|line| !is_blank(line)));
    let skipped = indent(rows.form, lines.first()?);
    // A long first field is a drawing's row, and the others need not be looked at.
    let labels =
        lines.iter().map(|line| rows.form.fields(line).nth(skipped).filter(|own| own.len() < 99));
    are_labels(&labels.collect::<Option<Vec<_>>>()?).then_some(())?;
    lines.iter().find_map(|line| rows.form.fields(line).nth(skipped + 1))?;
    Some(Rows { lines: rows.form.cut(&lines, skipped + 1), has_labels: true, ..rows.clone() })
}

/// Labels beside a header that leaves a corner for them, empty or with a name. They may be names
/// that don't count only if there is no `footer`, which could have been such a row.
fn cornered<'a>(
    header: &str,
    rows: &Rows<'a>,
    footer: &str,
    entries: &impl Entries,
) -> Option<Rows<'a>> {
    let (form, row) = (rows.form, *rows.lines.iter().find(|row| !is_blank(row))?);
    let (mut names, is_aligned) = (Vec::from_iter(form.names(header)), form == Form::BLANKS);
    let (corner, label) = (*names.first()?, form.names(row).next()?);
    let is_name = |name: &&str| name.starts_with(char::is_alphabetic) && !entries.is_entry(name);
    // The corner is an empty field, or blanks as far as the label reaches.
    let clearance = if names.len() + 1 == form.names(row).count() { 1 } else { label.len() };
    let is_empty = indent(form, header) > indent(form, row)
        || is_aligned && offset(header, corner) >= offset(row, label) + clearance;
    if !is_empty {
        // `A,B,C` has no corner, `ann,1,2` over `bob,5,7` is a row, and `Room 101` is a title.
        let is_word = label.len() > 1 && label.chars().all(char::is_alphabetic);
        let is_named = is_name(&corner) && !is_word && !count(&names) && !count(&[corner, label]);
        names.remove(0);
        (is_named && count(&names) && (names.len() > 1 || !is_aligned)).then_some(())?;
    }
    // Over a drawing, the labels touch.
    let ruler = Vec::from_iter(names[0].split_inclusive(|_| true).take(9));
    let is_ruler = is_aligned && names.len() == 1 && ruler.len() > 1 && count(&ruler);
    (is_ruler || count(&names) || names.iter().all(is_name)).then_some(())?;
    let mut rows = labelled(rows, |labels| match labels {
        // `,1` over `1,1` is a grid.
        [label] if names.len() == 1 && !is_ruler => *label == "0" || is_name(label),
        _ => count(labels) || is_blank(footer) && labels.iter().all(is_name),
    })?;
    let start = offset(row, rows.lines[0]);
    let ends = names.iter().map(|name| (offset(header, name) + name.len()).saturating_sub(start));
    rows.ends = ends.take(if is_aligned { names.len() - 1 } else { 0 }).collect();
    rows.is_table = !is_ruler;
    rows.width = (!is_ruler).then_some(names.len());
    Some(rows)
}
