//! Grids as programs print them: nested lists, and tables with row labels.

use super::layout::Line;
use crate::input::error::InputError;

/// Rewrites a nested list as one line for each inner list, however it was wrapped. Lines above it stay.
pub(super) fn unnested(lines: &[Line]) -> Result<Option<Vec<(u64, String)>>, InputError> {
    let opens = |index: usize| {
        let start = lines[index].1.trim_start().trim_start_matches("array(");
        let mut rest = start
            .chars()
            .chain(lines[index + 1..].iter().flat_map(|line| line.1.chars()))
            .filter(|c| !c.is_whitespace());
        start.starts_with('[') && rest.nth(1) == Some('[')
    };
    let Some(first) = (0..lines.len()).find(|&index| opens(index)) else { return Ok(None) };
    let mut rows: Vec<_> =
        lines[..first].iter().map(|&(number, text)| (number, text.to_owned())).collect();
    let mut depth = 0;
    for &(number, text) in &lines[first..] {
        let refuse = |found: &str| {
            Err(InputError::new(format_args!(
                "line {number}: found {found}, expected a whole list of rows"
            )))
        };
        if text.split([' ', ',']).any(|word| word == "...") {
            return refuse("\"...\" in place of some values");
        }
        for c in text.trim_start().trim_start_matches("array(").chars().chain([' ']) {
            match (c, depth, rows[first..].last_mut()) {
                ('[', 0, None) => depth = 1,
                ('[', 1, _) => {
                    depth = 2;
                    rows.push((number, String::new()));
                }
                (']', 1.., _) => depth -= 1,
                (_, 2, Some((_, row))) if c != '[' => row.push(c),
                (' ' | '\t' | ',' | ')', ..) => {}
                _ => return refuse("more than rows in brackets"),
            }
        }
    }
    if depth > 0 {
        return Err(InputError::new("found the end of the file inside a list, expected \"]\""));
    }
    Ok(Some(rows))
}

/// Removes the header and the first column of a table whose rows are numbered, as pandas writes it.
pub(super) fn drop_labels(lines: &mut Vec<Line>, notices: &mut Vec<String>) {
    let [(number, header), rows @ ..] = &lines[..] else { return };
    let Some(separator) = header.chars().next().filter(|c| [',', ';', '\t'].contains(c)) else {
        return;
    };
    let names: Vec<&str> = header[1..].split(separator).map(str::trim).collect();
    let names_columns = names.len() > 1
        && !names.contains(&"")
        && names.iter().collect::<std::collections::HashSet<_>>().len() == names.len();
    let split: Option<Vec<(u64, usize, &str)>> =
        (rows.iter().filter(|line| !line.1.trim().is_empty()))
            .map(|&(number, text)| {
                text.split_once(separator)
                    .and_then(|(label, rest)| Some((number, label.trim().parse().ok()?, rest)))
            })
            .collect();
    let counts_up = |rows: &Vec<(u64, usize, &str)>| {
        rows.len() > 1
            && rows[0].1 < 2
            && rows.iter().zip(rows[0].1..).all(|(row, label)| row.1 == label)
    };
    if let Some(rows) = split.filter(|rows| names_columns && counts_up(rows)) {
        notices.push(format!("skipped line {number}, and the first column, as labels"));
        *lines = rows.into_iter().map(|(number, _, rest)| (number, rest)).collect();
    }
}
