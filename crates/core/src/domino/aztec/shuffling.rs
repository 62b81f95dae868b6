//! Draws a tiling of a diamond, 64 blocks at a time.

use rand_chacha::rand_core::RngCore;

use super::biases::Biases;
use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::grid::{Domino, Tiling};
use crate::domino::numbers::{Random, uniform};
use crate::ones::ones;

const NANOSECONDS_PER_WORD: f64 = 5.0;
/// With weights, each new pair takes a random number of its own.
const NANOSECONDS_PER_WEIGHTED_WORD: f64 = 70.0;

/// For each side of the blocks, a bit for each block that has a domino there.
///
/// Growing keeps a north domino at (i, j). It takes a south one to (i + 1, j + 1), a west one to (i + 1, j) and an east one
/// to (i, j + 1). The south and west rows are stored from the bottom, so that they need not move.
struct Sides {
    order: usize,
    size: usize,
    words: usize,
    north: Vec<u64>,
    south: Vec<u64>,
    west: Vec<u64>,
    east: Vec<u64>,
}

pub(crate) fn cost(order: usize, is_weighted: bool) -> Cost {
    let each = if is_weighted { NANOSECONDS_PER_WEIGHTED_WORD } else { NANOSECONDS_PER_WORD };
    let order = order as f64;
    Cost::new(each * order * order * (order / 192.0 + 0.5), order * order / 2.0)
}

/// With no biases it is exactly uniform, since it tosses only fair coins.
pub(crate) fn draw(
    order: usize,
    biases: Option<&Biases>,
    rng: &mut Random,
    control: &Control,
) -> Stoppable<Tiling> {
    let words = order.div_ceil(64);
    let [north, south, west, east] = [(); 4].map(|()| vec![0; order * words]);
    let mut sides = Sides { order, size: 0, words, north, south, west, east };
    let advance =
        |size: usize, each: f64| control.advance(size as u64 * (size as f64 / 64.0 * each) as u64);
    let Some(biases) = biases else {
        for size in 1..=order {
            control.check()?;
            sides.size = size;
            (0..size).for_each(|i| sides.grow_row(i, |_, _| rng.next_u64()));
            advance(size, NANOSECONDS_PER_WORD);
        }
        return Ok(sides.dominoes());
    };
    let mut spare = Vec::new();
    biases.for_each(control, &mut |level| {
        sides.size += 1;
        for i in 0..sides.size {
            let biases = level.row(i, sides.size, &mut spare);
            sides.grow_row(i, |word, empty| {
                let is_flat = |&bit: &usize| uniform(rng) < biases[64 * word + bit];
                ones(empty).filter(is_flat).fold(0, |flat, bit| flat | 1 << bit)
            });
        }
        advance(sides.size, NANOSECONDS_PER_WEIGHTED_WORD);
    })?;
    Ok(sides.dominoes())
}

impl Sides {
    /// `toss` is given a word's number and its empty blocks, and says which get flat dominoes.
    #[inline]
    fn grow_row(&mut self, i: usize, mut toss: impl FnMut(usize, u64) -> u64) {
        let (still, moving) = (i * self.words, (i + self.order - self.size) * self.words);
        let len = self.size.div_ceil(64);
        let (north, east) = (&mut self.north[still..][..len], &mut self.east[still..][..len]);
        let (south, west) = (&mut self.south[moving..][..len], &mut self.west[moving..][..len]);
        let (mut south_carry, mut east_carry) = (0, 0);
        for word in 0..len {
            let (n, w) = (north[word], west[word]);
            let (s, e) = (south[word] << 1 | south_carry, east[word] << 1 | east_carry);
            (south_carry, east_carry) = (south[word] >> 63, east[word] >> 63);
            let empty = !(n | s | w | e) & u64::MAX >> (64 * (word + 1)).saturating_sub(self.size);
            let flat = if empty == 0 { 0 } else { toss(word, empty) & empty };
            (north[word], south[word]) = (n & !s | flat, s & !n | flat);
            (west[word], east[word]) = (w & !e | empty ^ flat, e & !w | empty ^ flat);
        }
    }

    fn dominoes(&self) -> Vec<Domino> {
        let mut dominoes = Vec::with_capacity(self.order * (self.order + 1));
        for (bits, side) in [&self.north, &self.south, &self.west, &self.east].iter().zip(0..) {
            for (at, &word) in bits.iter().enumerate() {
                let (i, first) = (at / self.words, at % self.words * 64);
                let domino = |bit| Domino::in_block(self.order, i, first + bit, side);
                dominoes.extend(ones(word).map(domino));
            }
        }
        dominoes
    }
}
