//! Deletes elements of the input, by lowering a size and dropping their draws.

use std::collections::{HashMap, HashSet};

use crate::error::Result;
use crate::stress::draws::loops::turns;
use crate::stress::draws::shrinker::{DrawShrinker, with_values};
use crate::stress::draws::size::{Size, turns_lost};
use crate::stress::draws::tape::{Draw, places_by_site};

/// After so many of a site's draws prove not to be sizes, its others are skipped.
const MOST_MISSES: u32 = 2;
/// Edits that seldom help are tried on each element only if there are at most so many.
const FEW: u64 = 16;
/// A draw with a wider range may be a fraction that is scaled to a size.
const WIDE: u64 = 1 << 30;

/// Calls `visit` for each draw that is a size. Outer sizes come first.
pub(super) fn for_each_size(
    shrinker: &mut DrawShrinker,
    visit: &mut dyn FnMut(&mut DrawShrinker, usize, Size) -> Result<()>,
) -> Result<()> {
    let (mut misses, mut place) = (HashMap::<u64, u32>::new(), 0);
    while let Some(&Draw { site, value, .. }) = shrinker.best.draws.get(place) {
        let misses = misses.entry(site).or_default();
        if value > 0 && *misses < MOST_MISSES {
            match probe(shrinker, place)? {
                Some(size) => visit(shrinker, place, size)?,
                None => *misses += 1,
            }
        }
        place += 1;
    }
    Ok(())
}

fn probe(shrinker: &DrawShrinker, place: usize) -> Result<Option<Size>> {
    let draws = &shrinker.best.draws;
    let Some(&Draw { most, value, .. }) = draws.get(place).filter(|draw| draw.value > 0) else {
        return Ok(None);
    };
    let less_by = |step: u64| -> Result<_> {
        let made = (shrinker.replay)(&with_values(draws, &[place], &|_| value - step))?;
        Ok(made.map(|made| made.draws).filter(|lowered| lowered.len() > place))
    };
    let learn = |step| -> Result<_> {
        Ok(less_by(step)?.and_then(|lowered| Size::learn(draws, &lowered, place, step)))
    };
    let size = learn(1)?;
    if size.is_some() || most < WIDE || value < WIDE >> 10 {
        return Ok(size);
    }
    let lost = less_by(value / 2)?.and_then(|lowered| turns_lost(draws, &lowered, place));
    lost.map_or(Ok(None), |lost| learn((value / 2 / lost).max(1)))
}

/// Lowers each size together with the draws of chosen elements, until none can go. Tells whether any did.
pub(super) fn sizes(shrinker: &mut DrawShrinker) -> Result<bool> {
    let mut rounds = 0;
    loop {
        let mut helped = false;
        repeated_turns(shrinker)?;
        for_each_size(shrinker, &mut |shrinker, place, size| {
            helped |= match size.has_loops() {
                true => cut_runs(shrinker, place, size)?,
                false => cut_names(shrinker, &size)?,
            };
            Ok(())
        })?;
        if !helped {
            return Ok(rounds > 0);
        }
        rounds += 1;
    }
}

/// Takes out runs of elements, of half the width each time that none can go.
fn cut_runs(shrinker: &mut DrawShrinker, place: usize, first: Size) -> Result<bool> {
    // Most faults show in a short start of the input.
    let value = shrinker.best.draws[place].value;
    let short: Vec<u64> = [0, 1, 2, 4, 8, 16].into_iter().filter(|&short| short < value).collect();
    let mut helped = shrinker.set_first(&[place], &short)?;
    let mut known = if helped { probe(shrinker, place)? } else { Some(first) };
    let (mut width, mut start) = (u64::MAX, 0);
    while let Some(size) = known.as_ref().filter(|size| size.spare > 0) {
        width = width.min(size.spare).min(size.elements.div_ceil(2));
        let (ways, runs) = (size.ways(), size.elements.saturating_sub(start).div_ceil(width));
        // Far more turns than elements that can go are mostly tries that the generator rejected.
        let runs = runs.min(2 * size.spare + 4);
        let start_of = |number: usize| start + (number / ways) as u64 * width;
        let taken = shrinker.take_first(runs as usize * ways, &|draws, number| {
            let run = start_of(number)..size.elements.min(start_of(number) + width);
            size.without(draws, &[run], number % ways)
        })?;
        match taken {
            Some(at) => (helped, start, known) = (true, start_of(at), probe(shrinker, place)?),
            None if width == 1 => break,
            None => (width, start) = (width.div_ceil(2), 0),
        }
    }
    Ok(helped)
}

/// Takes out the vertices that no edge names, or else merges one with the one before it.
fn cut_names(shrinker: &mut DrawShrinker, size: &Size) -> Result<bool> {
    let unnamed = size.unnamed(&shrinker.best.draws);
    let mut choices = vec![unnamed.clone()];
    if unnamed.len() as u64 <= FEW {
        choices.extend(unnamed.into_iter().map(|run| vec![run]));
    }
    if size.elements <= FEW {
        choices.extend((0..size.elements).map(|at| Vec::from_iter(Some(at..at + 1))));
    }
    let without = |draws: &[Draw], number: usize| size.without(draws, &choices[number], 0);
    Ok(shrinker.take_first(choices.len(), &without)?.is_some())
}

/// Deletes the turns that repeat an earlier one, where that changes nothing: the generator has rejected them.
fn repeated_turns(shrinker: &mut DrawShrinker) -> Result<()> {
    let mut start = 0;
    while start < shrinker.best.draws.len() {
        let draws = &shrinker.best.draws;
        let (turns, mut seen) = (turns(draws, start, draws.len()), HashSet::new());
        let end = turns[turns.len() - 1].end;
        let fresh = turns.into_iter().map(|turn| &draws[turn]).filter(|&turn| seen.insert(turn));
        let kept: Vec<Draw> = fresh.flatten().copied().collect();
        let edited = [&draws[..start], &kept, &draws[end..]].concat();
        let is_same = edited.len() < draws.len()
            && (shrinker.replay)(&edited)?.is_some_and(|made| made.input == shrinker.best.input);
        let is_taken = is_same && shrinker.take_first(1, &|_, _| edited.clone())?.is_some();
        start = if is_taken { start + kept.len() } else { end };
    }
    Ok(())
}

/// Deletes turns of loops that no size counts: tries that were rejected, or a loop that stops by chance.
pub(super) fn spare_turns(shrinker: &mut DrawShrinker) -> Result<bool> {
    let (mut helped, mut site) = (false, 0);
    while let Some(places) = places_by_site(&shrinker.best.draws).get(site) {
        let turns = turns(&shrinker.best.draws, places[0], shrinker.best.draws.len());
        let widths = [2, 4, FEW as usize / 2].map(|parts| turns.len().div_ceil(parts));
        let runs: Vec<_> = widths.iter().flat_map(|&width| turns.chunks(width)).collect();
        let before = shrinker.best.draws.len();
        shrinker.take_first(if turns.len() > 1 { runs.len() } else { 0 }, &|draws, number| {
            let run = runs[number];
            [&draws[..run[0].start], &draws[run[run.len() - 1].end..]].concat()
        })?;
        if shrinker.best.draws.len() < before {
            helped = true;
        } else {
            site += 1;
        }
    }
    Ok(helped)
}
