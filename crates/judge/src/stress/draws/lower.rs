//! Makes values simpler.

use crate::error::Result;
use crate::stress::draws::shrinker::{DrawShrinker, with_values};
use crate::stress::draws::tape::{Draw, MOST_KEY, places_by_site};

/// A longer list is made simple in parts, and not value by value.
const PARTS: usize = 32;
/// A value that has to stay large is lowered only so often: its last digits tell nobody anything.
const MOST_STEPS: usize = 4;

/// The draw that stands for 0, if the range is symmetric about it.
fn middle(draw: Draw) -> u64 {
    draw.most.div_ceil(2)
}

/// Edits all of a site's values at once, in ways that keep their order.
pub(super) fn sites(shrinker: &mut DrawShrinker) -> Result<bool> {
    let (mut helped, mut site) = (false, 0);
    while let Some(places) = places_by_site(&shrinker.best.draws).get(site) {
        let mut values: Vec<u64> = places.iter().map(|&at| shrinker.best.draws[at].value).collect();
        values.sort_unstable();
        values.dedup();
        let rank = |value: u64| values.partition_point(|&other| other < value) as u64;
        let edits: [&(dyn Fn(Draw) -> u64 + Sync); 6] = [
            &|_| 0,
            &|draw| rank(draw.value),
            &|draw| (middle(draw) + rank(draw.value)).saturating_sub(rank(middle(draw))),
            &|draw| draw.value % 10,
            &|draw| draw.value - values[0],
            &|draw| draw.value.min(values[values.len() / 2]),
        ];
        let edit = |draws: &[Draw], number: usize| with_values(draws, places, edits[number]);
        helped |= shrinker.take_first(edits.len(), &edit)?.is_some();
        site += 1;
    }
    Ok(helped)
}

/// Lowers each value, with its equals and alone.
pub(super) fn each(shrinker: &mut DrawShrinker, tries: usize) -> Result<bool> {
    let (mut helped, mut site, end) = (false, 0, shrinker.tries + tries);
    while let Some(places) = places_by_site(&shrinker.best.draws).get(site) {
        for part in places.chunks(places.len().div_ceil(PARTS)) {
            let Some(&draw) = shrinker.best.draws.get(part[0]).filter(|_| shrinker.tries < end)
            else {
                break;
            };
            if let &[place] = part {
                let draws = &shrinker.best.draws;
                let is_equal =
                    |&at: &usize| (draws[at].value, draws[at].most) == (draw.value, draw.most);
                let equals: Vec<usize> = (place..draws.len()).filter(is_equal).collect();
                if equals.len() > 1 {
                    helped |= lower_together(shrinker, &equals)?;
                }
                helped |= lower_together(shrinker, part)?;
            } else {
                helped |= shrinker.set_first(part, &[0, middle(draw), draw.most])?;
            }
        }
        site += 1;
    }
    Ok(helped)
}

fn lower_together(shrinker: &mut DrawShrinker, places: &[usize]) -> Result<bool> {
    let mut steps = 0;
    while let Some(&draw) = shrinker.best.draws.get(places[0]).filter(|_| steps < MOST_STEPS) {
        let Draw { value, most, .. } = draw;
        let near = if value <= 64 { value.saturating_sub(1) } else { value - value / 4 };
        let mut values = vec![0, 1, 2, value >> 16, value >> 8, value >> 3, value / 2, near];
        values.retain(|&lower| lower < value);
        // The input's size decides, so these are taken only where they read as simpler.
        if steps == 0 && most != MOST_KEY {
            let second = values.len().min(1);
            values.splice(second..second, [middle(draw), middle(draw) + 1]);
        }
        if !shrinker.set_first(places, &values)? {
            break;
        }
        steps += 1;
    }
    Ok(steps > 0)
}
