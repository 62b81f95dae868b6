//! The format `gridproof.domino/1`.
//!
//! The tiling shows that so many dominoes fit. The obstruction shows that no more do: no two of its
//! cells touch, so each one that is covered uses up a neighbour, and there are too few of those.

use std::fmt;

use serde::Deserialize;

use crate::{Claim, counted, require};

#[derive(Deserialize)]
pub(crate) struct Proof {
    dominoes: i128,
    uncovered: i128,
    tiling: Vec<String>,
    obstruction: Option<Vec<String>>,
}

pub(crate) fn check(proof: Proof) -> Result<Claim, String> {
    let tiling = Grid::new("tiling", proof.tiling, "<>^v#.")?;
    for cell in tiling.find("<>^v") {
        let whole = tiling.mate(cell).and_then(|mate| tiling.mate(mate)) == Some(cell);
        require!(whole, "{cell}: the half '{}' has no other half", tiling.at(cell) as char);
    }
    let (dominoes, uncovered) = (tiling.find("<^").count(), tiling.find("#").count());
    require!(
        proof.dominoes == dominoes as i128,
        "\"dominoes\" is {}, but the tiling has {dominoes}",
        proof.dominoes
    );
    require!(
        proof.uncovered == uncovered as i128,
        "\"uncovered\" is {}, but the tiling leaves {uncovered}",
        proof.uncovered
    );

    let region = format!("the region of {}", counted(2 * dominoes + uncovered, "cell", "cells"));
    let packing = counted(dominoes, "domino", "dominoes");
    let sentence = match (proof.obstruction, tiling.find("#").next()) {
        (None, None) => format!("{region} has a tiling with {packing}"),
        (None, Some(cell)) => {
            return Err(format!("{cell}: the cell is uncovered, but there is no obstruction"));
        }
        (Some(_), None) => {
            return Err("nothing is uncovered, but the obstruction is not null".into());
        }
        (Some(rows), Some(_)) => {
            check_obstruction(&tiling, &Grid::new("obstruction", rows, "x.")?)?;
            format!(
                "{region} has no tiling; a largest packing has {packing} and leaves {uncovered} uncovered"
            )
        }
    };
    Ok(Claim { sentence, region: Some(tiling) })
}

fn check_obstruction(tiling: &Grid, obstruction: &Grid) -> Result<(), String> {
    let size = |grid: &Grid| format!("{} × {}", grid.width, grid.rows.len());
    require!(
        size(tiling) == size(obstruction),
        "the obstruction is {}, but the tiling is {}",
        size(obstruction),
        size(tiling)
    );
    let is_marked = |cell| obstruction.at(cell) == b'x';
    for cell in obstruction.find("x") {
        require!(tiling.at(cell) != b'.', "{cell}: the mark lies outside the region");
        require!(
            !cell.neighbours().into_iter().any(is_marked),
            "{cell}: the marked cell touches another"
        );
    }

    // Slide dominoes onto uncovered cells. Every cell that this can uncover must be marked, and no other.
    let mut unreached = obstruction.clone();
    let mut pending: Vec<Cell> = tiling.find("#").collect();
    while let Some(cell) = pending.pop() {
        require!(
            is_marked(cell),
            "{cell}: a packing of this size leaves the cell uncovered, but it is not marked"
        );
        if std::mem::replace(&mut unreached.rows[cell.row][cell.column], b'.') == b'x' {
            pending.extend(
                cell.neighbours().into_iter().filter_map(|neighbour| tiling.mate(neighbour)),
            );
        }
    }
    if let Some(cell) = unreached.find("x").next() {
        return Err(format!("{cell}: the cell is marked, but sliding dominoes never uncovers it"));
    }

    // The above implies this, but it is the argument that the claim rests on, so it is counted too.
    let neighbours =
        tiling.find("<>^v#").filter(|cell| cell.neighbours().into_iter().any(is_marked)).count();
    let (marked, uncovered) = (obstruction.find("x").count(), tiling.find("#").count());
    require!(
        marked == neighbours + uncovered,
        "{marked} marked cells with {neighbours} neighbours don't explain {uncovered} uncovered"
    );
    Ok(())
}

pub(crate) fn same_region(
    tiling: &Grid,
    width: usize,
    height: usize,
    is_cell: impl Fn(usize, usize) -> bool,
) -> Result<(), String> {
    for cell in tiling.find("<>^v#") {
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

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// East, west, south, north. A step off the top or the left lands far outside any grid.
    fn neighbours(self) -> [Self; 4] {
        let step = |down, right| Self {
            row: self.row.wrapping_add_signed(down),
            column: self.column.wrapping_add_signed(right),
        };
        [step(0, 1), step(0, -1), step(1, 0), step(-1, 0)]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

fn squares(width: usize, height: usize) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |row| (0..width).map(move |column| Cell { row, column }))
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    width: usize,
    rows: Vec<Vec<u8>>,
}

impl Grid {
    fn new(name: &str, rows: Vec<String>, marks: &str) -> Result<Self, String> {
        let width = rows.first().map_or(0, String::len);
        for (row, text) in rows.iter().enumerate() {
            for (column, mark) in text.chars().enumerate() {
                require!(
                    marks.contains(mark),
                    "{}: the {name} has the unknown mark {mark:?}",
                    Cell { row, column }
                );
            }
            require!(
                text.len() == width,
                "row {} of the {name} has {} marks, but row 1 has {width}",
                row + 1,
                text.len()
            );
        }
        Ok(Self { width, rows: rows.into_iter().map(String::into_bytes).collect() })
    }

    /// Everything outside the grid is a gap, so no domino wraps round an edge.
    fn at(&self, cell: Cell) -> u8 {
        self.rows.get(cell.row).and_then(|row| row.get(cell.column)).copied().unwrap_or(b'.')
    }

    fn find(&self, marks: &'static str) -> impl Iterator<Item = Cell> {
        squares(self.width, self.rows.len())
            .filter(|&cell| marks.bytes().any(|mark| mark == self.at(cell)))
    }

    /// The cell that a domino's half points to.
    fn mate(&self, cell: Cell) -> Option<Cell> {
        Some(cell.neighbours()[b"<>^v".iter().position(|&half| half == self.at(cell))?])
    }
}
