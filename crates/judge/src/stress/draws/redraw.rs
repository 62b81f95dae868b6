//! Leaves a dead end: where no element can go, a smaller input with other values may still fail.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::error::Result;
use crate::stress::draws::cut::for_each_size;
use crate::stress::draws::shrinker::DrawShrinker;
use crate::stress::draws::tape::{Draw, places_by_site};

pub(super) fn smaller(shrinker: &mut DrawShrinker, tries: usize) -> Result<bool> {
    let mut sizes = Vec::new();
    for_each_size(shrinker, &mut |_, place, _| {
        sizes.push(place);
        Ok(())
    })?;
    let before = shrinker.best.draws.len();
    let redraw = |draws: &[Draw], number: usize| {
        let seed = (draws.len() * tries + number) as u64;
        redrawn(draws, &sizes, &mut ChaCha8Rng::seed_from_u64(seed))
    };
    shrinker.take_first(if sizes.is_empty() { 0 } else { tries }, &redraw)?;
    // An input that only has other values isn't worth another round.
    Ok(shrinker.best.draws.len() < before)
}

fn redrawn(draws: &[Draw], sizes: &[usize], rng: &mut ChaCha8Rng) -> Vec<Draw> {
    // The second half is for sites that now draw more.
    let mut redrawn = draws.repeat(2);
    let common_style = rng.random_bool(0.5).then(|| rng.random_range(0..STYLES));
    for places in places_by_site(&redrawn) {
        let style = common_style.unwrap_or_else(|| rng.random_range(0..STYLES));
        // A lone draw is often a size that is now at its least, or a bound.
        if places.len() > 2 || rng.random_bool(0.25) {
            let few = rng.random_range(1..=9);
            for place in places {
                redrawn[place].value = in_style(redrawn[place], style, few, rng);
            }
        }
    }
    let lowered = sizes[rng.random_range(0..sizes.len())];
    for &place in sizes {
        let value = draws[place].value;
        redrawn[place].value = match (place == lowered, rng.random_bool(0.5)) {
            (true, true) => value - 1,
            (true, false) => rng.random_range(0..value),
            (false, true) => value,
            (false, false) => rng.random_range(0..=value.saturating_add(1).min(draws[place].most)),
        };
    }
    redrawn
}

const STYLES: u32 = 8;

fn in_style(Draw { value, most, .. }: Draw, style: u32, few: u64, rng: &mut ChaCha8Rng) -> u64 {
    let little = rng.random_range(0..=few.min(most));
    match style {
        0 if rng.random_bool(0.75) => value,
        1 => little,
        2 => most,
        3 if rng.random() => little,
        3 => most - little,
        4 => (most / 2 + little).saturating_sub(few / 2).min(most),
        _ => rng.random_range(0..=most),
    }
}
