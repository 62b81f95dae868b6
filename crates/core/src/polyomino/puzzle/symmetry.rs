//! The turns and flips that map a board to itself.

use super::board::Board;

/// Its bits say: transpose, then reverse the rows, then the columns.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    pub(crate) const IDENTITY: Self = Self(0);

    /// The identity is the first. One-sided pieces allow only turns.
    pub(crate) fn all(board: &Board) -> Vec<Self> {
        let holds = |symmetry: &Self| {
            (symmetry.0 & 1 == 0 || board.width == board.height)
                && (symmetry.0.count_ones().is_multiple_of(2) || !board.is_one_sided)
                && board.all_cells().all(|cell| board.has(symmetry.map(board, cell)))
        };
        (0..8).map(Self).filter(holds).collect()
    }

    pub(crate) fn map(self, board: &Board, cell: usize) -> usize {
        if self == Self::IDENTITY {
            return cell;
        }
        let (row, column) = board.row_and_column(cell);
        let (row, column) = if self.0 & 1 != 0 { (column, row) } else { (row, column) };
        let row = if self.0 & 2 != 0 { board.height - 1 - row } else { row };
        row * board.stride() + if self.0 & 4 != 0 { board.width - 1 - column } else { column }
    }

    /// The image of some cells, in reading order.
    pub(crate) fn image(self, board: &Board, cells: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut image = Vec::from_iter(cells.map(|cell| self.map(board, cell)));
        image.sort_unstable();
        image
    }
}
