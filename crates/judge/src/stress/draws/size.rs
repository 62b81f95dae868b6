//! A draw that sets how many elements there are, and how to take chosen ones out.
//!
//! Nothing says which draws are sizes. One is lowered by a step and the generator is run: the loops that
//! got shorter hold the elements, and the draws whose range got narrower refer to them by number.

use std::collections::HashMap;
use std::ops::Range;

use crate::stress::draws::loops::{Owners, by_rank, readings, turns};
use crate::stress::draws::tape::{Draw, MOST_KEY, places_by_site};

/// Elements to take out, in rising order.
pub(super) type Gone = Vec<Range<u64>>;

pub(super) struct Size {
    place: usize,
    /// What one element adds to the draw's value.
    step: u64,
    pub(super) elements: u64,
    /// The generator has a least size, so only so many can go.
    pub(super) spare: u64,
    loops: Vec<Loop>,
    /// The places of the draws that name an element.
    references: Vec<usize>,
    /// For a tree in which each vertex draws an earlier one.
    parents: HashMap<u64, u64>,
}

struct Loop {
    turns: Vec<Range<usize>>,
    readings: Vec<Owners>,
}

/// The draws that the one at `place` can affect: those before its site's next, which begins another case.
fn scope(draws: &[Draw], place: usize) -> Range<usize> {
    let end = (place + 1..draws.len()).find(|&next| draws[next].site == draws[place].site);
    place + 1..end.unwrap_or(draws.len())
}

fn element_count(owners: &Owners) -> u64 {
    owners.iter().flatten().max().map_or(0, |last| last + 1)
}

/// For each site in the scope, how many draws it made and the range of its first.
fn site_counts(draws: &[Draw], place: usize) -> HashMap<u64, (u64, u64)> {
    let mut site_counts = HashMap::new();
    for draw in draws.get(scope(draws, place)).unwrap_or_default() {
        site_counts.entry(draw.site).or_insert((0, draw.most)).0 += 1;
    }
    site_counts
}

/// The fewest draws that a site in the scope has lost, if any has.
pub(super) fn turns_lost(draws: &[Draw], lowered: &[Draw], place: usize) -> Option<u64> {
    let after = site_counts(lowered, place);
    let lost = |(site, (count, _)): (u64, (u64, u64))| {
        count.saturating_sub(after.get(&site).map_or(0, |after| after.0))
    };
    site_counts(draws, place).into_iter().map(lost).filter(|&lost| lost > 0).min()
}

impl Size {
    /// `lowered` is what the generator drew when the draw at `place` was less by `step`.
    pub(super) fn learn(draws: &[Draw], lowered: &[Draw], place: usize, step: u64) -> Option<Self> {
        let (scope, spare) = (scope(draws, place), draws[place].value / step);
        let (before, after) = (site_counts(draws, place), site_counts(lowered, place));
        let (mut loops, mut at) = (Vec::new(), scope.start);
        while at < scope.end {
            let site = draws[at].site;
            let lost = before[&site].0.saturating_sub(after.get(&site).map_or(0, |after| after.0));
            if lost == 0 {
                at += 1;
                continue;
            }
            let turns = turns(draws, at, scope.end);
            at = turns[turns.len() - 1].end;
            // If the size is a remainder or a fraction of the draw, its value bounds nothing.
            let least = if spare <= turns.len() as u64 { spare } else { 1 };
            loops.push(Loop { readings: readings(turns.len() as u64, lost, least), turns });
        }

        let counts = loops.iter().map(|found| element_count(&found.readings[0]));
        let mut elements = counts.max().unwrap_or(0);
        let (mut references, mut parents) = (Vec::new(), HashMap::new());
        for places in places_by_site(&draws[scope.clone()]) {
            let own: Vec<Draw> = places.iter().map(|at| draws[scope.start + at]).collect();
            let (first, last) = (own[0], own[own.len() - 1]);
            let (count_after, most_after) = after.get(&first.site).copied().unwrap_or((0, 0));
            let is_parent = count_after < own.len() as u64
                && (0..).zip(&own).all(|(turn, draw)| draw.most == turn);
            let is_narrower = count_after > 0 && first.most.checked_sub(1) == Some(most_after);
            if is_parent {
                parents.extend(own.iter().map(|draw| (draw.most + 1, draw.value)));
                elements = elements.max(last.most + 2);
            } else if is_narrower && (elements == 0 || first.most.abs_diff(elements) <= 2) {
                elements = elements.max(first.most + 1);
            } else {
                continue;
            }
            references.extend(places.iter().map(|at| scope.start + at));
        }
        for Loop { turns, readings } in &mut loops {
            if draws[turns[0].start].most == MOST_KEY && turns.len() as u64 == elements {
                readings.push(by_rank(turns.iter().map(|turn| draws[turn.start].value)));
            }
            // A tree has no edge for its first vertex.
            for owners in readings {
                let missing = elements.saturating_sub(element_count(owners));
                owners.iter_mut().flatten().for_each(|owner| *owner += missing);
            }
        }
        let spare = spare.min(elements);
        (elements > 0).then_some(Self { place, step, elements, spare, loops, references, parents })
    }

