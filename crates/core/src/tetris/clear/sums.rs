//! A one-word Bloom filter for sets of multisets of pieces.
//!
//! Each piece has a weight, and a multiset sets the bit of its weights' sum, modulo 64. To add a piece to all of them
//! is then a rotation, and two sets can have a multiset in common only if their words have a bit in common.

use std::ops::BitOr;

/// Few choices of up to four pieces have the same sum of these, modulo 64.
const WEIGHTS: [u32; 7] = [0, 14, 15, 22, 48, 59, 61];

/// A bit for the sum of each choice's weights. It may have bits to spare, and never lacks one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sums(u64);

impl Sums {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ANY: Self = Self(u64::MAX);
    /// The one choice of no pieces.
    pub(super) const NO_PIECES: Self = Self(1);

    /// Adds the piece to each choice. What is no piece can't be chosen.
    pub(super) fn with(self, piece: u8) -> Self {
        Self(WEIGHTS.get(usize::from(piece)).map_or(0, |&weight| self.0.rotate_left(weight)))
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Sums {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
