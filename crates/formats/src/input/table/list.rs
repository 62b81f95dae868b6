//! Nested lists, as JSON, Python, NumPy, C, MATLAB and Mathematica write them.
//!
//! ```text
//! list = code? open row ("," | blank | row)* close code?          array([[1, 0], [1, 1]])
//!      | code? "[" values ((";" | line end) values)* "]" code?    A = [1 0; 1 1];
//! row  = open values close | quote marks quote
//! ```

use super::form::between;
use crate::input::error::{Parsed, Place, offset, refuse};

const OPENING: [char; 3] = ['[', '{', '('];
const QUOTES: [char; 2] = ['"', '\''];

pub struct List<'a> {
    pub rows: Vec<&'a str>,
    /// Its rows are not strings, which would be drawn.
    pub is_table: bool,
    /// The lines above and below.
    pub beside: Vec<&'a str>,
}

/// The first list that starts in one of `lines`, which are slices of `text`.
pub fn find<'a>(text: &'a str, lines: &[&'a str]) -> Parsed<Option<List<'a>>> {
    let opening = |line: &&'a str| {
        let brackets = line[..line.floor_char_boundary(80)].match_indices(OPENING);
        let mut starts =
            brackets.map(|(at, _)| (line[..at].trim(), &text[offset(text, line) + at..]));
        Some((*line, starts.find(|(code, list)| opens(code, list))?.1[1..].trim_start()))
    };
    let Some((first, mut rest)) = lines.iter().find_map(opening) else { return Ok(None) };
    let (is_table, mut rows) = (!rest.starts_with(QUOTES), Vec::new());
    if rest.starts_with(char::is_numeric)
        && let Some(end) = rest.find(']')
    {
        // A line that ends in a comma goes on.
        let mut last = ' ';
        let ends_row = |c| std::mem::replace(&mut last, c) != ',' && c == '\n' || c == ';';
        rows.extend(rest[..end].split(ends_row).map(str::trim).filter(|row| !row.is_empty()));
        rest = &rest[end..];
    }
    while let Some(kind) = rest.chars().next().and_then(|open| "[{(\"'".find(open))
        && let Some((row, after)) = rest[1..].split_once(&"]})\"'"[kind..=kind])
        && (!is_table || !row.contains(OPENING))
    {
        rows.push(if is_table { row.trim().trim_end_matches(',') } else { row });
        rest = after.trim_start_matches([',', ' ', '\t', '\n']);
    }
    if !rest.contains([']', '}', ')']) {
        return refuse!("found the end of the file inside a list, expected its closing bracket");
    }
    if !rest.starts_with([']', '}', ')']) || rest.lines().take(1).any(|code| code.contains('[')) {
        return Place::of(text, rest).refuse("found more than rows in brackets");
    }
    let is_beside = |line: &&str| line.as_ptr() < first.as_ptr() || line.as_ptr() > rest.as_ptr();
    Ok(Some(List { rows, is_table, beside: lines.iter().copied().filter(is_beside).collect() }))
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
