//! Keeps the smallest wanted input, and tries edited draws in its place.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, PoisonError};

use super::race;
use super::tape::{Draw, Generated};
use crate::contest::Halt;
use crate::shrink::size_of_input;

/// Runs the generator on these draws. `None` rules them out.
pub(super) type Replay<'a> = &'a (dyn Fn(&[Draw]) -> Result<Option<Generated>, Halt> + Sync);
pub(super) type IsWanted<'a> = &'a (dyn Fn(&str) -> Result<bool, Halt> + Sync);

pub(super) struct Shrinker<'a> {
    pub(super) best: Generated,
    pub(super) replay: Replay<'a>,
    /// As many as one thread would have made.
    pub(super) tries: usize,
    is_wanted: IsWanted<'a>,
    on_smaller: &'a mut dyn FnMut(&Generated),
    threads: usize,
    /// Hashes of draws. The best only gets smaller, so they stay useless.
    useless: Mutex<HashSet<u64>>,
    hasher: RandomState,
}

fn rank(Generated { draws, input }: &Generated) -> impl Ord + use<> {
    let sum: u128 = draws.iter().map(|draw| u128::from(draw.value)).sum();
    (size_of_input(input), draws.len(), sum)
}

impl<'a> Shrinker<'a> {
    pub(super) fn new(
        best: Generated,
        threads: usize,
        replay: Replay<'a>,
        is_wanted: IsWanted<'a>,
        on_smaller: &'a mut dyn FnMut(&Generated),
    ) -> Self {
        let (useless, hasher) = Default::default();
        Self { best, replay, tries: 0, is_wanted, on_smaller, threads, useless, hasher }
    }

    /// Takes the first of `count` edits of the best draws that gives a smaller wanted input, and tells which.
    pub(super) fn take_first(
        &mut self,
        count: usize,
        edit: impl Fn(&[Draw], usize) -> Vec<Draw> + Sync,
    ) -> Result<Option<usize>, Halt> {
        let Self { best, replay, is_wanted, useless, hasher, .. } = &*self;
        let useless = || useless.lock().unwrap_or_else(PoisonError::into_inner);
        let found = race::first(self.threads, count, |number| {
            let draws = edit(&best.draws, number);
            let hash = hasher.hash_one(&draws);
            if draws == best.draws || useless().contains(&hash) {
                return Ok(None);
            }
            if let Some(made) = replay(&draws)?.filter(|made| rank(made) < rank(best))
                && (made.input == best.input || is_wanted(&made.input)?)
            {
                return Ok(Some(made));
            }
            useless().insert(hash);
            Ok(None)
        })?;
        self.tries += found.as_ref().map_or(count, |(number, _)| number + 1);
        Ok(found.map(|(number, made)| {
            (self.on_smaller)(&made);
            self.best = made;
            number
        }))
    }

    /// Gives the draws at these places the first of the values that helps.
    pub(super) fn set_first(&mut self, places: &[usize], values: &[u64]) -> Result<bool, Halt> {
        let set = |draws: &[Draw], number: usize| with_values(draws, places, |_| values[number]);
        Ok(self.take_first(values.len(), set)?.is_some())
    }
}

pub(super) fn with_values(
    draws: &[Draw],
    places: &[usize],
    value: impl Fn(Draw) -> u64,
) -> Vec<Draw> {
    let mut draws = draws.to_vec();
    for &place in places {
        if let Some(draw) = draws.get_mut(place) {
            draw.value = value(*draw).min(draw.most);
        }
    }
    draws
}
