//! Which of the four kinds a domino is, and which half of its kind.

use gridproof_core::domino::{Cover, Packing};

use super::canvas::squares;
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

/// Flat dominoes fall in two classes by the parity of their left column, and upright ones by that of
/// their upper row. A gas is made of the commoner classes, wherever its weights' period starts.
#[derive(Clone, Copy)]
pub(super) struct Parities {
    commoner_column: usize,
    commoner_row: usize,
}

impl Parities {
    pub(super) fn new(packing: &Packing) -> Self {
        let (mut flat, mut upright) = ([0usize; 2], [0usize; 2]);
        squares(packing.width(), packing.height()).for_each(|(row, column)| {
            let cover = packing.cover(row, column);
            flat[column % 2] += usize::from(cover == Cover::Left);
            upright[row % 2] += usize::from(cover == Cover::Top);
        });
        let commoner = |[even, odd]: [usize; 2]| usize::from(odd > even);
        Self { commoner_column: commoner(flat), commoner_row: commoner(upright) }
    }

    /// Whether the domino that has this half on this cell is of a commoner class.
    pub(super) fn is_commoner(self, half: Cover, row: usize, column: usize) -> bool {
        match half {
            Cover::Gap | Cover::Bare => false,
            Cover::Left => column % 2 == self.commoner_column,
            Cover::Right => column % 2 != self.commoner_column,
            Cover::Top => row % 2 == self.commoner_row,
            Cover::Bottom => row % 2 != self.commoner_row,
        }
    }
}
