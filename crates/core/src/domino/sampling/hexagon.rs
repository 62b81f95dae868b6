//! Borodin and Gorin's shuffling for a hexagon ("Shuffling algorithm for boxed plane partitions", arXiv:0804.3071).
//!
//! A tiling is a family of paths that go down the rows, each step to the left or to the right. With no step to the right there is one
//! family. Each round turns a uniform family into a uniform one whose paths have one more such step, row by row from the top. A path has a choice only
//! where its new place above equals its old place below. A *block* of such paths side by side splits in two: the first stay, and the others move right.
//!
//! It takes a·b·(b + c) steps, and compares only whole numbers, so it is exactly uniform.

use std::hint::select_unpredictable;
use std::ops::Range;

use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::grid::{Hexagon, Tiling};
use crate::domino::numbers::Random;

const NANOSECONDS: f64 = 6.0;
const NOWHERE: u32 = u32::MAX;

pub(super) fn cost(Hexagon { sides: [a, b, c], .. }: Hexagon) -> Cost {
    Cost::new(NANOSECONDS * b.min(c) as f64, 8.0) * (a * (b + c + 1)) as f64
}

/// Half of the rows. The lower half is a round behind the upper, so that the two can work at once.
struct Band {
    rows: Range<usize>,
    /// Above each row, and below the last: each path's number plus its steps to the right.
    places: Vec<u32>,
    rng: Random,
}

pub(super) fn draw(hexagon: Hexagon, rng: &mut Random, control: &Control) -> Stoppable<Tiling> {
    let [paths, b, c] = hexagon.sides;
    let (rounds, middle) = (b.min(c), (b + c) / 2);
    let [mut upper, mut lower] = [0..middle, middle..b + c].map(|rows| {
        let places = (0..=rows.len()).flat_map(|_| 0..paths as u32).collect();
        Band { rows, places, rng: Random::from_rng(rng) }
    });
    for round in 0..=rounds {
        control.check()?;
        lower.places[..paths].copy_from_slice(&upper.places[middle * paths..]);
        let shuffle = |band: &mut Band, round: usize| {
            if round < rounds {
                band.shuffle(paths, b + c - round - 1);
            }
        };
        control.join(paths * (b + c) > 1 << 16, &mut || shuffle(&mut upper, round), &mut || {
            shuffle(&mut lower, round.wrapping_sub(1))
        });
        control.advance((NANOSECONDS * (paths * (b + c)) as f64) as u64);
    }
    let places = [&upper.places[..middle * paths], &lower.places].concat();
    // With fewer steps to the left, the mirror image was drawn.
    Ok(hexagon.tiling(|row, path| match b <= c {
        true => places[row * paths + path] as usize,
        false => paths - 1 + row - places[row * paths + paths - 1 - path] as usize,
    }))
}

impl Band {
    /// After this round, each path has so many `lefts`.
    fn shuffle(&mut self, paths: usize, lefts: usize) {
        let mut edges = [(); 2].map(|()| vec![0; paths + 1]);
        for (at, row) in self.rows.clone().enumerate() {
            let (above, below) = self.places[at * paths..][..2 * paths].split_at_mut(paths);
            let count = find_blocks(above, below, &mut edges);
            for (&start, &end) in edges[0][..count].iter().zip(&edges[1]) {
                let (first, block) =
                    (above[start as usize], &mut below[start as usize..end as usize]);
                let ahead = (first as usize + lefts - row) as u32;
                if let [place] = block {
                    *place += u32::from(uniform(ahead + first + 1, &mut self.rng) >= ahead);
                } else {
                    let staying = split(ahead, first + 1, end - start, &mut self.rng) as usize;
                    block[staying..].iter_mut().for_each(|place| *place += 1);
                }
            }
        }
    }
}

/// Moves the paths that have no choice, and lists the blocks' starts and ends. Branches would be unpredictable here, so there are none.
fn find_blocks(above: &[u32], below: &mut [u32], [starts, ends]: &mut [Vec<u32>; 2]) -> usize {
    // Where the next path must be, to join the block before it.
    let (mut started, mut ended, mut next) = (0, 0, NOWHERE);
    for ((&new, old), path) in above.iter().zip(below).zip(0..) {
        let (has_choice, joins) = (new == *old, (new == *old) & (new == next));
        (starts[started], ends[ended]) = (path, path);
        started += usize::from(has_choice & !joins);
        ended += usize::from((next != NOWHERE) & !joins);
        (*old, next) = (new.max(*old), select_unpredictable(has_choice, new + 1, NOWHERE));
    }
    ends[ended] = above.len() as u32;
    started
}

/// A number k up to `len`, in proportion to a·(a + 1)·…·(a + k − 1) over the same in b.
///
/// Those only fall or only rise. A distance from the likelier end is drawn uniformly, and kept if a coin for each step's ratio falls right.
/// Where they fall steeply, it is where the coins first fail instead, and is kept in inverse proportion to the chance of that last coin.
fn split(a: u32, b: u32, len: u32, rng: &mut Random) -> u32 {
    let ratio = |step: u32| {
        if a <= b { (a + step, b + step) } else { (b + len - 1 - step, a + len - 1 - step) }
    };
    let passes = |step: u32, rng: &mut Random| uniform(ratio(step).1, rng) < ratio(step).0;
    let most = a.max(b) + len;
    let is_steep = u64::from(len) * u64::from(a.abs_diff(b)) > most.into();
    let distance = loop {
        if is_steep {
            let failed = (0..=len).find(|&step| !passes(step, rng));
            if let Some(step) = failed.filter(|&step| uniform(most, rng) < ratio(step).1) {
                break step;
            }
        } else {
            let distance = uniform(len + 1, rng);
            if (0..distance).all(|step| passes(step, rng)) {
                break distance;
            }
        }
    };
    if a <= b { distance } else { len - distance }
}

/// Exactly uniform, by Lemire's method.
#[inline]
fn uniform(bound: u32, rng: &mut Random) -> u32 {
    loop {
        let product = u64::from(rng.next_u32()) * u64::from(bound);
        if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_splits_in_proportion() {
        let mut rng = Random::seed_from_u64(1);
        for (a, b, len) in [(3, 4, 3), (5, 4, 2), (2, 9, 3), (12, 2, 4), (7, 7, 4), (6, 1, 2)] {
            let weight = |k: u32| (0..k).map(|at| f64::from(a + at) / f64::from(b + at)).product();
            let weights: Vec<f64> = (0..=len).map(weight).collect();
            let mut counts = vec![0.0; weights.len()];
            (0..50_000).for_each(|_| counts[split(a, b, len, &mut rng) as usize] += 1.0);
            for (count, weight) in counts.iter().zip(&weights) {
                let expected = 50_000.0 * weight / weights.iter().sum::<f64>();
                assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{a} {b} {counts:?}");
            }
        }
    }
}
