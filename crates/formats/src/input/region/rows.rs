//! The rows of a grid, once all else is peeled off: a drawing, or a table.

use gridproof_core::domino::Region;

use super::fields::{Line, Separator, value};
use super::marks::{Marks, check_marks};
use super::remarks::first_word;
use super::spaces;
use crate::input::error::{Notices, Parsed, refuse};
use crate::wording::quoted;

/// What is known of the rows as a table, which they may yet prove not to be.
pub struct Table<'a> {
    pub separator: &'a Separator,
    pub header: Option<&'a Line<'a>>,
    pub has_row_labels: bool,
}

pub fn read(lines: &[Line], table: &Table, marks: Marks, notices: Notices) -> Parsed<Region> {
    let is_headed = table.header.is_some_and(|header| table.separator.names(header).count() > 1);
    let is_table = !marks.is_cell(table.separator.0)
        && (table.separator.0 != ' ' || is_headed || spaces::part_fields(lines, marks, notices)?);
    let (drawing, writes_gaps) = drawing(lines, is_table.then_some(table), marks, notices)?;
    let (len, written) =
        (|row: &str| row.chars().count(), |row: &str| row.trim_end().chars().count());
    let (mut rows, width) =
        (Vec::from_iter(drawing.lines()), drawing.lines().map(written).max().unwrap_or(0));

    // A line with no marks is a row if it has a label, or is a full row of blank gaps. Any other is
    // padding outside the grid; inside it, the rest of the file must show which it is.
    let is_full = |row: &str| {
        if is_table {
            row.len() > 1
        } else {
            row.len() >= width.max(1) && (width > 0 || marks.is_cell(' '))
        }
    };
    let is_blank = |row: &&str| {
        !table.has_row_labels && row.trim().is_empty() && (writes_gaps || !is_full(row))
    };
    rows.truncate(rows.iter().rposition(|row| !is_blank(row)).map_or(0, |last| last + 1));
    let padding = rows.drain(..rows.iter().copied().take_while(is_blank).count()).count();
    if let Some(index) = rows.iter().position(is_blank) {
        let (line, filled) = (
            lines[padding + index].number,
            Vec::from_iter(rows.iter().copied().filter(|row| !is_blank(row))),
        );
        let is_double_spaced =
            filled.len() > 2 && rows.windows(2).all(|two| two.iter().any(is_blank));
        let is_ragged = filled.iter().any(|row| written(row) < width);
        if is_table || is_double_spaced || writes_gaps && !is_ragged {
            notices.push(
                format!("skipped blank lines from line {line} on; to keep one, write its gaps")
                    .into(),
            );
            rows = filled;
        } else if is_ragged || filled.iter().any(|row| row.contains(' ')) {
            notices.push(format!("read blank lines from line {line} on as rows of gaps").into());
        } else {
            return refuse!(
                "line {line}: found a blank line inside the grid; delete it, or write its gaps as \".\""
            );
        }
    }
    let Some(first) = rows.first() else {
        return refuse!("found no grid, expected rows of marks such as ##.#");
    };
    // Blanks at the ends of rows are gaps only where they square the grid off.
    let is_padded =
        marks.is_cell(' ') || !writes_gaps && rows.iter().all(|row| len(row) == len(first));
    let width = if is_padded { rows.iter().map(|row| len(row)).fold(0, usize::max) } else { width };
    let mut region = Region::empty(width, rows.len())?;
    let ascii: [bool; 128] = std::array::from_fn(|code| marks.is_cell(code as u8 as char));
    for (index, row) in rows.iter().enumerate() {
        for (mark, column) in row.chars().zip(0..width) {
            let is_cell = ascii.get(mark as usize).copied().unwrap_or_else(|| marks.is_cell(mark));
            region.add_if(is_cell, index, column);
        }
    }
    Ok(region)
}

/// The rows with one character for each mark, and whether any mark stands for a gap.
fn drawing(
    lines: &[Line],
    table: Option<&Table>,
    marks: Marks,
    notices: Notices,
) -> Parsed<(String, bool)> {
    let (mut drawing, mut used, mut seen) = (String::new(), Vec::new(), [false; 256]);
    let ends = table.map_or(Vec::new(), |table| column_ends(lines, table));
    for line in lines {
        let place = |byte| format!("line {}, column {}", line.number, line.from(byte).cut + 1);
        let mut note = |mark: char, byte| {
            let capital = mark.to_ascii_uppercase();
            // Marks beyond ASCII share places, so only some of those are named.
            let slot = if mark.is_ascii() {
                capital as usize
            } else {
                128 + 64 * usize::from(marks.is_cell(mark)) + mark as usize % 64
            };
            if !std::mem::replace(&mut seen[slot], true) && mark != ' ' {
                used.push((capital, place(byte)));
            }
        };
        let start = drawing.len();
        for (field, span) in table.iter().flat_map(|table| table.separator.fields(line.text)) {
            let Some(mark) = value(field) else {
                let (place, field, advice) = (place(span.start), quoted(field), marks.advice());
                return refuse!("{place}: found {field}, expected one mark in each field{advice}");
            };
            let column = ends.partition_point(|&end| end <= line.cut + span.start);
            drawing
                .extend(std::iter::repeat_n(' ', (start + column).saturating_sub(drawing.len())));
            drawing.push(mark);
            note(mark, span.start);
        }
        if table.is_none() {
            if line.text.contains(' ') && first_word(line.text, marks).is_some() {
                return refuse!("line {}: found words in a row{}", line.number, marks.advice());
            }
            drawing += line.text.trim_end_matches('\t');
            drawing[start..].char_indices().for_each(|(byte, mark)| note(mark, byte));
        }
        drawing.extend(
            std::iter::repeat_n(' ', (start + ends.len()).saturating_sub(drawing.len()))
                .chain(['\n']),
        );
    }
    check_marks(&used, marks, notices)?;
    Ok((drawing, !marks.is_cell(' ') && used.iter().any(|mark| !marks.is_cell(mark.0))))
}

/// In a table that is aligned with spaces and leaves its gaps blank, the labels show where the columns end.
fn column_ends(lines: &[Line], Table { separator, header, .. }: &Table) -> Vec<usize> {
    let labels = header
        .filter(|_| separator.0 == ' ')
        .into_iter()
        .flat_map(|header| separator.fields(header.text));
    let mut ends = Vec::from_iter(
        labels.filter(|label| label.1.start >= lines[0].cut).map(|label| label.1.end),
    );
    let columns = ends.len();
    ends.truncate(if lines.iter().any(|line| separator.names(line).count() < columns) {
        columns
    } else {
        0
    });
    ends
}
