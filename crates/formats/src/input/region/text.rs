//! Text grids: finds the rows among a file's titles and blank lines.

use std::collections::{BTreeMap, BTreeSet};

use gridproof_core::domino::Region;

use super::layout::{Layout, Line};
use super::marks::{Marks, field_mark, is_wrapping};
use super::printed::{drop_labels, unnested};
use crate::input::error::{InputError, Place};
use crate::wording::quoted;

pub(super) fn read(
    text: &str,
    cell_marks: Option<&str>,
    notices: &mut Vec<String>,
) -> Result<Region, InputError> {
    read_lines((1..).zip(text.lines()), Marks::new(cell_marks), notices)
}

/// A piece, or a well.
pub(in crate::input) fn read_drawing(
    lines: &[Line],
    notices: &mut Vec<String>,
) -> Result<Region, InputError> {
    let mut marks = Marks::new(None);
    marks.lone_spaces_are_gaps = true;
    read_lines(lines.iter().copied(), marks, notices)
}

fn read_lines<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    marks: Marks,
    notices: &mut Vec<String>,
) -> Result<Region, InputError> {
    let is_wrapper =
        |text: &str| text.contains(['[', ']']) && text.trim_matches([' ', '[', ']']).is_empty();
    let mut lines: Vec<Line> = lines.filter(|line| !line.1.starts_with("```")).collect();
    let nested = unnested(&lines)?;
    if let Some(rows) = &nested {
        lines = rows.iter().map(|(number, row)| (*number, row.as_str())).collect();
    }
    lines.retain(|line| !is_wrapper(line.1));
    drop_labels(&mut lines, notices);
    let (heading, body) = lines.split_at(heading_len(&lines, &marks));
    let layout = Layout::of(body, &marks, notices)?;

    let mut used = BTreeMap::new();
    let mut rows = body
        .iter()
        .map(|&line| Row::survey(line, layout, &mut used))
        .collect::<Result<Vec<_>, _>>()?;
    for &(number, text) in heading.iter().filter(|line| !is_unmarked(line.1)) {
        notices.push(format!("skipped line {number}, {}, as a heading", quoted(text.trim())));
    }
    marks.check(&used, notices)?;
    let writes_gaps = used.keys().any(|&mark| !marks.is_cell(mark)) && !marks.is_chosen(' ');
    drop_blank_lines(&mut rows, layout, writes_gaps, notices)?;
    // Spaces at the ends of rows are gaps only where they square the grid off.
    let padded =
        marks.is_chosen(' ') || !writes_gaps && rows.iter().all(|row| row.len == rows[0].len);
    let width = rows.iter().map(|row| if padded { row.len } else { row.written }).max();
    let width = width
        .ok_or_else(|| InputError::new("found no grid, expected rows of marks such as ##.#"))?;
    check_stated_size(heading, rows.len(), width)?;

    let mut region = Region::empty(width, rows.len())?;
    let ascii_cells: [bool; 128] = std::array::from_fn(|code| marks.is_cell(code as u8 as char));
    for (index, row) in rows.iter().enumerate() {
        let mut column = 0;
        layout.for_each_mark(row.line, |mark, _| {
            if ascii_cells.get(mark as usize).copied().unwrap_or_else(|| marks.is_cell(mark)) {
                region.add_if(true, index, column);
            }
            column += 1;
        })?;
    }
    Ok(region)
}

struct Row<'a> {
    line: Line<'a>,
    /// Its marks: all of them, and up to the last that isn't a space.
    len: usize,
    written: usize,
}

impl<'a> Row<'a> {
    /// Measures a line, and notes in `used` where each mark is first seen.
    fn survey(
        line: Line<'a>,
        layout: Layout,
        used: &mut BTreeMap<char, Place>,
    ) -> Result<Self, InputError> {
        let mut row = Self { line, len: 0, written: 0 };
        let mut seen_here = [false; 128];
        layout.for_each_mark(line, |mark, column| {
            row.len += 1;
            if mark != ' ' {
                row.written = row.len;
                if seen_here
                    .get_mut(mark as usize)
                    .is_none_or(|seen| !std::mem::replace(seen, true))
                {
                    used.entry(mark.to_ascii_uppercase()).or_insert(Place { line: line.0, column });
                }
            }
        })?;
        Ok(row)
    }
}

/// Where a file's gaps are spaces or empty fields, a full row of them is a row. Any other line with no
/// marks is padding if it lies outside the grid; inside it, the rest of the file must show which it is.
fn drop_blank_lines(
    rows: &mut Vec<Row>,
    layout: Layout,
    writes_gaps: bool,
    notices: &mut Vec<String>,
) -> Result<(), InputError> {
    let width = rows.iter().map(|row| row.written).max().unwrap_or(0);
    let least_len = if layout == Layout::Drawn { width.max(1) } else { 2 };
    let is_blank = |row: &Row| {
        row.written == 0
            && (writes_gaps || width == 0 && layout == Layout::Drawn || row.len < least_len)
    };
    rows.truncate(rows.iter().rposition(|row| !is_blank(row)).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().take_while(|row| is_blank(row)).count());
    let Some(line) = rows.iter().find(|row| is_blank(row)).map(|row| row.line.0) else {
        return Ok(());
    };

    let filled = || rows.iter().filter(|row| !is_blank(row));
    let double_spaced =
        filled().count() > 2 && rows.windows(2).all(|pair| pair.iter().any(is_blank));
    let ragged = filled().any(|row| row.written < width);
    if layout != Layout::Drawn || double_spaced || writes_gaps && !ragged {
        notices.push(format!("skipped blank lines inside the grid, the first being line {line}; to keep one, write its gaps"));
        rows.retain(|row| !is_blank(row));
    } else if ragged || filled().any(|row| row.line.1.contains(' ')) {
        notices.push(format!(
            "read blank lines inside the grid as rows of gaps, the first being line {line}"
        ));
    } else {
        return Err(InputError::new(format_args!(
            "line {line}: found a blank line inside the grid, which may or may not be a row; delete it, or write its gaps as \".\""
        )));
    }
    Ok(())
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\t' | ',' | ';') || is_wrapping(c)
}

