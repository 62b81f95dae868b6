//! The orders in which some given pieces can be put in their given places. A field is the set of those that are placed.

use std::ops::Range;

use foldhash::HashMap;

use super::error::ClearError;
use super::graph::Graph;
use super::queues::Queues;
use super::search::QueueSearch;
use crate::control::Control;
use crate::memory::map_bytes;
use crate::ones::ones;

/// Whether, after these parts, that one can be placed.
type CanPlace<'a> = &'a dyn Fn(u32, usize) -> bool;

struct Orders<'a> {
    /// Of each part.
    pieces: &'a [u8],
    can_place: CanPlace<'a>,
    control: &'a Control,
    can_finish: HashMap<u32, bool>,
    moves: HashMap<(u32, u8), Range<u32>>,
    targets: Vec<u32>,
}

/// The queues that can place all the parts.
pub(super) fn builders(
    pieces: &[u8],
    can_place: CanPlace,
    queues: &Queues,
    memory: usize,
    control: &Control,
) -> Result<Vec<u64>, ClearError> {
    let (can_finish, moves, targets) = Default::default();
    let orders = Orders { pieces, can_place, control, can_finish, moves, targets };
    let mut all = queues.all();
    let mut failing = all.clone();
    QueueSearch::new(orders, queues, memory, control).strike(0, &mut failing)?;
    control.check()?;
    all.iter_mut().zip(failing).for_each(|(word, failing)| *word ^= failing);
    Ok(all)
}

impl Orders<'_> {
    fn left(&self, placed: u32) -> impl Iterator<Item = usize> + use<> {
        ones((!placed & ((1 << self.pieces.len()) - 1)).into())
    }

    /// Whether the part can come next, and all the others in some order after it.
    fn leads_on(&mut self, placed: u32, part: usize) -> bool {
        let next = placed | 1 << part;
        let known = self.can_finish.get(&next).copied();
        if known == Some(false) || !(self.can_place)(placed, part) {
            return false;
        }
        // With many parts, to rule out every order can cost far more than it saves.
        if known.is_some() || self.is_goal(next) || self.left(next).count() > 12 {
            return true;
        }
        let can = self.control.check().is_ok() && self.left(next).any(|it| self.leads_on(next, it));
        *self.can_finish.entry(next).or_insert(can)
    }
}

impl Graph for Orders<'_> {
    fn moves(&mut self, field: u32, piece: u8) -> Range<u32> {
        if let Some(known) = self.moves.get(&(field, piece)) {
            return known.clone();
        }
        let start = self.targets.len() as u32;
        for part in self.left(field) {
            if self.pieces[part] == piece && self.leads_on(field, part) {
                self.targets.push(field | 1 << part);
            }
        }
        self.moves.entry((field, piece)).or_insert(start..self.targets.len() as u32).clone()
    }

    fn target(&self, index: u32) -> u32 {
        self.targets[index as usize]
    }

    fn is_goal(&self, field: u32) -> bool {
        field.count_ones() as usize == self.pieces.len()
    }

    fn bytes(&self) -> usize {
        map_bytes(&self.can_finish) + map_bytes(&self.moves) + self.targets.len() * 4
    }
}
