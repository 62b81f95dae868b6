//! The square grid, and the triangular one as a part of it.
//!
//! A row of triangles is a row of squares. Only a `^` touches the cell below it, so the triangular lattice is a brick wall, and
//! a lozenge is a domino on it:
//!
//! ```text
//!      /\  /\        ^ ─ v ─ ^
//!     /__\/__\       │       │
//!     \  /\  /       v ─ ^ ─ v
//!      \/  \/
//! ```

use super::domino::{Domino, beside};
use crate::named_enum::named_enum;

named_enum! {
    /// How a domino or a lozenge lies. A lozenge is named by where its `v` is from its `^`.
    pub enum Way {
        /// A flat domino.
        Horizontal,
        /// An upright domino.
        Vertical,
        /// The lozenge `v^`.
        Left,
        /// The lozenge `^v`.
        Right,
        /// The lozenge of a `^` over a `v`.
        Below,
    }
}

impl Way {
    /// As on the command line, such as `horizontal`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether its second cell is below its first, and not on its right.
    pub fn is_upright(self) -> bool {
        matches!(self, Self::Vertical | Self::Below)
    }
}

/// The shape of a region's cells: squares, or triangles that point up and down in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lattice {
    is_triangular: bool,
    /// The dark cells have an odd sum of row and column.
    is_odd: bool,
    /// Only a component's can be: its wall lacks flat edges, not upright ones.
    is_transposed: bool,
}

impl Lattice {
    /// That of dominoes.
    pub const SQUARE: Self = Self { is_triangular: false, is_odd: false, is_transposed: false };

    /// That of lozenges, by the triangle in row 0 and column 0.
    pub const fn triangular(first_points_up: bool) -> Self {
        Self { is_triangular: true, is_odd: !first_points_up, is_transposed: false }
    }

    /// Whether its pieces are lozenges.
    #[inline]
    pub fn is_triangular(self) -> bool {
        self.is_triangular
    }

    /// Whether a square has the colour of the top left one, or a triangle points up.
    #[inline]
    pub fn is_dark(self, row: usize, column: usize) -> bool {
        (row ^ column) % 2 == usize::from(self.is_odd)
    }

    /// The ways in which its pieces lie.
    pub fn ways(self) -> &'static [Way] {
        match self.is_triangular {
            false => &[Way::Horizontal, Way::Vertical],
            true => &[Way::Left, Way::Right, Way::Below],
        }
    }

    /// The way of the piece that goes right or down from this cell, if one does.
    #[inline]
    pub fn way(self, row: usize, column: usize, is_upright: bool) -> Option<Way> {
        match (self.is_triangular, is_upright, self.is_dark(row, column)) {
            (false, false, _) => Some(Way::Horizontal),
            (false, true, _) => Some(Way::Vertical),
            (true, false, false) => Some(Way::Left),
            (true, false, true) => Some(Way::Right),
            (true, true, is_dark) => is_dark.then_some(Way::Below),
        }
    }

    /// The places that share a side with this one. Those past the top or the left lie far outside any box.
    pub fn neighbours(self, row: usize, column: usize) -> impl Iterator<Item = (usize, usize)> {
        let lacking = self.is_triangular.then(|| 2 + usize::from(self.is_dark(row, column)));
        let all = beside(row, column).into_iter().enumerate();
        all.filter(move |side| Some(side.0) != lacking).map(|side| side.1)
    }

    /// A cell's corners anticlockwise, from the first in reading order. Among triangles, a column of corners is half a side wide.
    pub fn corners(self, row: usize, column: usize) -> impl Iterator<Item = (usize, usize)> {
        let offsets: &[_] = match (self.is_triangular, self.is_dark(row, column)) {
            (false, _) => &[(0, 0), (1, 0), (1, 1), (0, 1)],
            (true, true) => &[(0, 1), (1, 0), (1, 2)],
            (true, false) => &[(0, 0), (1, 1), (0, 2)],
        };
        offsets.iter().map(move |(down, right)| (row + down, column + right))
    }

    /// The columns of corners in a box of so many columns of cells.
    pub fn corner_columns(self, columns: usize) -> usize {
        columns + 1 + usize::from(self.is_triangular)
    }

    /// Of a cell.
    pub(crate) fn sides(self) -> usize {
        4 - usize::from(self.is_triangular)
    }

    /// Whether the two cells share a side.
    #[inline]
    pub(crate) fn joins(self, Domino { row, column, upright }: Domino) -> bool {
        !self.is_triangular
            || upright == self.is_transposed
            || self.is_dark(row as usize, column as usize)
    }

    /// As it looks from a dark cell, with rows and columns exchanged or not.
    pub(crate) fn seen_from_dark(self, is_transposed: bool) -> Self {
        let is_transposed = self.is_triangular && self.is_transposed != is_transposed;
        Self { is_odd: false, is_transposed, ..self }
    }

    /// Exchanges a row and a column if the lattice is transposed, which leads to the usual one and back.
    pub(crate) fn upright(self, (row, column): (usize, usize)) -> (usize, usize) {
        if self.is_transposed { (column, row) } else { (row, column) }
    }

    /// A piece's share of a tiling's volume, up to a constant: each flip that raises the heights adds 1 to the sum.
    /// It follows the piece's distance from a middle row, or else from a middle column.
    pub(crate) fn tilt(self, domino: Domino, by_rows: bool, middle: u32) -> i64 {
        let Domino { row, column, upright } = domino;
        let is_dark = self.is_dark(row as usize, column as usize);
        let distance = i64::from(if by_rows { row } else { column }) - i64::from(middle);
        match (self.is_triangular, upright) {
            _ if upright == by_rows => 0,
            (false, _) if is_dark == upright => distance,
            (false, _) => -distance,
            (true, true) => distance.div_euclid(2),
            (true, false) => -distance * i64::from(is_dark),
        }
    }
}
