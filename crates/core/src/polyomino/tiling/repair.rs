//! Tiles a large region cell by cell, and mends each dead end in a small window.
//!
//! All cells before the current one stay covered. If that can't be covered, the pieces round it are lifted, and a search covers the
//! cells up to it again. Later cells may be left bare, so whatever doesn't add up is carried along to the end. The cells come in reading
//! order, except that those still to come always stay connected.

use std::collections::BinaryHeap;

use rand_chacha::ChaCha8Rng;

use super::search::{Outcome, Search};
use crate::polyomino::puzzle::{Board, Limited, Placement, Stock, Work};

const BARE: Placement = Placement { anchor: u32::MAX, shape: 0 };
/// A window's search gets so many steps for each of its cells.
const STEPS_PER_CELL: u64 = 20;
const LARGEST_RADIUS: usize = 24;

pub(super) struct Repair<'a> {
    board: &'a Board,
    order: Vec<u32>,
    /// Each cell's place in the order.
    ranks: Vec<u32>,
    covers: Vec<Placement>,
    stock: Stock<'a>,
}

impl<'a> Repair<'a> {
    pub(super) const BYTES_PER_SQUARE: usize = 48;

    pub(super) fn new(board: &'a Board, work: &Work) -> Limited<Self> {
        // A flood from the last cell, which always takes the latest cell that it touches. The order is its reverse.
        let (mut order, mut is_reached) =
            (Vec::with_capacity(board.cells), vec![false; board.is_cell.len()]);
        let mut shore = BinaryHeap::new();
        for source in board.all_cells().rev() {
            shore.extend((!std::mem::replace(&mut is_reached[source], true)).then_some(source));
            while let Some(cell) = shore.pop() {
                work.control.check()?;
                order.push(cell as u32);
                shore.extend(
                    board.beside(cell).into_iter().filter(|&it| {
                        board.has(it) && !std::mem::replace(&mut is_reached[it], true)
                    }),
                );
            }
        }
        order.reverse();
        let mut ranks = vec![0; board.is_cell.len()];
        order.iter().zip(0..).for_each(|(&cell, rank)| ranks[cell as usize] = rank);
        Ok(Self { board, order, covers: vec![BARE; ranks.len()], ranks, stock: Stock::new(board) })
    }

    /// A tiling, or the cell that could not be mended in so many steps.
    pub(super) fn run(
        &mut self,
        steps: u64,
        random: &mut ChaCha8Rng,
        work: &Work,
    ) -> Limited<Result<Vec<Placement>, usize>> {
        self.covers.fill(BARE);
        self.stock = Stock::new(self.board);
        work.control.report(0, self.order.len() as u64);
        for rank in 0..self.order.len() {
            let cell = self.order[rank] as usize;
            if self.covers[cell] == BARE {
                work.control.check()?;
                match self.snuggest(cell) {
                    Some(placement) => self.place(placement),
                    None if self.mend(cell, steps, random, work)? => {
                        work.control.report(rank as u64, self.order.len() as u64)
                    }
                    None => return Ok(Err(cell)),
                }
            }
        }
        let firsts =
            self.board.all_cells().filter(|&cell| self.covers[cell].anchor as usize == cell);
        Ok(Ok(firsts.map(|cell| self.covers[cell]).collect()))
    }

    /// Of the piece that is furthest behind its supply, the placement whose cells come soonest.
    fn snuggest(&self, cell: usize) -> Option<Placement> {
        let fitting = self.board.covering(cell, |square| self.covers[square] == BARE);
        fitting.filter(|&it| self.stock.allows(self.board.piece(it))).min_by_key(|&placement| {
            let piece = self.board.piece(placement);
            let (kind, used) = (self.board.kinds[piece], self.stock.used[piece]);
            // Owed pieces keep pace with the cells, and other bounded ones are saved for the repairs.
            let is_behind =
                used * (self.order.len() as u64) < kind.least * u64::from(self.ranks[cell] + 1);
            let lead = if is_behind || kind.most == u64::MAX && kind.least == 0 {
                u64::from(!is_behind) * 256
            } else {
                512
            } + (256 * used).checked_div(kind.least).unwrap_or(0).min(255);
            (
                lead,
                self.board
                    .squares(placement)
                    .map(|square| u64::from(self.ranks[square]))
                    .sum::<u64>()
                    * 64
                    / kind.size,
            )
        })
    }

    fn place(&mut self, placement: Placement) {
        self.board.squares(placement).for_each(|square| self.covers[square] = placement);
        self.stock.take(self.board.piece(placement));
    }

    fn mend(
        &mut self,
        cell: usize,
        mut steps: u64,
        random: &mut ChaCha8Rng,
        work: &Work,
    ) -> Limited<bool> {
        let (board, mut radius, mut effort) = (self.board, 1, 1);
        while steps > 0 {
            let (mut lifted, mut required) = (Vec::new(), vec![cell]);
            for square in board.window(cell, radius) {
                let placement = self.covers[square];
                if placement != BARE {
                    board.squares(placement).for_each(|square| self.covers[square] = BARE);
                    self.stock.put_back(board.piece(placement));
                    required.extend(
                        board
                            .squares(placement)
                            .filter(|&square| self.ranks[square] < self.ranks[cell]),
                    );
                    lifted.push(placement);
                }
            }
            required.sort_unstable();
            let mut own_steps = (effort * STEPS_PER_CELL * required.len() as u64).min(steps);
            steps = steps.saturating_sub(own_steps + required.len() as u64);
            let mut search = Search::new(board, self.stock.clone(), required, |square| {
                self.covers[square] == BARE
            });
            if search.run(&mut own_steps, Some(random), work)? == Outcome::Found {
                search.solution().for_each(|placement| self.place(placement));
                return Ok(true);
            }
            steps += own_steps / 2;
            lifted.into_iter().for_each(|placement| self.place(placement));
            radius += 1 + radius / 4;
            if radius > LARGEST_RADIUS {
                (radius, effort) = (2, 2 * effort);
            }
        }
        Ok(false)
    }
}
