//! A table that has been read, and what its readers share.

use std::fmt;

use gridproof_core::domino::Weight;

use crate::input::error::{InputError, Notices, Parsed, refuse};
use crate::wording::counted;

const MOST_ENTRIES: u64 = 1 << 25;

/// One or more rows of equal length.
#[derive(Debug, PartialEq, Eq)]
pub struct WeightTable {
    pub columns: usize,
    /// Row by row.
    pub entries: Vec<Weight>,
}

impl WeightTable {
    /// Drops what lies outside a region's box.
    pub fn within(mut self, width: usize, height: usize, notices: Notices) -> Self {
        let (rows, columns) = (self.entries.len() / self.columns, self.columns);
        let (height, width) = (height.clamp(1, rows), width.clamp(1, columns));
        if (height, width) != (rows, columns) {
            notices.push(
                format!(
                    "the table has {}, but only the first {} lie in the region's box",
                    size(rows as u64, columns as u64),
                    size(height as u64, width as u64)
                )
                .into(),
            );
            let mut is_inside = (0..columns).map(|column| column < width).cycle();
            self.entries.truncate(height * columns);
            self.entries.retain(|_| is_inside.next() == Some(true));
            self.entries.shrink_to_fit();
            self.columns = width;
        }
        self
    }
}

fn size(rows: u64, columns: u64) -> String {
    format!("{} and {}", counted(rows, "row", "rows"), counted(columns, "column", "columns"))
}

pub(super) fn admit_size(rows: u64, columns: u64) -> Parsed<()> {
    match rows.saturating_mul(columns) {
        0 => refuse!("found no weights, expected one or more rows of them"),
        1..=MOST_ENTRIES => Ok(()),
        _ => refuse!("found {}, expected at most {MOST_ENTRIES} weights", size(rows, columns)),
    }
}

/// An entry's row and column, from 0, and its line if it is in a text file.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub line: Option<u64>,
    pub row: usize,
    pub column: usize,
}

impl Spot {
    pub fn blame(self, message: impl fmt::Display) -> InputError {
        let line = self.line.map(|line| format!("line {line}, ")).unwrap_or_default();
        let (row, column) = (self.row + 1, self.column + 1);
        InputError::new(format_args!("{line}row {row}, column {column}: {message}"))
    }
}
