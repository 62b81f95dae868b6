//! The well, with each row as a bit mask.

use std::fmt;

use super::shape::{Cell, Shape};

#[derive(Clone)]
pub(super) struct Well {
    pub(super) width: usize,
    /// From the bottom to the top of the stack. Bit x is column x, and bit `width` marks a row of rubble,
    /// which stops a piece but is never full.
    pub(super) rows: Vec<u32>,
}

impl Well {
    pub(super) fn new(width: usize, cells: &[Cell]) -> Self {
        let mut rows = vec![0; cells.iter().map(|cell| cell.1 + 1).max().unwrap_or(0)];
        cells.iter().for_each(|&(x, y)| rows[y] |= 1 << x);
        Self { width, rows }
    }

    pub(super) fn full_row(&self) -> u32 {
        (1 << self.width) - 1
    }

    /// The cells that are taken in a row, which may lie above the stack.
    pub(super) fn row(&self, y: usize) -> u32 {
        self.rows.get(y).map_or(0, |row| row & self.full_row())
    }

    /// Becomes `before` with the shape added and full rows gone. True if there were any.
    #[inline]
    pub(super) fn place(&mut self, before: &Self, shape: &Shape, (left, bottom): Cell) -> bool {
        let (full, top) = (self.full_row(), before.rows.len().max(bottom + shape.height));
        self.rows.clear();
        self.rows.extend((0..top).map(|y| before.rows.get(y).copied().unwrap_or(0)));
        let mut clears = false;
        for &(x, y) in &shape.cells {
            self.rows[bottom + y] |= 1 << (left + x);
            clears |= self.rows[bottom + y] == full;
        }
        if clears {
            self.rows.retain(|&row| row != full);
            while self.rows.pop_if(|row| *row == 0).is_some() {}
        }
        clears
    }

    /// In each row with a covered hole or with rubble, turns all that lies under the surface to rubble.
    pub(super) fn spoil_rows_with_holes(&mut self) {
        let (full, mut covered) = (self.full_row(), 0);
        for row in self.rows.iter_mut().rev() {
            covered |= *row & full;
            if *row != covered {
                *row = covered | 1 << self.width;
            }
        }
    }

    pub(super) fn mirrored_row(&self, row: u32) -> u32 {
        row.reverse_bits() >> (32 - self.width) | row & !self.full_row()
    }
}

impl fmt::Display for Well {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let drawn = |row: &u32| {
            let taken = if row >> self.width == 0 { '#' } else { '%' };
            (0..self.width).map(|x| if row >> x & 1 == 1 { taken } else { '.' }).collect()
        };
        let rows: Vec<String> = self.rows.iter().rev().map(drawn).collect();
        if rows.is_empty() { f.write_str("empty") } else { f.write_str(&rows.join("/")) }
    }
}
