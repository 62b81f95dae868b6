//! Which of the four kinds a domino is.

use gridproof_core::domino::Cover;

use super::style::Kind;

/// A domino is north or west if its first cell has the colour of the cell nearest the box's top left
/// corner. On a diamond, that is the colour of a whole side, so no order, margin or hole changes it.
#[derive(Clone, Copy)]
pub(super) struct Kinds {
    nearest_diagonal: usize,
}

impl Kinds {
    pub(super) fn new(columns: usize, rows: usize, is_cell: impl Fn(usize, usize) -> bool) -> Self {
        let nearest_diagonal = (0..rows).fold(columns + rows, |nearest, row| {
            let mut nearer = 0..columns.min(nearest.saturating_sub(row));
            nearer.find(|&column| is_cell(row, column)).map_or(nearest, |column| row + column)
        });
        Self { nearest_diagonal }
    }

    /// The kind of the domino that has this half on this cell.
    pub(super) fn of(self, half: Cover, row: usize, column: usize) -> Option<Kind> {
        let kinds = match half {
            Cover::Gap | Cover::Bare => return None,
            Cover::Left => [Kind::North, Kind::South],
            Cover::Right => [Kind::South, Kind::North],
            Cover::Top => [Kind::West, Kind::East],
            Cover::Bottom => [Kind::East, Kind::West],
        };
        Some(kinds[(row + column + self.nearest_diagonal) % 2])
    }
}
