//! Polyominoes in one orientation.

/// A set of cells `(x, y)`, y upwards, sorted and pushed into the corner at the origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) cells: Vec<(u32, u32)>,
}

impl Shape {
    /// From rows of `#` and `.`, the top one first.
    pub(super) fn drawn(rows: &[&str]) -> Self {
        let marks = rows
            .iter()
            .rev()
            .zip(0..)
            .flat_map(|(row, y)| row.bytes().zip(0..).map(move |(mark, x)| (mark, x, y)));
        Self::new(marks.filter(|&(mark, ..)| mark == b'#').map(|(_, x, y)| (x, y)).collect())
    }

    fn new(mut cells: Vec<(u32, u32)>) -> Self {
        cells.sort_unstable();
        Self { cells }
    }

    pub(super) fn width(&self) -> u32 {
        self.cells.iter().map(|&(x, _)| x + 1).max().unwrap_or(0)
    }

    pub(super) fn height(&self) -> u32 {
        self.cells.iter().map(|&(_, y)| y + 1).max().unwrap_or(0)
    }

    /// A quarter turn counter-clockwise.
    pub(super) fn turned(&self) -> Self {
        let height = self.height();
        Self::new(self.cells.iter().map(|&(x, y)| (height - 1 - y, x)).collect())
    }
}
