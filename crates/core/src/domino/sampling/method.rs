//! Which method draws a part.

use rand_chacha::ChaCha8Rng;

use super::{coupling, cutting, shuffling};
use crate::control::{Control, Stopped};
use crate::domino::parts::Part;
use crate::domino::placed::Domino;
use crate::domino::region::Region;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    Shuffling,
    Coupling,
    Cutting,
}

impl Method {
    pub(super) fn of(part: &Part) -> Self {
        let region = &part.region;
        let order = region.width() / 2;
        if part.tiling.len() == order * (order + 1) && Region::aztec(order).as_ref() == Ok(region) {
            return Self::Shuffling;
        }
        // By Euler's formula, cells − joints + 2 × 2 blocks is 1 less the number of holes.
        let euler = |(row, column): (usize, usize)| {
            let (east, south) =
                (region.contains(row, column + 1), region.contains(row + 1, column));
            1 - i64::from(east) - i64::from(south)
                + i64::from(east && south && region.contains(row + 1, column + 1))
        };
        if part.tiling.iter().flat_map(|domino| domino.cells()).map(euler).sum::<i64>() == 1 {
            Self::Coupling
        } else {
            Self::Cutting
        }
    }
}

/// Adds a tiling of each part to `tiling`.
pub(in crate::domino) fn draw(
    parts: &[Part],
    tiling: &mut Vec<Domino>,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<(), Stopped> {
    for part in parts {
        let dominoes = match Method::of(part) {
            Method::Shuffling => shuffling::draw(part.region.width() / 2, rng, control),
            Method::Coupling => coupling::draw(part, rng, control),
            Method::Cutting => cutting::draw(part, rng, control, |halves, tiling, rng| {
                draw(halves, tiling, rng, control)
            }),
        }?;
        tiling.extend(dominoes.into_iter().map(|domino| part.place(domino)));
    }
    Ok(())
}

/// Roughly a part's nanoseconds on one thread, and the bytes of its matrices on `threads`.
pub(in crate::domino) fn cost(part: &Part, threads: u64) -> (f64, u64) {
    match Method::of(part) {
        Method::Shuffling => (shuffling::nanoseconds(part.region.width() / 2), 0),
        Method::Coupling => (coupling::nanoseconds(part), 0),
        Method::Cutting => cutting::cost(part, threads),
    }
}
