//! Text grids. A list is unpacked, and then remarks, a size line and labels are peeled off and named in a
//! notice. All that is left must be rows of marks.

use gridproof_core::domino::Region;

use super::fields::{Line, Separator, value};
use super::marks::Marks;
use super::{labels, list, remarks, rows, size};
use crate::input::error::{Notices, Parsed, refuse};
use crate::wording::quoted;

pub fn read(all: &[Line], skip_columns: usize, marks: Marks, notices: Notices) -> Parsed<Region> {
    let (span, listed) = list::find(all)?;
    let mut lines = all[..span.start].to_vec();
    lines.extend(listed.iter().map(|(number, text)| Line { number: *number, cut: 0, text }));
    lines.extend(&all[span.end..]);
    lines.retain(|line| !line.text.starts_with("```"));
    lines.iter_mut().for_each(|line| *line = list::unwrapped(*line));
    let mut reading = peel(&without_columns(lines, skip_columns, marks), true, marks)?;
    let (rows, columns, skipped) =
        (reading.region.height(), reading.region.width(), &mut reading.skipped);
    if !span.is_empty() && rows > listed.len() {
        return refuse!("line {}: found more rows beside this list", all[span.start].number);
    }
    if skipped.len() > 7 {
        skipped.splice(3..skipped.len() - 3, ["…".to_owned()]);
    }
    if !skipped.is_empty() {
        notices.push(
            format!("skipped {}; read {columns} columns by {rows} rows", skipped.join("; ")).into(),
        );
    }
    notices.append(&mut reading.notices);
    Ok(reading.region)
}

/// Drops the first fields of a table, or the first characters of a drawing.
fn without_columns<'a>(lines: Vec<Line<'a>>, count: usize, marks: Marks) -> Vec<Line<'a>> {
    let middle = lines[lines.len() / 2..].iter().chain(&lines).find(|line| !line.is_blank());
    let Some(&middle) = middle.filter(|_| count > 0) else { return lines };
    let separator = Separator::of(&[middle]);
    let marks_touch = separator.names(&middle).any(|name| value(name).is_none());
    if middle.text.contains(separator.0)
        && !(marks_touch && middle.text.chars().all(|c| marks.is_known(c)))
    {
        return separator.cut(&lines, |index, _| index + 1 == count);
    }
    let len = |line: &Line| line.text.chars().take(count).map(char::len_utf8).sum();
    lines.iter().map(|line| line.from(len(line))).collect()
}

struct Reading {
    region: Region,
    skipped: Vec<String>,
    notices: Vec<crate::message::Message>,
}

fn peel(lines: &[Line], may_state_size: bool, marks: Marks) -> Parsed<Reading> {
    let (span, inner_remark) = remarks::trim(lines, marks);
    let (above, body, below) = (&lines[..span.start], &lines[span.clone()], &lines[span.end..]);
    let whole = || match inner_remark {
        Some(index) => {
            refuse!("line {}: found words among the rows{}", lines[index].number, marks.advice())
        }
        None => unlabelled([above.last(), below.first()], body, marks),
    };
    let first = span.clone().find(|&index| !lines[index].is_blank()).filter(|_| may_state_size);
    let mut reading = match first.and_then(|first| Some((first, size::numbers(lines[first].text)?)))
    {
        Some((first, size)) => {
            let rest = || peel(&lines[first + 1..], false, marks);
            under_size(&lines[first..span.end], &size, rest, whole, marks)?
        }
        None => whole()?,
    };
    reading.skipped.splice(..0, described(above, "a heading"));
    let footer = described(below, "a footer");
    reading.skipped.retain(|line| !footer.contains(line));
    reading.skipped.extend(footer);
    Ok(reading)
}

/// A first line of numbers is the size if it fits the rest. Otherwise it must be a row, or have labels.
fn under_size(
    lines: &[Line],
    size: &[usize],
    read_rest: impl Fn() -> Parsed<Reading>,
    whole: impl Fn() -> Parsed<Reading>,
    marks: Marks,
) -> Parsed<Reading> {
    let (line, rest) = (lines[0], &lines[1..]);
    let Some(Ok(mut reading)) = (!size::may_be_row(&line, rest)).then(read_rest) else {
        return whole();
    };
    let (number, advice, is_marks) = (
        line.number,
        marks.advice(),
        line.text.chars().all(|c| marks.is_known(c) || ",;\t".contains(c)),
    );
    let whole = whole();
    let has_labels =
        whole.as_ref().is_ok_and(|read| !read.skipped.is_empty() && read.notices.is_empty());
    if !has_labels && size::fits(size, &reading.region, rest) {
        if is_marks
            && rest
                .iter()
                .any(|row| row.text.contains('1') && row.text.len() < reading.region.width())
        {
            return refuse!(
                "line {number}: found digits that may be the size or a short row{advice}"
            );
        }
        reading.skipped.splice(..0, described(&[line], "the size"));
        return Ok(reading);
    }
    let (size, rows) =
        (Vec::from_iter(size.iter().map(usize::to_string)).join(" by "), reading.region.height());
    match whole {
        read if is_marks || read.as_ref().is_ok_and(|read| !read.skipped.is_empty()) => read,
        _ => refuse!(
            "line {number} gives the size {size}, but {rows} rows follow, {} wide{advice}",
            reading.region.width()
        ),
    }
}

fn unlabelled<'a>(
    titles: [Option<&Line<'a>>; 2],
    lines: &[Line<'a>],
    marks: Marks,
) -> Parsed<Reading> {
    let separator = Separator::of(lines);
    let labels::Labels { headers, cornered, rows: cut } =
        labels::find(titles, lines, &separator, marks);
    let (mut skipped, mut notices) = (described(&headers, "labels"), Vec::new());
    skipped.extend(cut.is_some().then(|| "the first column, as labels".to_owned()));
    let is_row = |line: &Line| headers.iter().all(|header| header.number != line.number);
    let table = rows::Table {
        separator: &separator,
        header: cornered.as_ref().or(headers.first()),
        has_row_labels: cut.is_some(),
    };
    let rows = cut.unwrap_or_else(|| lines.iter().copied().filter(is_row).collect());
    let region = rows::read(&rows, &table, marks, &mut notices)?;
    Ok(Reading { region, skipped, notices })
}

fn described(lines: &[Line], what: &str) -> Vec<String> {
    let describe =
        |line: &Line| format!("line {}, {}, as {what}", line.number, quoted(line.text.trim()));
    lines.iter().filter(|line| !line.is_blank()).map(describe).collect()
}
