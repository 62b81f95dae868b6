//! The well, with each row as a bit mask.

use std::fmt;

use super::shape::{Cell, Shape, as_rows};

#[derive(Clone)]
pub(super) struct Well {
    pub(super) width: usize,
    /// From the bottom to the top of the stack. Bit x is column x, and bit `width` marks a row of rubble,
    /// which stops a piece but is never full.
    pub(super) rows: Vec<u32>,
}

impl Well {
    pub(super) fn new(width: usize, cells: &[Cell]) -> Self {
        Self { width, rows: as_rows(cells) }
    }

    pub(super) fn full_row(&self) -> u32 {
        (1 << self.width) - 1
    }

    /// The cells that are taken in a row, which may lie above the stack.
    pub(super) fn row(&self, y: usize) -> u32 {
        self.rows.get(y).map_or(0, |row| row & self.full_row())
    }

    /// Whether the shape, put there, fills a row.
    #[inline]
    pub(super) fn is_cleared_by(&self, shape: &Shape, (left, bottom): Cell) -> bool {
        let old = |y| self.rows.get(y).unwrap_or(&0);
        shape.rows.iter().zip(bottom..).any(|(row, y)| old(y) | row << left == self.full_row())
    }

    /// Becomes `before` with the shape added.
    #[inline]
    pub(super) fn place(&mut self, before: &Self, shape: &Shape, (left, bottom): Cell) {
        self.rows.clone_from(&before.rows);
        for (row, y) in shape.rows.iter().zip(bottom..) {
            // A piece at rest starts no higher than the top of the stack.
            if y == self.rows.len() {
                self.rows.push(0);
            }
            self.rows[y] |= row << left;
        }
    }

    pub(super) fn clear_full_rows(&mut self) {
        let full = self.full_row();
        self.rows.retain(|&row| row != full);
        while self.rows.pop_if(|row| *row == 0).is_some() {}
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
