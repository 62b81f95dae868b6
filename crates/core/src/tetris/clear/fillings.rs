//! Which gaps can be cut into tetrominoes, whatever their order and their moves.
//!
//! Rows vanish on the way, so a piece's rows need not be neighbours. Letting it skip any rows at all
//! allows too much and never too little, so what can't be cut like this can't be cleared.

use foldhash::HashMap;

use super::gaps::{self, Cells, Key, WIDTH};
use super::sums::Sums;
use crate::memory::map_bytes;

/// With more pieces to go, to find every cut costs more than it saves.
const ENDING: u32 = 3;

/// A piece, and its cells.
pub(super) type Part = (u8, Cells);

/// Every part within some rows, listed under its [first](gaps::first) cell, the lowest parts first.
pub(super) struct Parts(Vec<Vec<Part>>);

impl Parts {
    pub(super) fn new(lines: u32) -> Self {
        let mut parts = vec![Vec::new(); (WIDTH * lines) as usize];
        for (rotations, piece) in gaps::shapes().iter().zip(0..) {
            for shape in rotations {
                for rows in
                    (0..1 << lines).filter(|rows: &u128| rows.count_ones() == shape.height())
                {
                    let spread = gaps::each_bit(rows).zip(&shape.rows);
                    let cells: Cells =
                        spread.map(|(y, &row)| Cells::from(row) << (WIDTH * y)).sum();
                    for x in 0..=WIDTH - shape.width() {
                        parts[gaps::first(cells << x)].push((piece, cells << x));
                    }
                }
            }
        }
        parts.iter_mut().for_each(|parts| parts.sort_by_key(|part| part.1));
        Self(parts)
    }

    /// The parts within the gaps that take the first of them.
    pub(super) fn at_first(&self, gaps: Cells) -> impl Iterator<Item = Part> {
        let low_enough = self.0[gaps::first(gaps)].iter().take_while(move |part| part.1 <= gaps);
        low_enough.copied().filter(move |part| part.1 & !gaps == 0)
    }
}

pub(super) struct Fillings<'a> {
    parts: &'a Parts,
    endings: HashMap<Key, Sums>,
}

impl<'a> Fillings<'a> {
    pub(super) fn new(parts: &'a Parts) -> Self {
        Self { parts, endings: HashMap::default() }
    }

    /// The choices of pieces that may fill the gaps.
    pub(super) fn sums(&mut self, gaps: Cells) -> Sums {
        if gaps == 0 {
            return Sums::NO_PIECES;
        }
        if gaps::is_badly_split(gaps) {
            return Sums::NONE;
        }
        if gaps.count_ones() > 4 * ENDING {
            return Sums::ANY;
        }
        if let Some(&known) = self.endings.get(&Key::of(gaps)) {
            return known;
        }
        let mut sums = Sums::NONE;
        for (piece, cells) in self.parts.at_first(gaps) {
            sums = sums | self.sums(gaps::after(gaps, cells)).with(piece);
        }
        self.endings.insert(Key::of(gaps), sums);
        sums
    }

    pub(super) fn bytes(&self) -> usize {
        map_bytes(&self.endings)
    }

    pub(super) fn forget(&mut self) {
        *self = Self::new(self.parts);
    }
}
