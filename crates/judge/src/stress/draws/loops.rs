//! Finds the loops in a run of draws, and how their turns belong to an input's elements.

use std::collections::HashSet;
use std::ops::Range;

use crate::sorting::sorted_by;
use crate::stress::draws::tape::Draw;

/// The turns of the loop that begins at `start`. Each opens with a draw at the same site.
pub(super) fn turns(draws: &[Draw], start: usize, end: usize) -> Vec<Range<usize>> {
    let mut starts: Vec<usize> =
        (start..end).filter(|&place| draws[place].site == draws[start].site).collect();
    let last = starts[starts.len() - 1];
    let body: HashSet<u64> = draws[start..last].iter().map(|draw| draw.site).collect();
    starts.push((last + 1..end).find(|&place| !body.contains(&draws[place].site)).unwrap_or(end));
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// For each turn of a loop, the two elements that it belongs to. They may be the same.
pub(super) type Owners = Vec<[u64; 2]>;

/// The ways to read a loop of `count` turns, which lost `lost` with one of its `least` or more elements.
pub(super) fn readings(count: u64, lost: u64, least: u64) -> Vec<Owners> {
    let each = |owners: &dyn Fn(u64) -> [u64; 2]| (0..count).map(owners).collect::<Owners>();
    let mut readings = Vec::new();
    let side = lost.div_ceil(2);
    if lost > 1 && count.is_multiple_of(lost) && count / lost >= least {
        // A grid's rows, or its columns.
        readings.push(each(&|turn| [turn / lost; 2]));
        readings.push(each(&|turn| [turn % (count / lost); 2]));
    }
    if lost > 1 && lost % 2 == 1 && count == side * side {
        // A square loses a row and a column at once. In a small one, every pair is tried.
        readings.push(each(&|turn| [turn / side, side - 1 - turn % side]));
        for shift in 0..if side <= 6 { side } else { 1 } {
            readings.push(each(&|turn| [turn / side, (turn + shift) % side]));
        }
    }
    if lost > 1 && count == lost * (lost + 1) / 2 {
        // Every pair of vertices, in either order.
        readings.push((0..=lost).flat_map(|a| (a + 1..=lost).map(move |b| [a, b])).collect());
        readings.push((0..=lost).flat_map(|a| (0..a).map(move |b| [a, b])).collect());
    }
    if readings.is_empty() {
        readings.push(each(&|turn| [turn; 2]));
    }
    readings
}

/// Reads a shuffle's keys by where each sends its element, as when a shuffle gives vertices their names.
pub(super) fn by_rank(keys: impl Iterator<Item = u64>) -> Owners {
    let order = sorted_by(keys.zip(0..).collect(), |(key, _): &(u64, usize)| *key);
    let mut owners = vec![[0; 2]; order.len()];
    for (rank, (_, turn)) in (0..).zip(order) {
        owners[turn] = [rank; 2];
    }
    owners
}
