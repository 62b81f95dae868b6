//! A table written in place of a file's name, such as `1,2;2,1`.

use super::entries::{Entries, fields};
use super::table::WeightTable;
use crate::input::error::Parsed;

/// Whether an argument is meant as a table, well formed or not, rather than as a file's name.
/// Numbers alone are a table even if a file has that name, which `./` then reaches.
pub fn is_written_weights(text: &str, is_file: impl FnOnce() -> bool) -> bool {
    if text == "-" || ["/", "./", "../"].iter().any(|start| text.starts_with(start)) {
        return false;
    }
    let is_numbers = text.chars().all(|c| c.is_ascii_digit() || " .,;/+-−eE".contains(c))
        && !text.starts_with(['e', 'E']);
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        end.starts_with(char::is_alphabetic) && end.chars().all(char::is_alphanumeric)
    });
    let is_attempt = text.contains([',', ';']) || text.parse::<f64>().is_ok();
    is_numbers || is_attempt && !has_extension && !is_file()
}

/// Semicolons part the rows, and commas or else spaces the entries.
pub fn parse_written_weights(text: &str) -> Parsed<WeightTable> {
    let separator = if text.contains(',') { ',' } else { ' ' };
    let rows = || text.trim().split_terminator(';');
    let columns = rows().next().map_or(0, |first| fields(first, separator).count().max(1));
    let mut entries = Entries::new(rows().count(), columns, separator)?;
    for row in rows() {
        entries.push_row(None, fields(row, separator))?;
    }
    entries.finish()
}
