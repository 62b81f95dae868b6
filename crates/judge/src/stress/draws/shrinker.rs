//! Keeps the smallest wanted input, and tries edited draws in its place.

use std::collections::HashSet;
use std::sync::Mutex;

use crate::error::Result;
use crate::parallel::{first_success, locked};
use crate::shrinking::{Oracle, fingerprint, size_of_input};
use crate::stress::draws::tape::{Draw, Generated};

/// Runs the generator on these draws. `None` rules them out.
pub(crate) type Replay<'a> = &'a (dyn Fn(&[Draw]) -> Result<Option<Generated>> + Sync);
/// Makes the edit of this number.
type Edit<'a> = &'a (dyn Fn(&[Draw], usize) -> Vec<Draw> + Sync);

pub(crate) struct DrawShrinker<'a> {
    pub(crate) best: Generated,
    pub(crate) replay: Replay<'a>,
    /// The edits tried so far, counted as if on one thread.
    pub(crate) tries: usize,
    pub(crate) is_wanted: Oracle<'a>,
    pub(crate) on_smaller: &'a mut dyn FnMut(&Generated),
    /// Hashes of the edits that didn't help. The best only gets smaller, so they never will.
    pub(crate) useless: Mutex<HashSet<u64>>,
}

fn rank(Generated { draws, input }: &Generated) -> impl Ord + use<> {
    let sum: u128 = draws.iter().map(|draw| u128::from(draw.value)).sum();
    (size_of_input(input), draws.len(), sum)
}

impl DrawShrinker<'_> {
    /// Takes the first of `count` edits of the best draws that gives a smaller wanted input, and tells which.
    pub(crate) fn take_first(&mut self, count: usize, edit: Edit) -> Result<Option<usize>> {
        let Self { best, replay, is_wanted, useless, .. } = &*self;
        let found = first_success(count, &|number| -> Result<_> {
            let draws = edit(&best.draws, number);
            let hash = fingerprint(&draws);
            if draws == best.draws || locked(useless).contains(&hash) {
                return Ok(None);
            }
            if let Some(made) = replay(&draws)?.filter(|made| rank(made) < rank(best))
                && (made.input == best.input || is_wanted(&made.input)?)
            {
                return Ok(Some(made));
            }
            locked(useless).insert(hash);
            Ok(None)
        })?;
        self.tries += found.as_ref().map_or(count, |(number, _)| number + 1);
        let Some((number, made)) = found else { return Ok(None) };
        (self.on_smaller)(&made);
        self.best = made;
        Ok(Some(number))
    }

    /// Gives the draws at these places the first of the values that helps.
    pub(crate) fn set_first(&mut self, places: &[usize], values: &[u64]) -> Result<bool> {
        let set = |draws: &[Draw], number: usize| with_values(draws, places, &|_| values[number]);
        Ok(self.take_first(values.len(), &set)?.is_some())
    }
}

pub(crate) fn with_values(
    draws: &[Draw],
    places: &[usize],
    value: &dyn Fn(Draw) -> u64,
) -> Vec<Draw> {
    let mut draws = draws.to_vec();
    for &place in places {
        let Some(draw) = draws.get_mut(place) else { continue };
        draw.value = value(*draw).min(draw.most);
    }
    draws
}
