//! Which queues clear a field.

use std::sync::Arc;

use super::gaps::each_bit;
use super::queues::{self, Queues};
use crate::tetris::rules::LETTERS;

/// The queues that can clear a field, and those that can't.
#[derive(Clone, Debug)]
pub struct Chance {
    pub(super) queues: Arc<Queues>,
    pub(super) failing: Vec<u64>,
}

impl Chance {
    /// The number of different queues, once they are cut to the pieces that can matter.
    pub fn queues(&self) -> u64 {
        self.queues.count()
    }

    /// The number of queues that can clear the field.
    pub fn cleared(&self) -> u64 {
        self.queues() - queues::count(&self.failing)
    }

    /// The other queues, sorted by their pieces in the order I, O, T, S, Z, J, L.
    pub fn failing(&self) -> impl Iterator<Item = String> {
        members(&self.queues, self.failing.iter().copied()).map(|member| member.0)
    }
}

/// Each queue of a bit set, with its word and its bit there.
pub(super) fn members(
    queues: &Queues,
    words: impl IntoIterator<Item = u64>,
) -> impl Iterator<Item = (String, usize, u32)> {
    let letter = |piece: u8| LETTERS.get(usize::from(piece));
    words.into_iter().zip(0..).flat_map(move |(bits, word)| {
        each_bit(bits.into()).map(move |bit| {
            (queues.queue(word, bit).filter_map(letter).collect(), word as usize, bit)
        })
    })
}
