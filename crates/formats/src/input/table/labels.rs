//! The ways in which a table may have labels: a header above or below, and a column on the left.

use super::form::{Form, is_blank};
use super::rows::{Entries, Rows};
use crate::input::error::offset;

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// A corner or Markdown's rule shows the labels, so there is no other reading.
    Sure,
    Possible,
    /// The header may be a row of weights: it stands against other readings, but is no answer.
    Rival,
}

pub struct Choice<'a> {
    pub standing: Standing,
    /// The line that it leaves out, or a blank.
    pub header: &'a str,
    /// The number of columns that the header names.
    pub width: Option<usize>,
    pub rows: Rows<'a>,
}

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

/// `titles` are candidates too, since a header may be made of words.
pub fn choices<'a>(
    all: &Rows<'a>,
    is_ruled: bool,
    titles: [&str; 2],
    entries: &impl Entries,
) -> Vec<Choice<'a>> {
    let (form, lines, mut choices) = (all.form, &all.lines[..], Vec::new());
    let Some(first) = lines.iter().position(|line| !is_blank(line)) else { return choices };
    let last = lines.iter().rposition(|line| !is_blank(line)).unwrap_or(first);
    let is_whole = is_blank(titles[1]);
    for (at, rest) in [(first, &lines[first + 1..]), (last, &lines[..last])] {
        let (header, rest) =
            (lines[at], Rows { lines: rest.to_vec(), is_table: true, ..all.clone() });
        let sure = cornered(header, &rest, is_whole, entries);
        choices.extend(sure.map(|choice| Choice { header, ..choice }));
        let (names, is_top) = (Vec::from_iter(form.names(header)), at == first);
        let standing = match names[..] {
            ["0"] | [_, _, ..] if is_ruled && is_top && step_by(1, &names) => Standing::Sure,
            _ if !count_alone(&names, entries) || indent(form, header) > 0 => continue,
            ["0", ..] if is_top => Standing::Possible,
            [name, ..] if !name.starts_with(char::is_numeric) => Standing::Possible,
            _ if is_top => Standing::Rival,
            _ => continue,
        };
        let (width, ways) = (Some(names.len()), labelled(&rest, count).into_iter().chain([rest]));
        choices.extend(ways.map(|rows| Choice { standing, header, width, rows }));
    }
    let titles = titles.map(|title| cornered(form.unframed(title), all, is_whole, entries));
    if let Some(mut rows) = labelled(all, |labels| count_alone(labels, entries)) {
        // `0 10` over `1 0` are numbers, not a drawing.
        rows.is_table |= rows.lines.len() < 3;
        choices.push(Choice { standing: Standing::Possible, header: "", width: None, rows });
    }
    titles.into_iter().flatten().chain(choices).collect()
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
/// that don't count only if `is_whole`: a footer could have been such a row.
fn cornered<'a>(
    header: &str,
    rows: &Rows<'a>,
    is_whole: bool,
    entries: &impl Entries,
) -> Option<Choice<'a>> {
    let (form, row) = (rows.form, *rows.lines.iter().find(|row| !is_blank(row))?);
    let (mut names, is_aligned) = (Vec::from_iter(form.names(header)), form == Form::BLANKS);
    let (corner, label) = (*names.first()?, form.names(row).next()?);
    let is_name = |name: &&str| name.starts_with(char::is_alphabetic) && !entries.is_entry(name);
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
        _ => count(labels) || is_whole && labels.iter().all(is_name),
    })?;
    let start = offset(row, rows.lines[0]);
    let ends = names.iter().map(|name| (offset(header, name) + name.len()).saturating_sub(start));
    rows.ends = ends.take(if is_aligned { names.len() - 1 } else { 0 }).collect();
    rows.is_table = !is_ruler;
    let width = (!is_ruler).then_some(names.len());
    Some(Choice { standing: Standing::Sure, header: "", width, rows })
}
