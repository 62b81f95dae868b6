//! What the spaces between marks are.

use super::fields::{Line, value};
use super::marks::Marks;
use crate::input::error::{Notices, Parsed, refuse};

/// Whether spaces part a table's fields, rather than being a drawing's gaps.
pub fn part_fields(lines: &[Line], marks: Marks, notices: Notices) -> Parsed<bool> {
    let texts = || lines.iter().filter(|line| !line.is_blank()).map(|line| line.text);
    let words = || texts().flat_map(str::split_whitespace);
    let shape =
        |text: &str| (text.len() - text.trim_start().len(), text.split_whitespace().count());
    let (indent, count) = texts().next().map(shape).unwrap_or_default();
    let same_count = || texts().all(|text| shape(text).1 == count);
    if words().any(|word| value(word.trim_matches(['"', '\''])).is_none()) {
        // Marks touch; but numbers in columns, or with a 0 and other gaps, are numbers that aren't marks.
        let has = |signs: &[char]| texts().any(|text| text.trim().contains(signs));
        let are_numbers = || words().all(|word| word.replace(',', ".").parse::<f64>().is_ok());
        return Ok(
            (count > 1 && same_count() || has(&['0']) && has(&[' ', '.', '-'])) && are_numbers()
        );
    }
    let is_even = texts().all(|text| shape(text).0 == indent && !text.trim().contains("  "));
    let writes_gaps = words().any(|word| !word.starts_with(|mark| marks.is_cell(mark)));
    let is_in_step = |text: &str| text.chars().skip(1 - indent % 2).step_by(2).all(|c| c == ' ');
    let has_pair = |line: &&Line| line.text.trim().split("  ").any(|run| run.trim().contains(' '));
    let is_doubtful =
        writes_gaps || !matches!(marks, Marks::Piece | Marks::Well) && texts().all(is_in_step);
    match lines.iter().find(has_pair).filter(|_| is_doubtful) {
        _ if words().any(|word| word.chars().count() > 1) => Ok(true),
        _ if texts().all(|text| shape(text).1 < 2) => Ok(false),
        _ if writes_gaps && (is_even || same_count()) => Ok(true),
        _ if words().all(|word| word == "1")
            && (is_even || texts().all(|text| Some(text) == texts().next())) =>
        {
            Ok(true)
        }
        Some(_) if is_even => {
            notices.push(
                "read the spaces as a table's separators; if they are gaps, draw them as \".\""
                    .into(),
            );
            Ok(true)
        }
        Some(Line { number, .. }) => refuse!(
            "line {number}: found spaces that may be gaps or a table's separators; write every gap as \".\""
        ),
        None => Ok(false),
    }
}
