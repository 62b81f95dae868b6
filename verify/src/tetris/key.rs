//! A whole position as one number, from which it can be read back.

use std::hash::{Hash, Hasher};

use super::game::Game;
use super::hand::Hand;
use super::well::Well;

/// A stack of bit fields in `N` words, the least significant first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key<const N: usize>([u64; N]);

impl<const N: usize> Key<N> {
    /// The value has so many bits, at most 64.
    fn push(&mut self, value: u64, bits: usize) {
        let mut carry = value;
        for word in &mut self.0 {
            let wide = u128::from(*word) << bits | u128::from(carry);
            (*word, carry) = (wide as u64, (wide >> 64) as u64);
        }
    }

    fn pop(&mut self, bits: usize) -> u64 {
        let mut carry = 0;
        for word in self.0.iter_mut().rev() {
            let wide = carry << 64 | u128::from(*word);
            (*word, carry) = ((wide >> bits) as u64, wide & ((1 << bits) - 1));
        }
        carry as u64
    }
}

impl<const N: usize> Hash for Key<N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// The bits of each field.
pub(super) struct Layout {
    row: usize,
    gone: usize,
    piece: usize,
    preview: usize,
    /// The most words that a key needs, which is at most 10.
    pub(super) words: usize,
}

impl Layout {
    pub(super) fn new(game: &Game) -> Self {
        let row = game.width + usize::from(game.has_rubble());
        let gone = if game.bag { game.pieces.len() } else { 0 };
        let piece = game.pieces.len().ilog2() as usize + 1;
        let bits = game.height * row + gone + (game.preview + 1) * piece + 1;
        Self { row, gone, piece, preview: game.preview, words: bits.div_ceil(64) }
    }

    /// The rows are listed from the bottom.
    #[inline]
    pub(super) fn pack<const N: usize>(
        &self,
        rows: impl DoubleEndedIterator<Item = u32>,
        hand: &Hand,
    ) -> Key<N> {
        let number = |piece: Option<u8>| piece.map_or(0, |piece| u64::from(piece) + 1);
        let mut key = Key([0; N]);
        rows.rev().for_each(|row| key.push(row.into(), self.row));
        key.push(hand.gone, self.gone);
        hand.queue[..self.preview].iter().for_each(|&piece| key.push(number(piece), self.piece));
        key.push(number(hand.held), self.piece);
        key.push(hand.locked.into(), 1);
        key
    }

    pub(super) fn unpack<const N: usize>(&self, mut key: Key<N>, well: &mut Well) -> Hand {
        let piece = |number: u64| (number as u8).checked_sub(1);
        let mut hand = Hand { locked: key.pop(1) == 1, ..Hand::default() };
        hand.held = piece(key.pop(self.piece));
        for slot in hand.queue[..self.preview].iter_mut().rev() {
            *slot = piece(key.pop(self.piece));
        }
        hand.gone = key.pop(self.gone);
        well.rows.clear();
        while key.0 != [0; N] {
            well.rows.push(key.pop(self.row) as u32);
        }
        hand
    }
}