/// Where a line has marks, and where separators.
fn outline(text: &str) -> Vec<bool> {
    text.trim_end().chars().map(is_separator).collect()
}

fn is_unmarked(text: &str) -> bool {
    text.chars().all(is_separator)
}

/// How many lines stand above the grid. A row with a stray mark must not pass for a title, so a title
/// is a line made mostly of characters that the grid doesn't use.
fn heading_len(lines: &[Line], marks: &Marks) -> usize {
    let has_words = |text: &str| {
        let is_foreign = |c: char| c.is_alphanumeric() && !marks.is_known(c);
        let is_value = |word: &str| word.len() > 1 && field_mark(word).is_some();
        text.split(is_separator).any(|word| word.contains(is_foreign) && !is_value(word))
    };
    let is_rule = |text: &str| {
        text.trim().len() > 2 && text.trim().chars().all(|c| c == '=') && !marks.is_chosen('=')
    };
    let first_row = lines
        .iter()
        .position(|line| !is_unmarked(line.1) && !has_words(line.1) && !is_rule(line.1));
    let (above, grid) = lines.split_at(first_row.unwrap_or(lines.len()));
    let mut grid_chars = BTreeSet::new();
    if !above.is_empty() {
        grid_chars.extend(grid.iter().flat_map(|line| line.1.chars()).take(1 << 16));
    }
    let is_title = |text: &str| {
        let written = || text.chars().filter(|&c| !is_separator(c));
        let foreign: Vec<char> = written().filter(|c| !grid_chars.contains(c)).collect();
        let varied = foreign.iter().any(|&c| c != foreign[0] || c.is_ascii_digit());
        // Under --cell any other mark is a gap, so a row may be made mostly of rare ones.
        let is_row = text.contains(|c| marks.is_chosen(c))
            && grid.first().is_some_and(|row| outline(row.1) == outline(text));
        // One long stray field, such as #DIV/0!, can outweigh the rest of a table's row.
        let words = || text.split(is_separator).filter(|word| !word.is_empty());
        let is_mark = |word: &&str| {
            field_mark(word).is_some() && word.chars().all(|c| grid_chars.contains(&c))
        };
        let is_row = is_row || 2 * words().filter(is_mark).count() > words().count();
        is_rule(text)
            || numbers_columns(text)
            || varied && 2 * foreign.len() > written().count() && !is_row
    };
    let is_heading = |(index, line): &(usize, &Line)| {
        is_unmarked(line.1) || is_title(line.1) || states_size(&lines[*index..])
    };
    let headed = above.iter().enumerate().take_while(is_heading).count();
    if grid.is_empty()
        || headed < above.len() && above[..headed].iter().all(|line| is_unmarked(line.1))
    {
        return 0;
    }
    if headed == above.len() && states_size(grid) {
        return headed + 1;
    }
    // Blank lines with no title above them may be rows of gaps.
    above[..headed].iter().rposition(|line| !is_unmarked(line.1)).map_or(0, |last| last + 1)
}

/// A header such as "0,1,2,3", as pandas writes.
fn numbers_columns(text: &str) -> bool {
    let numbers: Option<Vec<usize>> = text
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .map(|word| word.parse().ok())
        .collect();
    numbers.is_some_and(|numbers| {
        numbers.len() > 2
            && numbers[0] < 2
            && numbers.iter().copied().eq((numbers[0]..).take(numbers.len()))
    })
}

/// One or two numbers, as in "8", "10 10" or "3x4".
fn numbers_in(text: &str) -> Option<Vec<usize>> {
    let words = text
        .split(|c| is_separator(c) || matches!(c, 'x' | 'X' | '×'))
        .filter(|word| !word.is_empty());
    let numbers =
        words.take(3).map(|word| word.parse().ok().filter(|_| !word.starts_with(['0', '+'])));
    numbers.collect::<Option<Vec<_>>>().filter(|numbers| matches!(numbers.len(), 1 | 2))
}

/// Whether the first line gives the size of the rest, though it may look like a row: "10 10".
fn states_size(lines: &[Line]) -> bool {
    let Some(numbers) = numbers_in(lines[0].1) else { return false };
    let rows = || lines[1..].iter().map(|line| line.1).filter(|text| !text.trim().is_empty());
    let is_a_row = match numbers[..] {
        [1] | [1, 1] => rows().any(|text| text.contains(['0', '1'])),
        [_] => rows()
            .all(|text| text.trim().len() <= lines[0].1.trim().len() && text.contains(['0', '1'])),
        _ => false,
    };
    !is_a_row
        && (numbers.contains(&rows().count())
            || !rows().any(|text| text.contains('1')) && rows().next().is_some())
}

/// A grid that is smaller than its heading says has probably been cut off.
fn check_stated_size(heading: &[Line], rows: usize, width: usize) -> Result<(), InputError> {
    let last = heading.last().and_then(|&(line, text)| Some((line, numbers_in(text)?)));
    if let Some((line, numbers)) = last
        && let [first, second] = numbers[..]
    {
        Region::packed_len(first, second)?;
        if rows < first.min(second)
            || ![first, second].contains(&rows) && [first, second].contains(&width)
        {
            return Err(InputError::new(format_args!(
                "line {line} gives the size {first} by {second}, but {rows} rows follow"
            )));
        }
    }
    Ok(())
}
