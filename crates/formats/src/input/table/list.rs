//! Nested lists, as JSON, Python, NumPy, C, MATLAB and Mathematica write them.
//!
//! ```text
//! list = code? open row ("," | blank | row)* close code?          array([[1, 0], [1, 1]])
//!      | code? "[" values ((";" | line end) values)* "]" code?    A = [1 0; 1 1];
//! row  = open values close | quote marks quote
//! ```

use super::form::between;
use super::remarks::{REMARK, tokens};
use super::rows::Rows;
use crate::input::error::{Parsed, offset, refuse};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// The rows of the first list. The lines above and below it are taken for remarks.
pub fn find<'a>(all: &Rows<'a>) -> Parsed<Option<Rows<'a>>> {
    let opening = |(number, line): (usize, &&'a str)| {
        let list = |at: usize| &all.text[offset(all.text, line) + at..];
        let mut brackets = line[..line.floor_char_boundary(80)].match_indices(OPENING);
        let (at, _) = brackets.find(|&(at, _)| opens(line[..at].trim(), list(at)))?;
        Some((number, list(at + 1).trim_start()))
    };
    let Some((first, mut rest)) = all.lines.iter().enumerate().find_map(opening) else {
        return Ok(None);
    };
    // Rows that are strings are drawn.
    let (is_table, mut lines) = (!rest.starts_with(['"', '\'']), Vec::new());
    if rest.starts_with(char::is_numeric)
        && let Some(end) = rest.find(']')
    {
        // A line that ends in a comma goes on.
        let mut last = ' ';
        let ends_row = |c| std::mem::replace(&mut last, c) != ',' && c == '\n' || c == ';';
        lines.extend(rest[..end].split(ends_row).map(str::trim).filter(|row| !row.is_empty()));
        // NumPy wraps one long row over lines.
        let length = |row: &str| tokens(row).count();
        if let Some(two) = lines.windows(2).find(|two| length(two[0]) != length(two[1])) {
            return all.refuse(two[1], "found rows of two lengths; write each row on one line");
        }
        rest = &rest[end..];
    }
    while let Some(kind) = rest.chars().next().and_then(|open| "[{(\"'".find(open))
        && let Some((row, after)) = rest[1..].split_once(&"]})\"'"[kind..=kind])
        && (!is_table || !row.contains(OPENING))
    {
        lines.push(if is_table { row.trim().trim_end_matches(',') } else { row });
        rest = after.trim_start_matches([',', ' ', '\t', '\n']);
    }
    if !rest.contains(CLOSING) {
        return refuse!("found the end of the file inside a list, expected its closing bracket");
    }
    if !rest.starts_with(CLOSING) || rest.lines().take(1).any(|code| code.contains('[')) {
        return all.refuse(rest, "found more than rows in brackets");
    }
    let end = all.lines.partition_point(|line| line.as_ptr() <= rest.as_ptr());
    Ok(Some(Rows { lines, is_table, ..all.only(first..end, REMARK) }))
}

/// Whether the bracket that `list` starts with, after `code` on its line, opens a list.
fn opens(code: &str, list: &str) -> bool {
    let (rest, is_value) = (list[1..].trim_start(), code.ends_with(['=', '(']));
    let is_list = match rest.chars().next().unwrap_or_default() {
        first if list.starts_with('(') => first == '(',
        // `["#", "."]` is one row.
        '"' | '\'' => rest.chars().nth(2) != rest.chars().next() || list[1..].starts_with('\n'),
        '0'..='9' if list.starts_with('[') => {
            is_value || rest.matches([';', '\n', ']']).next() != Some("]")
        }
        first => OPENING.contains(&first),
    };
    is_list
        && (code.is_empty()
            || code.starts_with(char::is_alphabetic) && (is_value || code.ends_with(':')))
}

/// A line without the brackets or quotes round it, as when a list's rows are printed one by one.
pub fn unwrapped(line: &str) -> &str {
    let text = line.trim().trim_end_matches(',');
    // `[,1]` is R's label, and `"0,5"` is one field.
    let values = between(text, '[', ']').filter(|row| !row.contains(']') && !row.starts_with(','));
    let string = |quote| between(text, quote, quote).filter(|row| !row.contains([quote, ',']));
    values.or(string('"')).or(string('\'')).unwrap_or(line)
}
