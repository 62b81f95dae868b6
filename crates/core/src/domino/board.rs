//! A region with dominoes on it, a byte to a cell.
//!
//! Rows follow one another with a gap between them and a row of gaps above and below, so every cell
//! has four neighbours to look at. The stride is odd, so a cell's colour is its index's parity.

use super::region::Region;

// A cell's low three bits. The last four say where the other half of its domino lies.
pub(super) const GAP: u8 = 0;
pub(super) const BARE: u8 = 1;
pub(super) const EAST: u8 = 2;
pub(super) const WEST: u8 = 3;
pub(super) const SOUTH: u8 = 4;
pub(super) const NORTH: u8 = 5;
pub(super) const STATE: u8 = 7;
pub(super) const DIRECTIONS: [u8; 4] = [EAST, WEST, SOUTH, NORTH];

/// The search for a larger packing need never touch this cell again.
pub(super) const SETTLED: u8 = 8;
/// Visited by a search. In a finished packing, part of the obstruction.
pub(super) const MARKED: u8 = 16;

pub(super) fn opposite(direction: u8) -> u8 {
    direction ^ 1
}

/// A cell that is neither settled nor marked.
pub(super) fn is_open(cell: u8) -> bool {
    (BARE..=NORTH).contains(&cell)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) stride: usize,
    pub(super) cells: Vec<u8>,
    steps: [isize; 8],
}

impl Board {
    /// The region with no dominoes on it. Its indices fit 32 bits.
    pub(super) fn new(region: &Region) -> Self {
        let mut board = Self::of_gaps(region.width(), region.height());
        for row in 0..board.height {
            let eights = board.cells[(row + 1) * board.stride..].as_chunks_mut().0;
            for (eight, &bits) in eights.iter_mut().zip(region.packed_row(row)) {
                *eight = ((u64::from(bits).wrapping_mul(0x8040_2010_0804_0201) >> 7)
                    & 0x0101_0101_0101_0101)
                    .to_le_bytes();
            }
        }
        board
    }

    pub(super) fn of_gaps(width: usize, height: usize) -> Self {
        let stride = (width + 1) | 1;
        // The extra bytes let the last row be unpacked eight cells at a time.
        let cells = vec![GAP; stride * (height + 2) + 8];
        let down = stride as isize;
        Self { width, height, stride, cells, steps: [0, 0, 1, -1, down, -down, 0, 0] }
    }

    pub(super) fn index(&self, row: usize, column: usize) -> usize {
        (row + 1) * self.stride + column
    }

    /// The row and column of a cell.
    pub(super) fn place(&self, index: usize) -> (usize, usize) {
        (index / self.stride - 1, index % self.stride)
    }

    pub(super) fn row(&self, row: usize) -> &[u8] {
        &self.cells[self.index(row, 0)..][..self.width]
    }

    /// The neighbour in a direction. Given a cell's own byte, that is its mate, or else itself.
    #[inline]
    pub(super) fn step(&self, index: usize, direction: u8) -> usize {
        index.wrapping_add_signed(self.steps[usize::from(direction & STATE)])
    }

    /// Lays a domino from this cell in this direction, over whatever was there.
    #[inline]
    pub(super) fn lay(&mut self, index: usize, direction: u8) {
        let other = self.step(index, direction);
        self.cells[index] = direction;
        self.cells[other] = opposite(direction);
    }

    /// Settles a cell and its mate.
    #[inline]
    pub(super) fn settle(&mut self, index: usize) {
        let mate = self.step(index, self.cells[index]);
        self.cells[index] |= SETTLED;
        self.cells[mate] |= SETTLED;
    }

    /// The bare cells that are not settled, by colour.
    pub(super) fn bare_cells(&self) -> [Vec<u32>; 2] {
        let mut bare = [Vec::new(), Vec::new()];
        for (block, start) in self.cells.chunks(32).zip((0..).step_by(32)) {
            // Without a short cut, the test of a whole block is vector code.
            if block.iter().fold(false, |any, &cell| any | (cell == BARE)) {
                for (_, index) in block.iter().zip(start..).filter(|&(&cell, _)| cell == BARE) {
                    bare[index as usize % 2].push(index);
                }
            }
        }
        bare
    }
}