    /// Without loops the elements draw nothing, and only show by number, as vertices do in a list of edges.
    pub(super) fn has_loops(&self) -> bool {
        !self.loops.is_empty()
    }

    /// The runs of elements that no draw names, as many as can go.
    pub(super) fn unnamed(&self, draws: &[Draw]) -> Gone {
        let mut named: Vec<u64> = self.references.iter().map(|&at| draws[at].value).collect();
        named.push(self.elements);
        named.sort_unstable();
        let (mut gone, mut start, mut spare) = (Gone::new(), 0, self.spare);
        for end in named {
            let width = end.saturating_sub(start).min(spare);
            gone.extend((width > 0).then_some(start..start + width));
            (start, spare) = (end.saturating_add(1), spare - width);
        }
        gone
    }

    /// In how many ways [`Self::without`] can take elements out.
    pub(super) fn ways(&self) -> usize {
        self.reading_count() * if self.references.is_empty() || !self.has_loops() { 1 } else { 2 }
    }

    fn reading_count(&self) -> usize {
        self.loops.iter().map(|found| found.readings.len()).max().unwrap_or(1)
    }

    pub(super) fn without(&self, draws: &[Draw], gone: &[Range<u64>], way: usize) -> Vec<Draw> {
        let is_gone = |element: u64| gone.iter().any(|run| run.contains(&element));
        let gone_up_to = |element: u64| -> u64 {
            gone.iter()
                .map(|run| run.end.min(element.saturating_add(1)).saturating_sub(run.start))
                .sum()
        };
        let mut draws = draws.to_vec();
        draws[self.place].value -= gone_up_to(u64::MAX).min(self.spare) * self.step;
        // A number that looks like an element's may be a plain value, so the later ways leave it alone.
        for &place in self.references.iter().filter(|_| way < self.reading_count()) {
            let mut element = draws[place].value;
            while is_gone(element)
                && let Some(&parent) = self.parents.get(&element).filter(|&&up| up < element)
            {
                element = parent;
            }
            draws[place].value = element.saturating_sub(gone_up_to(element));
        }
        let mut is_deleted = vec![false; draws.len()];
        for Loop { turns, readings } in &self.loops {
            let owners = &readings[way % self.reading_count() % readings.len()];
            // A shorter loop still has to lose as many turns: its first ones stand in.
            let missing = owners.iter().flatten().min().map_or(0, |&first| first);
            let mut owed = missing.checked_sub(1).map_or(0, gone_up_to);
            for (turn, owners) in turns.iter().zip(owners) {
                let is_owned = owners.iter().any(|&owner| is_gone(owner));
                if is_owned || owed > 0 {
                    owed -= u64::from(!is_owned);
                    is_deleted[turn.clone()].fill(true);
                }
            }
        }
        (0..draws.len()).filter(|&place| !is_deleted[place]).map(|place| draws[place]).collect()
    }
}
