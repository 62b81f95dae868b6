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
    queue: usize,
    held: usize,
    /// The most words that a key needs, which is at most 11.
    pub(super) words: usize,
}

impl Layout {
    pub(super) fn new(game: &Game) -> Self {
        let row = game.width + usize::from(game.has_rubble());
        let gone = if game.bag { game.pieces.len() } else { 0 };
        let (queue, held) = (8 * game.preview, if game.hold { 8 } else { 0 });
        let words = (game.height * row + gone + queue + held).div_ceil(64);
        Self { row, gone, queue, held, words }
    }

    /// The rows are listed from the bottom.
    #[inline]
    pub(super) fn pack<const N: usize>(
        &self,
        rows: impl DoubleEndedIterator<Item = u32>,
        hand: &Hand,
    ) -> Key<N> {
        let mut key = Key([0; N]);
        rows.rev().for_each(|row| key.push(row.into(), self.row));
        key.push(hand.gone, self.gone);
        key.push(hand.queue, self.queue);
        let held = hand.held.map_or(0, |piece| (piece + 1) << 1 | u8::from(hand.locked));
        key.push(held.into(), self.held);
        key
    }

    pub(super) fn unpack<const N: usize>(&self, mut key: Key<N>, well: &mut Well) -> Hand {
        let (held, queue, gone) =
            (key.pop(self.held) as u8, key.pop(self.queue), key.pop(self.gone));
        well.rows.clear();
        while key.0 != [0; N] {
            well.rows.push(key.pop(self.row) as u32);
        }
        Hand { gone, queue, held: (held >> 1).checked_sub(1), locked: held & 1 == 1 }
    }
}
