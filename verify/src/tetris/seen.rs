//! The set of positions that have been met. It holds whole keys, so its hash affects only the time.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hasher, RandomState};

use super::key::Key;

pub(super) type Seen<const N: usize> = HashSet<Key<N>, QuickHash>;

/// A multiplication a word, by a number that a proof's author can't choose.
#[derive(Clone, Copy)]
pub(super) struct QuickHash {
    state: u64,
    factor: u64,
}

impl QuickHash {
    /// Where the system has no random numbers, it still changes with every digit of the proof.
    pub(super) fn new(digits: &str) -> Self {
        let secret = || RandomState::new().hash_one(digits);
        Self { state: secret(), factor: secret() | 1 }
    }
}

fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

impl Hasher for QuickHash {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.state = folded_product(self.state ^ word, self.factor);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn finish(&self) -> u64 {
        // The golden ratio makes up for a factor that mixes poorly.
        folded_product(self.state, 0x9E37_79B9_7F4A_7C15)
    }
}

impl BuildHasher for QuickHash {
    type Hasher = Self;

    #[inline]
    fn build_hasher(&self) -> Self {
        *self
    }
}
