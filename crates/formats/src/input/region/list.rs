//! Nested lists as JSON, Python, NumPy and C print them. Most are not JSON, so they are unpacked here.

use super::fields::{Line, value};
use crate::input::error::{Parsed, refuse};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// The lines that a list spans, and each of its rows with its line's number.
type List = (std::ops::Range<usize>, Vec<(u64, String)>);

/// The first list of lists or of strings. Code may stand round it, as in
/// `grid = array([…], dtype=bool)`.
pub fn find(lines: &[Line]) -> Parsed<List> {
    let opening = |index: usize| {
        let (text, below) = (lines[index].text, lines.get(index + 1).map_or("", |line| line.text));
        let opens = |at: &usize| {
            let (code, rest) = (text[..*at].trim(), text[at + 1..].trim_start());
            let rest = if rest.is_empty() { below.trim_start() } else { rest };
            let first_string = rest.split(QUOTES).nth(1);
            let is_one_row = first_string.and_then(value).is_some() && text.contains(CLOSING);
            (code.is_empty()
                || code.starts_with(char::is_alphabetic) && code.ends_with(['=', '(', ':']))
                && if text[*at..].starts_with('(') {
                    rest.starts_with('(')
                } else {
                    rest.starts_with(OPENING) || rest.starts_with(QUOTES) && !is_one_row
                }
        };
        let start = &text[..text.floor_char_boundary(80)];
        Some((index, start.match_indices(OPENING).map(|found| found.0).find(opens)?))
    };
    let Some((first, at)) = (0..lines.len()).find_map(opening) else {
        return Ok((0..0, Vec::new()));
    };
    let (mut rows, mut end_of_row) = (Vec::<(u64, String)>::new(), None);
    for (index, &Line { number, text, .. }) in lines.iter().enumerate().skip(first) {
        let mut chars = text[if index == first { at + 1 } else { 0 }..].chars();
        while let Some(c) = chars.next() {
            match (end_of_row, rows.last_mut()) {
                _ if c == '.'
                    && chars.as_str().starts_with("..")
                    && !end_of_row.is_some_and(|end| QUOTES.contains(&end)) =>
                {
                    return refuse!("line {number}: found \"...\" in place of some values");
                }
                (Some(end), _) if c == end => end_of_row = None,
                (Some(_), Some(row)) if !OPENING.contains(&c) => row.1.push(c),
                (None, _) if c == ',' || c.is_whitespace() => {}
                (None, _) if CLOSING.contains(&c) && !chars.as_str().contains('[') => {
                    return Ok((first..index + 1, rows));
                }
                (None, _) if let Some(kind) = "[{(\"'".find(c) => {
                    end_of_row = "]})\"'".chars().nth(kind);
                    rows.push((number, String::new()));
                }
                _ => {
                    return refuse!(
                        "line {number}: found more than rows in brackets, expected a whole list of rows"
                    );
                }
            }
        }
        rows.last_mut()
            .filter(|_| end_of_row.is_some())
            .into_iter()
            .for_each(|row| row.1.push(' '));
    }
    refuse!("found the end of the file inside a list, expected its closing bracket")
}

/// A row without the brackets or quotes that are round all of it.
pub fn unwrapped(line: Line) -> Line {
    let (text, indent) = (line.text.trim().trim_end_matches(','), line.text.find(|c| c != ' '));
    let inner = |(open, close)| {
        text.strip_prefix(open)?
            .strip_suffix(close)
            .filter(|inner| !inner.contains(close) && value(inner).is_none())
    };
    let inner = [('[', ']'), ('"', '"'), ('\'', '\'')].into_iter().find_map(inner);
    inner.map_or(line, |text| Line { text, ..line.from(indent.unwrap_or(0) + 1) })
}
