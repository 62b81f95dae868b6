//! A sweep's fronts as words, and the moves that change them at each cell.
//!
//! A front says which of the cells still to come are covered. Its letters are a bit mask for each column, whose lowest bit is the column's
//! next cell. A move is a word of the same length: what a placement adds, or all 0 if the cell is covered already.
//!
//! A tiling that a symmetry maps to itself is a tiling of the cells' orbits by the placements' orbits. The first cell of each orbit stands for it.
//! Two moves may then cover the same orbits, so a last letter numbers those. In a front it is always 0.

use super::stocks::{Spending, Stocks};
use crate::polyomino::puzzle::{Board, Cause, Limited, Placement, Symmetry};

/// The diagrams' routines recurse for each letter.
const MOST_COLUMNS: usize = 1024;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move {
    pub(super) spending: Spending,
    pub(super) word: Vec<u32>,
    pub(super) placement: Option<Placement>,
}

pub(super) struct Steps<'a> {
    pub(super) board: &'a Board,
    symmetry: Symmetry,
    pub(super) stocks: Stocks,
    /// Columns that lie this far apart are never in one front, and share a letter.
    columns: usize,
}

impl<'a> Steps<'a> {
    pub(super) fn new(board: &'a Board, symmetry: Symmetry) -> Limited<Self> {
        let mut steps = Self { board, symmetry, stocks: Stocks::new(board), columns: 1 };
        let mut spans = vec![(usize::MAX, 0); board.height];
        for (row, column) in steps.cells().map(|cell| board.row_and_column(cell)) {
            spans[row] = (spans[row].0.min(column), column + 1);
        }
        let reach = board.kinds.iter().map(|kind| kind.size.min(16) as usize).max().unwrap_or(1);
        for rows in spans.windows(reach.min(board.height).max(1)) {
            let (left, right) =
                rows.iter().fold((usize::MAX, 0), |all, row| (all.0.min(row.0), all.1.max(row.1)));
            steps.columns = steps.columns.max(right.saturating_sub(left));
        }
        if steps.columns > MOST_COLUMNS { Err(Cause::TooWide) } else { Ok(steps) }
    }

    pub(super) fn letters(&self) -> usize {
        self.columns + 1
    }

    /// The index of the letter that has this cell.
    pub(super) fn place(&self, cell: usize) -> usize {
        self.board.row_and_column(cell).1 % self.columns
    }

    /// The cells that the sweep visits.
    pub(super) fn cells(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.board.all_cells().filter(|&cell| self.is_visited(cell))
    }

    fn is_visited(&self, square: usize) -> bool {
        self.board.has(square) && self.first_of_orbit(square) == square
    }

    fn first_of_orbit(&self, cell: usize) -> usize {
        let next =
            |&at: &usize| Some(self.symmetry.map(self.board, at)).filter(|&next| next != cell);
        std::iter::successors(Some(cell), next).fold(cell, usize::min)
    }

    /// The moves at a cell, in order.
    pub(super) fn moves(&self, cell: usize) -> Vec<Move> {
        let placements = self.board.covering(cell, |square| self.first_of_orbit(square) >= cell);
        let idle = Move { spending: 0, word: vec![0; self.letters()], placement: None };
        let mut moves = Vec::from_iter(
            placements.filter_map(|placement| self.placing(cell, placement)).chain([idle]),
        );
        moves.sort_unstable();
        for alike in moves.chunk_by_mut(|a, b| (a.spending, &a.word) == (b.spending, &b.word)) {
            alike.iter_mut().zip(0..).for_each(|(one, number)| one.word[self.columns] = number);
        }
        moves
    }

    /// `None` if the placement overlaps an image of itself, or the supply is too small for them all.
    fn placing(&self, cell: usize, placement: Placement) -> Option<Move> {
        let (board, mut copies) = (self.board, 1);
        let own = Vec::from_iter(board.squares(placement));
        let mut image = self.symmetry.image(board, own.iter().copied());
        while image != own {
            if image.iter().any(|square| own.contains(square)) {
                return None;
            }
            (image, copies) = (self.symmetry.image(board, image.into_iter()), copies + 1);
        }
        let mut word = vec![0; self.letters()];
        for square in own.into_iter().map(|square| self.first_of_orbit(square)) {
            let above = (cell..=square).rev().step_by(board.stride()).skip(1);
            word[self.place(square)] |=
                1 << above.filter(|&square| self.is_visited(square)).count();
        }
        Some(Move {
            spending: self.stocks.spending(board.piece(placement), copies)?,
            word,
            placement: Some(placement),
        })
    }

    /// What a move makes of a front's letter at `place`, when the cell's own letter is at `own`.
    #[inline]
    pub(super) fn advance(&self, place: usize, own: usize, letter: u32, added: u32) -> Option<u32> {
        match letter | added {
            _ if place == self.columns => Some(0),
            _ if letter & added != 0 => None,
            both if place != own => Some(both),
            both => (both & 1 == 1).then_some(both >> 1),
        }
    }
}
