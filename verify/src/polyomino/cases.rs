//! Replays a search. The proof only chooses the cells; every way to cover each is found here.

use super::puzzle::{Puzzle, placed};
use crate::grid::{Cell, Grid};
use crate::stop::Stop;
use crate::wording::require;

/// A piece, and its cells in reading order.
type Way = (usize, Vec<Cell>);

struct Position<'a> {
    puzzle: &'a Puzzle,
    bare: Grid,
    bare_cells: usize,
    copies: Vec<u64>,
}

impl Position<'_> {
    /// Whether one more copy is within the supply, and leaves enough cells for the copies that are still owed.
    fn allows(&self, piece: usize) -> bool {
        let Self { puzzle, copies, .. } = self;
        let owed = |other: usize| {
            puzzle.pieces[other].least.saturating_sub(copies[other] + u64::from(other == piece))
        };
        let needed = (0..copies.len())
            .map(|other| u128::from(owed(other)) * puzzle.size(other) as u128)
            .sum::<u128>();
        puzzle.pieces[piece].most != Some(copies[piece])
            && needed + puzzle.size(piece) as u128 <= self.bare_cells as u128
    }

    /// The ways to cover a cell, the last first.
    fn ways(&self, cell: Cell, stop: &Stop) -> Vec<Way> {
        let mut ways = Vec::new();
        for (piece, shapes) in
            self.puzzle.shapes.iter().enumerate().filter(|piece| self.allows(piece.0))
        {
            for shape in shapes.iter().filter(|shape| !stop.after(shape.len().pow(2))) {
                let all =
                    shape.iter().map(|&(down, right)| placed(shape, cell.step(-down, -right)));
                let fitting =
                    all.filter(|cells| cells.clone().all(|cell| self.bare.at(cell) == b'#'));
                ways.extend(fitting.map(|cells| (piece, cells.collect())));
            }
        }
        ways.sort_by(|a, b| b.cmp(a));
        ways
    }

    fn place(&mut self, (piece, cells): &Way) {
        cells.iter().for_each(|&cell| self.bare.set(cell, b'.'));
        (self.bare_cells, self.copies[*piece]) =
            (self.bare_cells - cells.len(), self.copies[*piece] + 1);
    }

    fn lift(&mut self, (piece, cells): &Way) {
        cells.iter().for_each(|&cell| self.bare.set(cell, b'#'));
        (self.bare_cells, self.copies[*piece]) =
            (self.bare_cells + cells.len(), self.copies[*piece] - 1);
    }
}

pub(super) fn check(puzzle: &Puzzle, cases: &[(usize, usize)], stop: &Stop) -> Result<(), String> {
    let copies = vec![0; puzzle.pieces.len()];
    let mut position =
        Position { puzzle, bare: puzzle.region.clone(), bare_cells: puzzle.cells, copies };
    // For each open case, its ways that have not yet failed. The last of each list is placed.
    let mut open: Vec<Vec<Way>> = Vec::new();
    for (number, &cell) in (1..).zip(cases).take_while(|_| !stop.after(64)) {
        let cell = Cell::counted_from_1(cell);
        require!(number == 1 || !open.is_empty(), "case {number} comes after the search has ended");
        require!(position.bare.at(cell) == b'#', "case {number}: {cell} is no bare cell");
        open.push(position.ways(cell, stop));
        while open.pop_if(|ways| ways.is_empty()).is_some() {
            open.last_mut().and_then(Vec::pop).inspect(|failed| position.lift(failed));
        }
        open.last().and_then(|ways| ways.last()).inspect(|way| position.place(way));
    }
    require!(!cases.is_empty() && open.is_empty(), "the cases end before every way has failed");
    Ok(())
}
