//! The one reader of grids in text. It serves regions, weights, pieces, starts and fields.
//!
//! A file is a *grid* with *remarks* above and below. The grid has one of a few strict *forms*:
//!
//! ```text
//! a drawing    a table      with labels    a nested list
//! ##.          1,1,0        ,A,B,C         [[1, 1, 0],
//! .##          0,1,1        1,x,x,          [0, 1, 1]]
//!                           2,,x,x
//! ```
//!
//! A *reading* is a form, and a choice of what is no part of the grid: a line with its size, a
//! header, a column of labels. It fits if all that is left are the caller's [`Entries`].
//!
//! 1. A grid that is *clean* as it stands, with one spelling for each mark, is that grid: `0,1`
//!    over `1,1`.
//! 2. Otherwise, if one reading fits, it is the answer, and a notice says what was left out:
//!    `0,1,2` over `1,1,0`.
//! 3. If two fit, or none, the file is refused. `0,1` over `1.0,1.0` may have a header or not, so
//!    the message gives the flags for each.
//!
//! Three conventions keep everyday files from having two readings: a line of words at either end
//! is a remark, an empty corner beside labels that count means labels, and single spaces between
//! marks are separators.

pub(super) mod form;
mod labels;
mod list;
mod readings;
pub(super) mod remarks;
pub(super) mod rows;

use self::rows::{Entries, Rows};
use super::error::{Notices, Parsed, Place};
use crate::message;
use crate::message::{Message, Parameter};
use crate::wording::{dimensions, quoted};

/// Reads `lines`, which are slices of `text`. With `as_is`, nothing is left out.
pub fn read<E: Entries>(
    text: &str,
    lines: Vec<&str>,
    entries: &E,
    as_is: bool,
    notices: Notices,
) -> Parsed<E::Value> {
    let mut found = readings::readings(Rows { text, lines, ..Rows::default() }, entries, as_is)?;
    if found.len() > 1 {
        let start = message![format!("line {}: found more than one reading", found[0].0.top())];
        let offers = found.iter().map(|(rows, grid)| offer(rows, grid.size, entries.has_flags()));
        return Err(offers.fold(start, Message::and).into());
    }
    let (Rows { mut skipped, has_labels, .. }, mut grid) = found.remove(0);
    skipped.sort_by_key(|(line, _)| line.as_ptr());
    let mut parts = Vec::from_iter(skipped.iter().take(6).map(|(line, what)| {
        format!("line {}, {}, as {what}; ", Place::of(text, line).line, quoted(line.trim()))
    }));
    parts.extend((skipped.len() > 6).then(|| format!("{} more; ", skipped.len() - 6)));
    parts.extend(has_labels.then(|| "the first column, as labels; ".into()));
    if !parts.is_empty() || E::TELLS_SIZE {
        let (start, size) = (if parts.is_empty() { "" } else { "skipped " }, grid.size);
        notices.push(format!("{start}{}read {}", parts.concat(), dimensions(size)).into());
    }
    notices.append(&mut grid.notices);
    Ok(grid.value)
}

/// A reading, and how to ask for it.
fn offer(rows: &Rows, size: [usize; 2], has_flags: bool) -> Message {
    // Flags reach only what lies above the grid.
    let is_out_of_reach = |line: &&str| !has_flags || line.as_ptr() > rows.lines[0].as_ptr();
    let lines = rows.skipped.iter().map(|own| own.0).filter(is_out_of_reach).take(9);
    let delete = |line| format!("delete line {}, ", Place::of(rows.text, line).line);
    let mut edits = String::from_iter(lines.map(delete));
    edits.extend((rows.has_labels && !has_flags).then_some("delete the first column, "));
    let mut offer = message![format!("; for {}, {edits}give ", dimensions(size))];
    let skips = [("skip_rows", rows.top() - 1), ("skip_columns", rows.has_labels.into())];
    for (name, count) in skips.into_iter().filter(|skip| has_flags && skip.1 > 0) {
        offer = message![offer, Parameter::set(name, count), " "];
    }
    offer.and(Parameter::on("as_is"))
}
