//! A domino at its place.

/// By its top left cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Domino {
    pub(super) row: u32,
    pub(super) column: u32,
    pub(super) upright: bool,
}

impl Domino {
    pub(super) fn new(row: usize, column: usize, upright: bool) -> Self {
        Self { row: row as u32, column: column as u32, upright }
    }

    pub(super) fn cells(self) -> [(usize, usize); 2] {
        let (row, column) = (self.row as usize, self.column as usize);
        [(row, column), (row + usize::from(self.upright), column + usize::from(!self.upright))]
    }

    pub(super) fn transposed(self) -> Self {
        Self { row: self.column, column: self.row, upright: !self.upright }
    }
}
