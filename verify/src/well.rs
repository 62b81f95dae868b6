//! A plain Tetris, cell by cell.

use std::fmt;

use crate::wording::require;

const EMPTY: u8 = b'.';
const FULL: u8 = b'#';
/// Stops a piece, but never helps to fill a row.
pub(crate) const RUBBLE: u8 = b'%';

/// The cells `(x, y)` marked `#` in rows that are listed from the top, sorted.
fn marked(rows: &[String]) -> Result<Vec<(usize, usize)>, String> {
    require!(
        rows.iter().all(|row| row.chars().all(|mark| "#.".contains(mark))),
        "a drawing has marks other than # and ."
    );
    Ok(rows
        .iter()
        .rev()
        .enumerate()
        .flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x, y)))
        .collect())
}

#[derive(PartialEq)]
pub(crate) struct Shape {
    cells: Vec<(usize, usize)>,
    pub(crate) width: usize,
    height: usize,
}

impl Shape {
    /// The drawing after 0 to 3 quarter turns counter-clockwise.
    pub(crate) fn rotations(rows: &[String]) -> Result<[Self; 4], String> {
        let shape = Self::new(marked(rows)?);
        let is_tight = shape.cells.iter().any(|cell| cell.0 == 0)
            && shape.cells.iter().any(|cell| cell.1 == 0);
        require!(
            is_tight && shape.width.max(shape.height) <= 16,
            "a piece must touch its drawing's left and bottom, and span at most 16"
        );
        let turned = |shape: &Self| {
            Self::new(shape.cells.iter().map(|&(x, y)| (shape.height - 1 - y, x)).collect())
        };
        let once = turned(&shape);
        let twice = turned(&once);
        let thrice = turned(&twice);
        Ok([shape, once, twice, thrice])
    }

    fn new(mut cells: Vec<(usize, usize)>) -> Self {
        cells.sort_unstable();
        let width = cells.iter().map(|cell| cell.0 + 1).max().unwrap_or(0);
        let height = cells.iter().map(|cell| cell.1 + 1).max().unwrap_or(0);
        Self { cells, width, height }
    }

    pub(crate) fn mirrored(&self) -> Self {
        Self::new(self.cells.iter().map(|&(x, y)| (self.width - 1 - x, y)).collect())
    }
}

/// The rows up to the top of the stack, the lowest first.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Well {
    width: usize,
    cells: Vec<u8>,
}

impl Well {
    pub(crate) fn new(width: usize, height: usize, start: &[String]) -> Result<Self, String> {
        require!(
            width <= 16 && (1..=256).contains(&width.saturating_mul(height)),
            "the well must have 1 to 16 columns and 1 to 256 cells"
        );
        let mut well = Self { width, cells: Vec::new() };
        for (x, y) in marked(start)? {
            require!(x < width && y < height, "the start doesn't fit the well");
            well.fill(x, y);
        }
        require!(well.rows().all(|row| row.contains(&EMPTY)), "the start has a full row");
        Ok(well)
    }

    pub(crate) fn rows(&self) -> std::slice::Chunks<'_, u8> {
        self.cells.chunks(self.width)
    }

    fn is_taken(&self, x: usize, y: usize) -> bool {
        self.cells.get(y * self.width + x).is_some_and(|&cell| cell != EMPTY)
    }

    fn fill(&mut self, x: usize, y: usize) {
        self.cells.resize(self.cells.len().max((y + 1) * self.width), EMPTY);
        self.cells[y * self.width + x] = FULL;
    }

    /// The well after the move, and whether a row vanished; `None` if the move doesn't fit.
    pub(crate) fn drop(
        &self,
        shape: &Shape,
        column: usize,
        height: usize,
        after_clear: bool,
    ) -> Option<(Self, bool)> {
        if column + shape.width > self.width {
            return None;
        }
        let mut bottom = self.rows().len();
        while bottom > 0
            && !shape.cells.iter().any(|&(x, y)| self.is_taken(column + x, bottom - 1 + y))
        {
            bottom -= 1;
        }
        if !after_clear && bottom + shape.height > height {
            return None;
        }
        let mut next = self.clone();
        shape.cells.iter().for_each(|&(x, y)| next.fill(column + x, bottom + y));
        let rows_before = next.rows().len();
        for start in (bottom..bottom + shape.height).rev().map(|y| y * self.width) {
            if next.cells[start..start + self.width].iter().all(|&cell| cell == FULL) {
                next.cells.drain(start..start + self.width);
            }
        }
        let cleared = next.rows().len() < rows_before;
        next.cells.truncate(
            next.rows()
                .rposition(|row| row.iter().any(|&cell| cell != EMPTY))
                .map_or(0, |y| (y + 1) * self.width),
        );
        (next.rows().len() <= height).then_some((next, cleared))
    }

    /// In each row with a covered hole or with rubble, turns all that lies under the surface to rubble.
    pub(crate) fn spoil_rows_with_holes(&mut self) {
        let mut covered = vec![false; self.width];
        for row in self.cells.chunks_mut(self.width).rev() {
            covered.iter_mut().zip(&*row).for_each(|(covered, &cell)| *covered |= cell != EMPTY);
            if row.iter().zip(&covered).any(|(&cell, &covered)| covered && cell != FULL) {
                row.iter_mut()
                    .zip(&covered)
                    .filter(|pair| *pair.1)
                    .for_each(|(cell, _)| *cell = RUBBLE);
            }
        }
    }

    pub(crate) fn mirrored(&self) -> Self {
        Self {
            width: self.width,
            cells: self.rows().flat_map(|row| row.iter().rev()).copied().collect(),
        }
    }
}

impl fmt::Display for Well {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<String> =
            self.rows().rev().map(|row| row.iter().map(|&cell| cell as char).collect()).collect();
        if rows.is_empty() { f.write_str("empty") } else { f.write_str(&rows.join("/")) }
    }
}
