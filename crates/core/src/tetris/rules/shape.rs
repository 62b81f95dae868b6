//! Polyominoes in one orientation.

use crate::ones::ones;

/// A set of cells, as a bit mask for each row: the lowest row first, and bit 0 on the left. It touches
/// its box on every side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub(crate) rows: Vec<u16>,
}

impl Shape {
    /// From cells `(x, y)`, y upwards, that lie in the corner at the origin and below 16.
    pub(crate) fn new(cells: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let mut rows = Vec::new();
        for (x, y) in cells {
            rows.resize(rows.len().max(y as usize + 1), 0);
            rows[y as usize] |= 1 << x;
        }
        Self { rows }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (u32, u32)> {
        let in_row = |(&row, y): (&u16, u32)| ones(row.into()).map(move |x| (x as u32, y));
        self.rows.iter().zip(0..).flat_map(in_row)
    }

    pub(crate) fn width(&self) -> u32 {
        u16::BITS - self.rows.iter().fold(0, |all, row| all | row).leading_zeros()
    }

    pub(crate) fn height(&self) -> u32 {
        self.rows.len() as u32
    }

    pub(crate) fn mirrored(&self) -> Self {
        Self::new(self.cells().map(|(x, y)| (self.width() - 1 - x, y)))
    }

    /// This shape after 0 to 3 quarter turns counter-clockwise, without repeats.
    pub(crate) fn rotations(&self) -> Vec<Self> {
        let turned = |shape: &Self| {
            Some(Self::new(shape.cells().map(|(x, y)| (shape.height() - 1 - y, x))))
                .filter(|next| next != self)
        };
        std::iter::successors(Some(self.clone()), turned).collect()
    }

    pub(crate) fn is_connected(&self) -> bool {
        let mut unreached: Vec<_> = self.cells().collect();
        let mut pending: Vec<_> = unreached.pop().into_iter().collect();
        while let Some((x, y)) = pending.pop() {
            pending.extend(
                unreached.extract_if(.., |other| x.abs_diff(other.0) + y.abs_diff(other.1) == 1),
            );
        }
        unreached.is_empty()
    }
}

/// The rows up to the highest that has a cell.
pub(crate) fn stack_height(rows: &[u16]) -> usize {
    rows.iter().rposition(|&row| row != 0).map_or(0, |top| top + 1)
}

/// Rows as text of `#` and `.`, the top one first.
pub(crate) fn drawn(rows: &[u16], width: u32) -> Vec<String> {
    let line = |row: &u16| (0..width).map(|x| if row >> x & 1 == 1 { '#' } else { '.' }).collect();
    rows.iter().rev().map(line).collect()
}
