//! The labels of rows and columns: numbers or letters that count up or down.

use super::fields::{Line, Separator, value};
use super::marks::Marks;

/// A label's stem and its number, as in `7`, `V7`, `row7` or `G`.
fn ordinal(label: &str) -> Option<(&str, i64)> {
    let label = label.trim_end_matches([':', '.', ')', '|']);
    let stem = label.trim_end_matches(|c: char| c.is_ascii_digit());
    let letter = |high, c: u8| c.is_ascii_alphabetic().then(|| 26 * high + i64::from(c & 31));
    match label[stem.len()..].parse() {
        Ok(number) if stem.is_empty() || stem.starts_with(char::is_alphabetic) => {
            Some((stem, number))
        }
        _ if (1..4).contains(&label.len()) => Some(("a", label.bytes().try_fold(0, letter)?)),
        _ => None,
    }
}

pub fn count<'a>(labels: impl IntoIterator<Item = &'a str>) -> bool {
    let Some(all) = labels.into_iter().map(ordinal).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let steps_by =
        |step| all.windows(2).all(|two| (two[1].0, two[1].1 - two[0].1) == (two[0].0, step));
    !all.is_empty() && (steps_by(1) || steps_by(-1))
}

fn is_number(label: &str) -> bool {
    label.parse::<u64>().is_ok()
}

/// Whether a line labels the columns of `row` and leaves a corner, blank or named, for that row's label.
/// The columns of a `title`, which has words, need not count.
fn has_corner(header: &Line, is_title: bool, row: &Line, separator: &Separator) -> bool {
    let names = Vec::from_iter(separator.names(header));
    let [first, rest @ ..] = &names[..] else { return false };
    let is_one_short = names.len() + 1 == separator.fields(row.text).count();
    let is_indented = separator.indent(header) > separator.indent(row);
    // Over a drawing, the labels touch.
    let is_ruler =
        rest.is_empty() && first.len() > 1 && count(first.split_inclusive(|_| true).take(9));
    if count(names.iter().copied()) {
        return is_indented && (is_one_short || !rest.is_empty() || is_ruler)
            || is_one_short && !is_number(first) && !rest.is_empty();
    }
    let is_label = count([*first].into_iter().chain(separator.names(row).take(1)));
    let is_name = !first.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && (first.len() == 1 || value(first).is_none());
    let is_named = is_name && !is_label && count(rest.iter().copied());
    is_named && (rest.len() > 1 || separator.0 != ' ' && first.len() > 1)
        || is_indented && (is_one_short && is_title || is_ruler)
}

/// With no corner, numbers could be a row of weights. Those from 0 up are how pandas writes.
fn is_plain_header(line: &Line, separator: &Separator, marks: Marks) -> bool {
    let names = Vec::from_iter(separator.names(line));
    let is_cell = |name: &&str| name.chars().all(|c| marks.is_cell(c));
    count(names.iter().copied())
        && match names[..] {
            ["0", _, _, ..] | ["A" | "a" | "V1", ..] => marks != Marks::Well && !is_cell(&names[0]),
            [first, _, ..] => !is_number(first) && !names.iter().any(is_cell),
            _ => false,
        }
}

pub struct Labels<'a> {
    /// The lines among the rows that label the columns.
    pub headers: Vec<Line<'a>>,
    /// One of those, or a line of words next to the rows, if it has a corner.
    pub cornered: Option<Line<'a>>,
    /// The rows less their labels, if they have any.
    pub rows: Option<Vec<Line<'a>>>,
}

/// `titles` are the lines of words just above and below.
pub fn find<'a>(
    titles: [Option<&Line<'a>>; 2],
    lines: &[Line<'a>],
    separator: &Separator,
    marks: Marks,
) -> Labels<'a> {
    let (mut rows, mut headers) =
        (Vec::from_iter(lines.iter().copied().filter(|line| !line.is_blank())), Vec::new());
    let mut titles = titles.into_iter().flatten().copied();
    let is_titled = titles.clone().any(|title| separator.names(&title).count() > 2);
    let mut corner = titles
        .find(|title| rows.first().is_some_and(|row| has_corner(title, true, row, separator)));
    for is_top in [true, false] {
        let (at, beside) =
            if is_top { (0, 1) } else { (rows.len().wrapping_sub(1), rows.len().wrapping_sub(2)) };
        let Some((&line, row)) = rows.get(at).zip(rows.get(beside)) else { continue };
        let is_cornered = has_corner(&line, false, row, separator);
        if is_cornered || is_plain_header(&line, separator, marks) {
            corner = is_cornered.then_some(line).or(corner);
            headers.push(rows.remove(at));
        }
    }
    let labels = || rows.iter().flat_map(|row| separator.names(row).take(1));
    let is_mark = |name: &str| {
        (name.len() == 1 || separator.0 == ' ')
            && name.chars().all(|c| marks.is_known(c) || marks.is_cell(c))
    };
    let least =
        if is_titled || !headers.is_empty() || !labels().take(1).any(is_number) { 2 } else { 3 };
    let are_labels = count(labels())
        && match &corner {
            // A table that leaves its corner blank would not also write 0 for a gap.
            Some(header) => labels()
                .chain(separator.names(header))
                .any(|name| !is_mark(name) || name.contains('0')),
            None => {
                rows.len() >= least
                    && !labels().all(is_mark)
                    && rows.iter().any(|row| row.text.trim().contains(separator.0))
            }
        };
    headers.retain(|header| are_labels || is_plain_header(header, separator, marks));
    let rows = are_labels.then(|| separator.cut(&rows, |_, field| !field.is_empty()));
    Labels { headers, cornered: corner.filter(|_| are_labels), rows }
}
