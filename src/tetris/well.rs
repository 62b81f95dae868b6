//! Drops shapes into a well held as a bitboard: cell `(x, y)` is bit `y · width + x`.

use super::shape::Shape;

/// A well's size. With room for a shape above it, it must fit 64 bits.
#[derive(Clone, Copy)]
pub(super) struct Well {
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Well {
    /// The cells after `shape` has fallen at `column` and full rows have vanished; `None` if it
    /// sticks out sideways or rests above the top.
    pub(super) fn drop(self, cells: u64, shape: &Shape, column: u32) -> Option<u64> {
        if column + shape.width() > self.width {
            return None;
        }
        let mask: u64 = shape.cells.iter().map(|&(x, y)| 1 << (y * self.width + column + x)).sum();
        let blocked = (0..self.height).rev().find(|row| cells & (mask << (row * self.width)) != 0);
        let rest = blocked.map_or(0, |row| row + 1);
        (rest + shape.height() <= self.height)
            .then(|| self.clear_rows(cells | (mask << (rest * self.width))))
    }

    fn clear_rows(self, cells: u64) -> u64 {
        let full = (1 << self.width) - 1;
        let rows = (0..self.height).rev().map(|row| (cells >> (row * self.width)) & full);
        rows.filter(|&row| row != full).fold(0, |above, row| (above << self.width) | row)
    }
}
