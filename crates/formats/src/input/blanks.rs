//! What the spaces and the blank lines in a grid of cells are.

use std::borrow::Cow;

use super::error::{Notices, Parsed, Place};
use super::table::rows::Rows;

/// A line, and a byte for each of its marks.
pub type Row<'a> = (&'a str, Cow<'a, [u8]>);

/// Whether spaces part a table's fields, rather than being a drawing's gaps. `is_cell` has no
/// answer for a word that isn't one mark.
pub fn spaces_part(
    all: &Rows,
    is_cell: impl Fn(&str) -> Option<bool>,
    notices: Notices,
) -> Parsed<bool> {
    let rows = || all.lines.iter().copied().filter(|line| !line.trim().is_empty());
    let words = || rows().flat_map(|row| all.form.fields(row));
    let shape = |row: &str| (row.len() - row.trim_start().len(), row.split_whitespace().count());
    let (indent, count) = rows().next().map(shape).unwrap_or_default();
    let is_full = || count > 1 && rows().all(|row| shape(row).1 == count);
    if words().any(|word| is_cell(word).is_none()) {
        // Marks touch, as in a drawing. But numbers in columns, or with 0 and another gap, are a
        // table, even if a few are missing.
        let has = |signs: &[char]| rows().any(|row| row.trim().contains(signs));
        let is_number = |word: &&str| word.parse::<f64>().is_ok();
        let are_numbers = || 2 * words().filter(is_number).count() > words().count();
        return Ok((is_full() || has(&['0']) && has(&[' ', '.', '-'])) && are_numbers());
    }
    // Each word is one mark. These are what only a table has.
    let is_long = |word: &str| word.len() > 1 && word.is_ascii();
    let is_spelt_out = rows().flat_map(str::split_whitespace).any(is_long);
    let writes_gaps = words().any(|word| is_cell(word) == Some(false));
    let first = rows().next();
    let is_ones = words().all(|word| word == "1") && rows().all(|row| Some(row) == first);
    if is_spelt_out || is_full() && (writes_gaps || is_ones) {
        return Ok(true);
    }
    let is_even = rows().all(|row| shape(row).0 == indent && !row.trim().contains("  "));
    let is_in_step = |row: &str| row.chars().skip(1 - indent % 2).step_by(2).all(|c| c == ' ');
    let has_single_space = |row: &&str| row.trim().split("  ").any(|run| run.trim().contains(' '));
    match rows().find(has_single_space) {
        Some(_) if is_even => {
            let notice = "read the spaces as a table's separators; if they are gaps, write \".\"";
            notices.extend((!writes_gaps).then(|| notice.into()));
            Ok(true)
        }
        Some(row) if writes_gaps || rows().all(is_in_step) => {
            all.refuse(row, "found spaces that may be gaps or separators; write each gap as \".\"")
        }
        // Programs indent a column of numbers.
        _ => Ok(is_even && indent > 0 && words().all(|word| word == "0" || word == "1")),
    }
}

/// A line with no marks is a row if it has a label, or is a full row of blank gaps. Any other is
/// padding outside the grid; inside, the other rows must show which it is. Returns their width.
pub fn drop_blank_lines(
    all: &Rows,
    rows: &mut Vec<Row>,
    is_table: bool,
    writes_gaps: bool,
    notices: Notices,
) -> Parsed<usize> {
    let written = |row: &Row| row.1.trim_ascii_end().len();
    let width = rows.iter().map(written).max().unwrap_or(0);
    let full = if is_table { 2 } else { width.max(1) };
    let is_row =
        |row: &Row| all.has_labels || written(row) > 0 || !writes_gaps && row.1.len() >= full;
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_row).unwrap_or(0));
    let Some(&(blank, _)) = rows.iter().find(|row| !is_row(row)) else { return Ok(width) };
    let (filled, line) =
        (|| rows.iter().filter(|row| is_row(row)), Place::of(all.text, blank).line);
    let is_ragged = filled().any(|row| written(row) < width);
    let is_double_spaced =
        filled().count() > 2 && rows.windows(2).all(|two| !two.iter().all(is_row));
    if is_table || is_double_spaced || writes_gaps && !is_ragged {
        notices.push(format!("skipped blank lines from line {line} on").into());
        rows.retain(is_row);
    } else if is_ragged || filled().any(|row| row.1.contains(&b' ')) {
        notices.push(format!("read blank lines from line {line} on as rows of gaps").into());
    } else {
        return all
            .refuse(blank, "found a blank line inside the grid; delete it or write its gaps");
    }
    Ok(width)
}
