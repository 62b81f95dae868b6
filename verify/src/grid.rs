//! A proof's rectangle of marks, a byte for each.

use std::borrow::Cow;
use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::stop::{STEPS_PER_QUESTION, Stop};
use crate::wording::require;

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) width: usize,
    pub(crate) height: usize,
    marks: Vec<u8>,
    /// The first row of another length, and that length. The grid ends above it.
    misfit: Option<(usize, usize)>,
    /// If the cells are triangles: the parity of row plus column at which they point up.
    ups: Option<usize>,
}

impl Grid {
    pub(crate) fn parse(json: &RawValue) -> serde_json::Result<Self> {
        json.deserialize_seq(Self {
            width: 0,
            height: 0,
            marks: Vec::with_capacity(json.get().len()),
            misfit: None,
            ups: None,
        })
    }

    /// Fails unless it is a rectangle of these marks.
    pub(crate) fn check(&self, name: &str, marks: &'static str, stop: &Stop) -> Result<(), String> {
        if let Some(index) = self.indices(marks, false, stop).next() {
            let mark =
                String::from_utf8_lossy(&self.marks[index..]).chars().next().unwrap_or_default();
            return Err(format!("{}: the {name} has the unknown mark {mark:?}", self.cell(index)));
        }
        self.misfit.map_or(Ok(()), |(row, len)| {
            Err(format!(
                "row {} of the {name} has {len} marks, but row 1 has {}",
                row + 1,
                self.width
            ))
        })
    }

    /// Takes the cells for triangles, given the marks of those that point up and down. Each such mark becomes the one of `squares` at its place.
    pub(crate) fn flatten(
        &mut self,
        [ups, downs, squares]: [&str; 3],
        stop: &Stop,
    ) -> Result<(), String> {
        for index in (0..self.marks.len()).take_while(|_| !stop.after(1)) {
            let (cell, mark) = (self.cell(index), char::from(self.marks[index]));
            let Some(at) = ups.find(mark).or(downs.find(mark)) else { continue };
            let parity = (cell.row + cell.column + usize::from(downs.contains(mark))) % 2;
            require!(
                *self.ups.get_or_insert(parity) == parity,
                "{cell}: the triangle points the wrong way"
            );
            self.marks[index] =
                squares.as_bytes()[at + if downs.contains(mark) { ups.len() } else { 0 }];
        }
        self.ups.get_or_insert(0);
        Ok(())
    }

    /// `None` if the cells are squares.
    pub(crate) fn points_up(&self, cell: Cell) -> Option<bool> {
        self.ups.map(|parity| (cell.row ^ cell.column) % 2 == parity)
    }

    /// The places that share a side with a cell. A `^` has none above it, and a `v` none below.
    pub(crate) fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let lacking = self.points_up(cell).map(|is_up| cell.step(if is_up { -1 } else { 1 }, 0));
        cell.neighbours().into_iter().filter(move |&other| Some(other) != lacking)
    }

    /// Everything outside the grid is a gap, so no domino wraps round an edge.
    pub(crate) fn at(&self, Cell { row, column }: Cell) -> u8 {
        if row < self.height && column < self.width {
            self.marks[row * self.width + column]
        } else {
            b'.'
        }
    }

    pub(crate) fn set(&mut self, cell: Cell, mark: u8) {
        self.marks[cell.row * self.width + cell.column] = mark;
    }

    pub(crate) fn find(&self, marks: &'static str, stop: &Stop) -> impl Iterator<Item = Cell> {
        self.indices(marks, true, stop).map(|index| self.cell(index))
    }

    pub(crate) fn count(&self, mark: u8, stop: &Stop) -> usize {
        let runs = self.marks.chunks(STEPS_PER_QUESTION).take_while(|run| !stop.after(run.len()));
        runs.map(|run| run.iter().filter(|&&own| own == mark).count()).sum()
    }

    /// The indices of these marks if `is_listed`, and otherwise of all other marks.
    fn indices(
        &self,
        marks: &'static str,
        is_listed: bool,
        stop: &Stop,
    ) -> impl Iterator<Item = usize> {
        let mut is_found = [!is_listed; 256];
        marks.bytes().for_each(|mark| is_found[usize::from(mark)] = is_listed);
        let run = STEPS_PER_QUESTION.min(self.marks.len());
        (0..self.marks.len())
            .take_while(move |index| index % STEPS_PER_QUESTION > 0 || !stop.after(run))
            .filter(move |&index| is_found[usize::from(self.marks[index])])
    }

    /// The cell that a domino's half points to.
    pub(crate) fn mate(&self, cell: Cell) -> Option<Cell> {
        Some(cell.neighbours()[b"<>^v".iter().position(|&half| half == self.at(cell))?])
    }

    fn cell(&self, index: usize) -> Cell {
        Cell { row: index / self.width, column: index % self.width }
    }
}

impl<'a> Visitor<'a> for Grid {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        #[derive(Deserialize)]
        struct Row<'a>(#[serde(borrow)] Cow<'a, str>);
        while let Some(Row(row)) = rows.next_element()? {
            if self.height == 0 {
                self.width = row.len();
            }
            self.misfit =
                self.misfit.or((row.len() != self.width).then_some((self.height, row.len())));
            if self.misfit.is_none() {
                self.marks.extend(row.as_bytes());
                self.height += 1;
            }
        }
        Ok(self)
    }
}

pub(crate) fn same_region(
    tiling: &Grid,
    width: usize,
    height: usize,
    is_cell: impl Fn(usize, usize) -> bool,
    first_points_up: Option<bool>,
) -> Result<(), String> {
    let shape = |is_triangular| if is_triangular { "triangles" } else { "squares" };
    let (own, other) = (shape(tiling.ups.is_some()), shape(first_points_up.is_some()));
    require!(own == other, "the proof is about {own}, but the region has {other}");
    for cell in tiling.find("<>^v#", &Stop::new(&|| false)) {
        let is_alike = tiling.points_up(Cell { row: 0, column: 0 }) == first_points_up;
        require!(is_alike, "{cell}: the proof's triangle points the other way");
        require!(
            cell.row < height && cell.column < width && is_cell(cell.row, cell.column),
            "{cell}: the proof has a cell that the region lacks"
        );
    }
    for cell in squares(width, height).filter(|cell| is_cell(cell.row, cell.column)) {
        require!(tiling.at(cell) != b'.', "{cell}: the region has a cell that the proof lacks");
    }
    Ok(())
}

/// Cells compare in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub(crate) row: usize,
    pub(crate) column: usize,
}

impl Cell {
    pub(crate) fn counted_from_1((row, column): (usize, usize)) -> Self {
        Self { row, column }.step(-1, -1)
    }

    /// A step off the top or the left lands far outside any grid.
    pub(crate) fn step(self, down: isize, right: isize) -> Self {
        Self {
            row: self.row.wrapping_add_signed(down),
            column: self.column.wrapping_add_signed(right),
        }
    }

    /// East, west, south, north.
    pub(crate) fn neighbours(self) -> [Self; 4] {
        [self.step(0, 1), self.step(0, -1), self.step(1, 0), self.step(-1, 0)]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row.wrapping_add(1), self.column.wrapping_add(1))
    }
}

fn squares(width: usize, height: usize) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |row| (0..width).map(move |column| Cell { row, column }))
}
