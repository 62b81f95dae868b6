//! A line that gives the grid's size.

use gridproof_core::domino::Region;

use super::fields::{Line, Separator, value};

/// One or two numbers, as in "8", "10 10" or "3x4".
pub fn numbers(text: &str) -> Option<Vec<usize>> {
    let words =
        text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty() && *word != "×");
    let number = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    let sides = match Vec::from_iter(words.take(4))[..] {
        [both] => Vec::from_iter(both.split(['x', 'X', '×'])),
        [first, second] | [first, "x" | "X", second] if !text.starts_with([',', ';', '\t']) => {
            vec![first, second]
        }
        _ => return None,
    };
    (sides.len() < 3).then(|| sides.into_iter().map(number).collect())?
}

/// Whether a line of numbers is parted and counted like the digits below it, or is all ones.
pub fn may_be_row(line: &Line, below: &[Line]) -> bool {
    let mut rows = below.iter().filter(|row| !row.is_blank());
    let separator = Separator::of(below);
    let is_digit = |name: &str| {
        matches!(value(name), Some('0' | '1')) || name.chars().all(|c| "01".contains(c))
    };
    let is_alike = |row: &Line| match separator.names(line).count() {
        1 => {
            row.text.trim_end().len() <= line.text.trim_end().len()
                && !line.text.contains(['x', 'X'])
        }
        _ => separator.names(row).count() == 2,
    };
    rows.clone().take(2).all(|row| separator.names(row).all(is_digit))
        && (rows.all(is_alike) || separator.names(line).all(|name| name == "1"))
}

/// Blank rows at the ends, and blanks at the ends of rows, may have been added or lost.
pub fn fits(size: &[usize], region: &Region, below: &[Line]) -> bool {
    let least = below.iter().filter(|row| !row.is_blank()).count().min(region.height());
    let may_be_wider = !below.iter().any(|row| row.text.contains(['.', '0', '1', '_', '-']));
    let is_wide =
        |side| size.len() == 1 || side == region.width() || side > region.width() && may_be_wider;
    size.iter()
        .zip(size.iter().rev())
        .any(|(height, &width)| (least..=region.height()).contains(height) && is_wide(width))
}
