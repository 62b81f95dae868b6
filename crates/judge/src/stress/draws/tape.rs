//! A generator's random draws, and the two files in which they pass to and from its hook.
//!
//! The tape goes in. Its first line is 1 to replay or 0 to record, and the most draws allowed. Each
//! other line is a site, the length of its queue, and the queue's values. As each site has its own queue,
//! a loop that gets shorter leaves the loops after it their values.
//!
//! The trace comes out, a line for each draw: site, greatest value, modulus or 0, value.

use std::collections::HashMap;
use std::fmt::Write;

/// The `most` of a shuffle's sorting keys.
pub(crate) const MOST_KEY: u64 = 0xFFF_FFFF;
/// A generator that draws more is treated as one without a hook.
const MOST_RECORDED: usize = 4_000_000;

/// One random choice, from 0 to `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Draw {
    /// A hash of the call stack that made it.
    pub(crate) site: u64,
    pub(crate) most: u64,
    pub(crate) value: u64,
}

/// An input, and the draws that it was made from.
#[derive(Clone)]
pub(crate) struct Generated {
    pub(crate) draws: Vec<Draw>,
    pub(crate) input: String,
}

/// For each site, the indices of its draws. Sites are hashes that differ between machines, so they go in the
/// order of their first use.
pub(crate) fn places_by_site(draws: &[Draw]) -> Vec<Vec<usize>> {
    let (mut places, mut order) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (place, draw) in draws.iter().enumerate() {
        match *order.entry(draw.site).or_insert(places.len()) {
            known if known < places.len() => places[known].push(place),
            _ => places.push(vec![place]),
        }
    }
    places
}

pub(crate) fn blank_tape() -> String {
    format!("0 {MOST_RECORDED}\n")
}

pub(crate) fn tape_of(draws: &[Draw]) -> String {
    let mut tape = format!("1 {}\n", 4 * draws.len() + 2000);
    for places in places_by_site(draws) {
        let _ = write!(tape, "{} {}", draws[places[0]].site, places.len());
        for place in places {
            let _ = write!(tape, " {}", draws[place].value);
        }
        tape.push('\n');
    }
    tape
}

/// With `uses_moduli`, a draw that was taken modulo m is read as one below m.
pub(crate) fn read_trace(trace: &str, uses_moduli: bool) -> Option<Vec<Draw>> {
    let read_line = |line: &str| {
        let mut numbers = line.split(' ').map(|word| word.parse::<u64>().ok());
        let [site, most, modulus, value] = std::array::from_fn(|_| numbers.next().flatten());
        let (site, most, modulus, value) = (site?, most?, modulus?, value?);
        Some(if uses_moduli && (1..=most).contains(&modulus) {
            Draw { site, most: modulus - 1, value: value % modulus }
        } else {
            Draw { site, most, value }
        })
    };
    trace.lines().map(read_line).collect()
}
