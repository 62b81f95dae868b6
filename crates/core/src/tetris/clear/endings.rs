//! Which choices of pieces can fill the last few gaps, cut as in [`fillings`](super::fillings).

use foldhash::HashMap;

use super::fillings::Parts;
use super::gaps::{self, Cells, Key};
use super::sums::Sums;

/// With more pieces to go, to find every cut costs more than it saves.
const MOST_PIECES: u32 = 3;

pub(super) struct Endings<'a> {
    parts: &'a Parts,
    known: HashMap<Key, Sums>,
}

impl<'a> Endings<'a> {
    pub(super) fn new(parts: &'a Parts) -> Self {
        Self { parts, known: HashMap::default() }
    }

    /// The choices of pieces that may fill the gaps.
    pub(super) fn sums(&mut self, gaps: Cells) -> Sums {
        if gaps == 0 {
            return Sums::NO_PIECES;
        }
        if gaps::is_badly_split(gaps) {
            return Sums::NONE;
        }
        if gaps.count_ones() > 4 * MOST_PIECES {
            return Sums::ANY;
        }
        if let Some(&known) = self.known.get(&Key::of(gaps)) {
            return known;
        }
        let mut sums = Sums::NONE;
        for (piece, cells) in self.parts.at_first(gaps) {
            sums = sums | self.sums(gaps::after(gaps, cells)).with(piece);
        }
        self.known.insert(Key::of(gaps), sums);
        sums
    }

    pub(super) fn bytes(&self) -> usize {
        self.known.capacity() * 29
    }

    pub(super) fn forget(&mut self) {
        self.known = HashMap::default();
    }
}
