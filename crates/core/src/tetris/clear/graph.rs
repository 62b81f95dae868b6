//! The fields that may still be cleared, and the moves between them. Each is found when first asked for.

use std::ops::Range;

use foldhash::HashMap;

use super::columns::{Columns, Stock};
use super::fillings::Fillings;
use super::gaps::{self, Cells, Key};
use super::placer::Placer;
use super::setting::Setting;
use super::sums::Sums;
use crate::memory::map_bytes;

/// Fields by number. Each move places a piece, so as many moves as the start needs reach the goal.
pub(super) trait Graph {
    /// The indices of the piece's moves.
    fn moves(&mut self, field: u32, piece: u8) -> Range<u32>;
    /// The field that a move leads to.
    fn target(&self, index: u32) -> u32;
    /// Whether the goal is reached, if that can be before the queues end.
    fn is_goal(&self, _field: u32) -> bool {
        false
    }
    /// The choices of pieces that may clear a field.
    fn sums(&self, _field: u32) -> Sums {
        Sums::ANY
    }
    /// False only if these pieces can't clear the field.
    fn may_suffice(&mut self, _field: u32, _stock: Stock) -> bool {
        true
    }
    fn bytes(&self) -> usize;
    /// Frees what it can without changing any number.
    fn shrink(&mut self) {}
}

const UNKNOWN: u8 = u8::MAX;

struct Field {
    gaps: Key,
    sums: Sums,
    first_move: [u32; 7],
    move_count: [u8; 7],
}

pub(super) struct Fields<'a> {
    placer: &'a Placer,
    fillings: Fillings<'a>,
    columns: Columns,
    numbers: HashMap<Key, u32>,
    fields: Vec<Field>,
    targets: Vec<u32>,
    sorting: Vec<(u32, Cells, Sums)>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(Setting { placer, parts, .. }: &'a Setting) -> Self {
        let (numbers, fields, targets, sorting) = Default::default();
        let (fillings, columns) = (Fillings::new(parts), Columns::new());
        Self { placer, fillings, columns, numbers, fields, targets, sorting }
    }

    pub(super) fn number(&mut self, gaps: Cells) -> u32 {
        self.number_with(gaps, Sums::ANY)
    }

    fn number_with(&mut self, gaps: Cells, sums: Sums) -> u32 {
        let gaps = Key::of(gaps);
        *self.numbers.entry(gaps).or_insert_with(|| {
            self.fields.push(Field { gaps, sums, first_move: [0; 7], move_count: [UNKNOWN; 7] });
            self.fields.len() as u32 - 1
        })
    }

    pub(super) fn gaps(&self, field: u32) -> Cells {
        self.fields[field as usize].gaps.cells()
    }

    #[inline(never)]
    fn find_moves(&mut self, field: usize, piece: u8) {
        let gaps = self.fields[field].gaps.cells();
        let mut found = std::mem::take(&mut self.sorting);
        self.placer.places(gaps, piece).for_each(|cells| {
            let left = gaps::after(gaps, cells);
            let sums = self.fillings.sums(left);
            if sums != Sums::NONE {
                found.push((gaps::penalty(left), left, sums));
            }
        });
        found.sort_unstable_by_key(|found| (found.0, found.1));
        found.dedup_by_key(|found| found.1);
        self.fields[field].first_move[usize::from(piece)] = self.targets.len() as u32;
        // A rotation rests at no more than every other row of a column: 4 × 6 × 10 places in all.
        self.fields[field].move_count[usize::from(piece)] = found.len() as u8;
        for (_, left, sums) in found.drain(..) {
            let target = self.number_with(left, sums);
            self.targets.push(target);
        }
        self.sorting = found;
    }
}

impl Graph for Fields<'_> {
    #[inline]
    fn moves(&mut self, field: u32, piece: u8) -> Range<u32> {
        let (field, index) = (field as usize, usize::from(piece));
        if self.fields[field].move_count[index] == UNKNOWN {
            self.find_moves(field, piece);
        }
        let first = self.fields[field].first_move[index];
        first..first + u32::from(self.fields[field].move_count[index])
    }

    #[inline]
    fn target(&self, index: u32) -> u32 {
        self.targets[index as usize]
    }

    #[inline]
    fn sums(&self, field: u32) -> Sums {
        self.fields[field as usize].sums
    }

    fn may_suffice(&mut self, field: u32, stock: Stock) -> bool {
        self.columns.add_up(self.gaps(field), stock)
    }

    fn bytes(&self) -> usize {
        self.fillings.bytes()
            + self.columns.bytes()
            + map_bytes(&self.numbers)
            + self.fields.len() * size_of::<Field>()
            + self.targets.len() * 4
    }

    fn shrink(&mut self) {
        self.fillings.forget();
        self.columns.forget();
    }
}
