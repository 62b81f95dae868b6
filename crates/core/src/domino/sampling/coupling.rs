//! Coupling from the past, after Propp and Wilson, for components with no holes.
//!
//! A step sets each 2 × 2 block that holds two dominoes flat or upright by a fair coin. That keeps the
//! uniform distribution, and without holes it reaches every tiling. It also keeps the order of Thurston's
//! height function, so all tilings stay between the lowest and the highest. Those two are run from ever
//! further in the past, with the same coins each time. Once they meet, every start would have led to that
//! tiling, so it is a draw from a chain that has run for ever.

use multiversion::multiversion;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::control::{Control, Stoppable};
use crate::domino::graph::Component;
use crate::domino::grid::{Domino, Tiling};
use crate::domino::numbers::Random;

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
const NANOSECONDS_PER_WORD: u64 = 7;

/// A tiling as bitboards, a domino being a bit at its top left cell. Rows are whole words, with a gap
/// at the end of each.
#[derive(Clone, PartialEq)]
struct Planes {
    flat: Vec<u64>,
    upright: Vec<u64>,
}

struct Chain {
    row_words: usize,
    /// The blocks of one colour, by their top left cells. No two of them can both turn and overlap.
    even_blocks: Vec<u64>,
    /// The blocks that turn in this half of a step, after one word of padding.
    turning: Vec<u64>,
}

/// The chain forgets its start in about the square of the widest open space's side.
fn typical_steps(component: &Component) -> u64 {
    let region = component.region();
    let (mut squares, mut widest) = (vec![0u64; region.width() + 1], 0);
    for row in 0..region.height() {
        let mut diagonal = 0;
        for column in 0..region.width() {
            let side = diagonal.min(squares[column]).min(squares[column + 1]) + 1;
            let side = if region.contains(row, column) { side } else { 0 };
            diagonal = std::mem::replace(&mut squares[column + 1], side);
            widest = widest.max(side);
        }
    }
    widest * widest * u64::from(component.tiling.len().ilog2() + 1) / 16 + 1
}

pub(super) fn nanoseconds(component: &Component) -> f64 {
    let words = (component.width / 64 + 1) * component.height;
    4.0 * typical_steps(component) as f64 * words as f64 * NANOSECONDS_PER_WORD as f64
}

pub(super) fn draw(
    component: &Component,
    rng: &mut Random,
    control: &Control,
) -> Stoppable<Tiling> {
    let row_words = component.width / 64 + 1;
    let words = row_words * component.height;
    let even_blocks: Vec<u64> =
        (0..words).map(|word| EVEN_COLUMNS << (word / row_words % 2)).collect();
    let mut chain = Chain { row_words, even_blocks, turning: vec![0; words + 1] };
    let mut known = Planes { flat: vec![0; words + row_words], upright: vec![0; words + 1] };
    for domino in &component.tiling {
        let plane = if domino.upright { &mut known.upright } else { &mut known.flat };
        plane[domino.row as usize * row_words + domino.column as usize / 64] |=
            1 << (domino.column % 64);
    }
    // Turning a block upright raises it or lowers it, according to its colour.
    let mut extremes = [known.clone(), known];
    for (planes, colour) in extremes.iter_mut().zip([0, !0]) {
        let coins: Vec<u64> = chain.even_blocks.iter().map(|even| even ^ colour).collect();
        while step(&mut chain, planes, &coins) {
            control.check()?;
        }
    }

    // Each epoch has its own coins. A new one is as long as all the later ones together.
    let (mut seeds, mut coins, first_len) = (Vec::new(), vec![0; words], typical_steps(component));
    let drawn = loop {
        seeds.push(Random::from_rng(rng));
        let [mut low, mut high] = extremes.clone();
        let mut have_met = false;
        for (age, seed) in seeds.iter().enumerate().rev() {
            let mut epoch = seed.clone();
            for _ in 0..first_len << age.saturating_sub(1) {
                control.check()?;
                coins.fill_with(|| epoch.next_u64());
                step(&mut chain, &mut low, &coins);
                if !have_met {
                    step(&mut chain, &mut high, &coins);
                    have_met = low == high;
                }
                control.advance(words as u64 * NANOSECONDS_PER_WORD);
            }
        }
        if have_met {
            break low;
        }
    };
    let holds = |plane: &[u64], (row, column): (usize, usize)| {
        plane[row * row_words + column / 64] >> (column % 64) & 1 == 1
    };
    let anchors =
        component.cells().filter(|&at| holds(&drawn.flat, at) || holds(&drawn.upright, at));
    Ok(anchors.map(|cell| Domino::new(cell.0, cell.1, holds(&drawn.upright, cell))).collect())
}

/// Sets the blocks of one colour and then of the other: upright where the coin is 1. Returns whether any turned.
#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn step(chain: &mut Chain, planes: &mut Planes, coins: &[u64]) -> bool {
    let (words, mut turned) = (coins.len(), 0);
    for colour in [0, !0] {
        let (flat, below) = (&planes.flat[..words], &planes.flat[chain.row_words..][..words]);
        let (upright, ahead) = (&planes.upright[..words], &planes.upright[1..][..words]);
        let (even_blocks, turning) =
            (&chain.even_blocks[..words], &mut chain.turning[1..][..words]);
        for at in 0..words {
            let upright_pairs = upright[at] & (upright[at] >> 1 | ahead[at] << 63);
            turning[at] = ((flat[at] & below[at] & coins[at]) | (upright_pairs & !coins[at]))
                & (even_blocks[at] ^ colour);
            turned |= turning[at];
        }
        let (behind, turning) = (&chain.turning[..words], &chain.turning[1..][..words]);
        let (flat, upright) = (&mut planes.flat[..words], &mut planes.upright[..words]);
        for at in 0..words {
            flat[at] ^= turning[at];
            upright[at] ^= turning[at] | turning[at] << 1 | behind[at] >> 63;
        }
        for (below, turning) in planes.flat[chain.row_words..].iter_mut().zip(turning) {
            *below ^= turning;
        }
    }
    turned != 0
}
