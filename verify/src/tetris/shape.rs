//! Drawings, and pieces in one rotation.

use crate::wording::require;

/// A column from the left and a row from the bottom, both from 0.
pub(super) type Cell = (usize, usize);

/// The cells marked `#` in rows that are listed from the top. They must lie in a box of this size.
pub(super) fn marked(
    rows: &[impl AsRef<str>],
    (width, height): (usize, usize),
    name: &str,
) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    for (y, row) in rows.iter().rev().enumerate() {
        for (x, mark) in row.as_ref().bytes().enumerate().filter(|&(_, mark)| mark != b'.') {
            require!(mark == b'#', "a drawing has marks other than # and .");
            require!(x < width && y < height, "{name} doesn't fit in {width}x{height}");
            cells.push((x, y));
        }
    }
    Ok(cells)
}

/// The lower left corner of the least box round some cells.
pub(super) fn corner(cells: &[Cell]) -> Cell {
    cells.iter().fold((usize::MAX, usize::MAX), |least, &(x, y)| (least.0.min(x), least.1.min(y)))
}

/// A bit mask for each row up to the highest cell. Bit x is column x.
pub(super) fn as_rows(cells: &[Cell]) -> Vec<u32> {
    let mut rows = vec![0; cells.iter().map(|cell| cell.1 + 1).max().unwrap_or(0)];
    cells.iter().for_each(|&(x, y)| rows[y] |= 1 << x);
    rows
}

/// Cells whose corner is (0, 0).
#[derive(Clone, PartialEq)]
pub(super) struct Shape {
    pub(super) cells: Vec<Cell>,
    /// The same as bit masks, from the bottom.
    pub(super) rows: Vec<u32>,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Shape {
    pub(super) fn new(cells: &[Cell]) -> Self {
        let (left, bottom) = corner(cells);
        let mut cells: Vec<_> = cells.iter().map(|&(x, y)| (x - left, y - bottom)).collect();
        cells.sort_unstable();
        let width = cells.iter().map(|cell| cell.0 + 1).max().unwrap_or(0);
        let rows = as_rows(&cells);
        Self { cells, width, height: rows.len(), rows }
    }

    /// The drawing, and its quarter turns counter-clockwise until they repeat: 1, 2 or 4 shapes.
    pub(super) fn rotations(rows: &[String]) -> Result<Vec<Self>, String> {
        let cells = marked(rows, (16, 16), "a piece")?;
        require!(corner(&cells) == (0, 0), "a piece must touch its drawing's left and bottom");
        let (mut rotations, mut shape) = (Vec::new(), Self::new(&cells));
        while !rotations.contains(&shape) {
            let turned = shape.mapped(|(x, y)| (shape.height - 1 - y, x));
            rotations.push(std::mem::replace(&mut shape, turned));
        }
        Ok(rotations)
    }

    pub(super) fn mirrored(&self) -> Self {
        self.mapped(|(x, y)| (self.width - 1 - x, y))
    }

    fn mapped(&self, map: impl Fn(Cell) -> Cell) -> Self {
        Self::new(&self.cells.iter().copied().map(map).collect::<Vec<_>>())
    }
}
