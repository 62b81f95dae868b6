//! One domino at its place on the grid.

/// By its top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Domino {
    pub(crate) row: u32,
    pub(crate) column: u32,
    pub(crate) upright: bool,
}

impl Domino {
    pub(crate) fn new(row: usize, column: usize, upright: bool) -> Self {
        Self { row: row as u32, column: column as u32, upright }
    }

    /// The north, south, west or east side, from 0 to 3, of an Aztec diamond's block (i, j).
    pub(crate) fn in_block(order: usize, i: usize, j: usize, side: usize) -> Self {
        let (row, column) = (i + j, order - 1 + j - i);
        Self::new(row + usize::from(side == 1), column + usize::from(side == 3), side >= 2)
    }

    pub(crate) fn cells(self) -> [(usize, usize); 2] {
        let (row, column) = (self.row as usize, self.column as usize);
        [(row, column), (row + usize::from(self.upright), column + usize::from(!self.upright))]
    }

    pub(crate) fn transposed(self) -> Self {
        Self { row: self.column, column: self.row, upright: !self.upright }
    }
}

/// Dominoes that cover some set of cells, in any order.
pub(crate) type Tiling = Vec<Domino>;

/// The squares to the east, west, south and north. A step off the top or the left lands far outside any box.
pub(crate) fn beside(row: usize, column: usize) -> [(usize, usize); 4] {
    let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    [(row, column + 1), (row, left), (row + 1, column), (above, column)]
}
