//! The copies of each piece that a partial tiling has used.

use super::board::{Board, Kind};

#[derive(Clone)]
pub(crate) struct Stock<'a> {
    kinds: &'a [Kind],
    pub(crate) used: Vec<u64>,
    /// The cells left, less those of the copies that must still be used. While it is at least 0, a full board has them all.
    slack: i64,
}

impl<'a> Stock<'a> {
    pub(crate) fn new(board: &'a Board) -> Self {
        let owed: i128 =
            board.kinds.iter().map(|kind| i128::from(kind.least) * i128::from(kind.size)).sum();
        let slack = (board.cells as i128 - owed).max(-1) as i64;
        Self { kinds: &board.kinds, used: vec![0; board.kinds.len()], slack }
    }

    /// Whether another copy may be placed. Placing pieces never makes this true again.
    #[inline]
    pub(crate) fn allows(&self, piece: usize) -> bool {
        let needed = if self.owes(piece) { 0 } else { self.kinds[piece].size as i64 };
        !self.is_out_of(piece) && self.slack >= needed
    }

    #[inline]
    pub(crate) fn owes(&self, piece: usize) -> bool {
        self.used[piece] < self.kinds[piece].least
    }

    #[inline]
    pub(crate) fn is_out_of(&self, piece: usize) -> bool {
        self.used[piece] == self.kinds[piece].most
    }

    #[inline]
    pub(crate) fn take(&mut self, piece: usize) {
        if !self.owes(piece) {
            self.slack -= self.kinds[piece].size as i64;
        }
        self.used[piece] += 1;
    }

    #[inline]
    pub(crate) fn put_back(&mut self, piece: usize) {
        self.used[piece] -= 1;
        if !self.owes(piece) {
            self.slack += self.kinds[piece].size as i64;
        }
    }
}
