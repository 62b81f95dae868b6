//! A test that looks only at how many gaps each column has, which no vanishing row changes.
//!
//! Each rotation of a piece takes fixed numbers of gaps from adjacent columns. If the pieces that are still to
//! come can't add up to the field's numbers, they can't clear it.

use foldhash::HashMap;

use super::gaps::{self, Cells, WIDTH};
use crate::memory::map_bytes;
use crate::tetris::rules::Shape;

/// The kind of each piece. S and Z take the same numbers of gaps from their columns, and so do J and L.
const KINDS: [usize; 7] = [0, 1, 2, 3, 3, 4, 4];
/// A number takes five bits. The highest is spare, and shows whether a subtraction borrowed.
const BITS: u32 = 5;
const SPARE: u64 = (((1 << (BITS * WIDTH)) - 1) / ((1 << BITS) - 1)) << (BITS - 1);

/// The most pieces of each kind that may be placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stock([u8; 5]);

impl Stock {
    /// What is no piece adds nothing.
    pub(super) fn with(mut self, piece: u8) -> Self {
        if let Some(&kind) = KINDS.get(usize::from(piece)) {
            self.0[kind] += 1;
        }
        self
    }

    pub(super) fn either(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind].max(other.0[kind])))
    }
}

pub(super) struct Columns {
    /// A kind, and the numbers that one of its rotations takes.
    profiles: Vec<(usize, u64)>,
    known: HashMap<(u64, Stock), bool>,
}

impl Columns {
    pub(super) fn new() -> Self {
        let mut profiles = Vec::new();
        for (kind, rotations) in KINDS.into_iter().zip(gaps::shapes()) {
            let profile = |shape: &Shape| shape.cells().map(|(x, _)| 1 << (BITS * x)).sum::<u64>();
            profiles.extend(rotations.iter().map(|shape| (kind, profile(shape))));
        }
        profiles.sort_unstable();
        profiles.dedup();
        Self { profiles, known: HashMap::default() }
    }

    pub(super) fn add_up(&mut self, gaps: Cells, stock: Stock) -> bool {
        let numbers =
            (0..WIDTH).map(|x| u64::from(gaps::column(gaps, x).count_ones()) << (BITS * x));
        self.can_take(numbers.sum(), stock)
    }

    /// Some piece must begin in the first column that has gaps.
    fn can_take(&mut self, numbers: u64, stock: Stock) -> bool {
        if numbers == 0 {
            return true;
        }
        let numbers = numbers >> (numbers.trailing_zeros() / BITS * BITS);
        if let Some(&known) = self.known.get(&(numbers, stock)) {
            return known;
        }
        let can = (0..self.profiles.len()).any(|index| {
            let ((kind, profile), mut left) = (self.profiles[index], stock);
            left.0[kind] = left.0[kind].saturating_sub(1);
            stock.0[kind] > 0
                && ((numbers | SPARE) - profile) & SPARE == SPARE
                && self.can_take(numbers - profile, left)
        });
        self.known.insert((numbers, stock), can);
        can
    }

    pub(super) fn bytes(&self) -> usize {
        map_bytes(&self.known)
    }

    pub(super) fn forget(&mut self) {
        self.known = HashMap::default();
    }
}
