//! A region with dominoes on it, a byte to a cell.
//!
//! Rows follow one another with a gap between them and a row of gaps above and below, so every cell
//! has four neighbours to look at. The stride is odd, so a cell's colour is its index's parity.

use super::region::Region;

// A cell's low three bits. The last four say where the other half of its domino lies.
pub(crate) const GAP: u8 = 0;
pub(crate) const BARE: u8 = 1;
pub(crate) const EAST: u8 = 2;
pub(crate) const WEST: u8 = 3;
pub(crate) const SOUTH: u8 = 4;
pub(crate) const NORTH: u8 = 5;
pub(crate) const STATE: u8 = 7;
pub(crate) const DIRECTIONS: [u8; 4] = [EAST, WEST, SOUTH, NORTH];

/// The search for a larger packing need never touch this cell again.
pub(crate) const SETTLED: u8 = 8;
/// Visited by a search. In a finished packing, part of the obstruction.
pub(crate) const MARKED: u8 = 16;

pub(crate) fn opposite(direction: u8) -> u8 {
    direction ^ 1
}

/// A cell that is neither settled nor marked.
pub(crate) fn is_open(cell: u8) -> bool {
    (BARE..=NORTH).contains(&cell)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) stride: usize,
    pub(crate) cells: Vec<u8>,
    steps: [isize; 8],
}

impl Board {
    /// The region with no dominoes on it. Its indices fit 32 bits.
    pub(crate) fn new(region: &Region) -> Self {
        let mut board = Self::of_gaps(region.width(), region.height());
        for row in 0..board.height {
            let eights = board.cells[(row + 1) * board.stride..].as_chunks_mut().0;
            for (eight, &bits) in eights.iter_mut().zip(region.packed_row(row)) {
                // The product has a copy of the bits for each byte, shifted so that its own comes lowest.
                let copies = u64::from(bits).wrapping_mul(0x8040_2010_0804_0201) >> 7;
                *eight = (copies & 0x0101_0101_0101_0101).to_le_bytes();
            }
        }
        board
    }

    pub(crate) fn of_gaps(width: usize, height: usize) -> Self {
        let stride = (width + 1) | 1;
        // The extra bytes let the last row be unpacked eight cells at a time.
        let cells = vec![GAP; stride * (height + 2) + 8];
        let down = stride as isize;
        Self { width, height, stride, cells, steps: [0, 0, 1, -1, down, -down, 0, 0] }
    }

    #[inline]
    pub(crate) fn index(&self, row: usize, column: usize) -> usize {
        (row + 1) * self.stride + column
    }

    /// The row and column of a cell.
    #[inline]
    pub(crate) fn place(&self, index: usize) -> (usize, usize) {
        (index / self.stride - 1, index % self.stride)
    }

    pub(crate) fn row(&self, row: usize) -> &[u8] {
        &self.cells[self.index(row, 0)..][..self.width]
    }

    /// The neighbour in a direction. Given a cell's own byte, that is its mate, or else itself.
    #[inline]
    pub(crate) fn step(&self, index: usize, direction: u8) -> usize {
        index.wrapping_add_signed(self.steps[usize::from(direction & STATE)])
    }

    /// Lays a domino from this cell in this direction, over whatever was there.
    #[inline]
    pub(crate) fn lay(&mut self, index: usize, direction: u8) {
        let other = self.step(index, direction);
        self.cells[index] = direction;
        self.cells[other] = opposite(direction);
    }

    /// Settles a cell and its mate.
    #[inline]
    pub(crate) fn settle(&mut self, index: usize) {
        let mate = self.step(index, self.cells[index]);
        self.cells[index] |= SETTLED;
        self.cells[mate] |= SETTLED;
    }
}
