//! Domino shuffling for Aztec diamonds, after Elkies, Kuperberg, Larsen and Propp.
//!
//! Each domino has a direction. To grow a diamond by one order, remove the pairs that face each other,
//! move the rest a step, and fill each empty 2 × 2 block with a pair that faces apart, by a fair coin.
//! That takes a uniform tiling to a uniform tiling.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;

use crate::control::{Control, Stopped};
use crate::domino::placed::Domino;

const NANOSECONDS_PER_CELL: u64 = 6;

/// A domino's direction stands in its top left cell.
#[derive(Clone, Copy, PartialEq)]
enum Square {
    Empty,
    OtherHalf,
    North,
    South,
    West,
    East,
}

pub(super) fn nanoseconds(order: usize) -> f64 {
    (order as f64).powi(3) * 2.0 / 3.0 * NANOSECONDS_PER_CELL as f64
}

pub(super) fn draw(
    order: usize,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<Vec<Domino>, Stopped> {
    use Square::*;
    let side = 2 * order;
    // The cells of a smaller diamond in the middle.
    let diamond = |size: usize| {
        (order - size..order + size).flat_map(move |row| {
            let half = size - (2 * row + 1).abs_diff(side) / 2;
            row * side + order - half..row * side + order + half
        })
    };
    let put = |grid: &mut [Square], at: usize, direction: Square| {
        grid[at] = direction;
        grid[at + if matches!(direction, North | South) { 1 } else { side }] = OtherHalf;
    };
    let (mut old, mut new) = (vec![Empty; side * side], vec![Empty; side * side]);
    for size in 1..=order {
        control.check()?;
        diamond(size - 1).for_each(|at| match std::mem::replace(&mut old[at], Empty) {
            South if old[at + side] == North => old[at + side] = Empty,
            East if old[at + 1] == West => old[at + 1] = Empty,
            North => put(&mut new, at - side, North),
            South => put(&mut new, at + side, South),
            West => put(&mut new, at - 1, West),
            East => put(&mut new, at + 1, East),
            Empty | OtherHalf => {}
        });
        diamond(size).for_each(|at| {
            if new[at] == Empty {
                let (first, second, step) =
                    if rng.next_u32() & 1 == 0 { (North, South, side) } else { (West, East, 1) };
                put(&mut new, at, first);
                put(&mut new, at + step, second);
            }
        });
        std::mem::swap(&mut old, &mut new);
        control.advance(2 * (size * size) as u64 * NANOSECONDS_PER_CELL);
    }
    let anchors = diamond(order).filter(|&at| old[at] != OtherHalf);
    Ok(anchors
        .map(|at| Domino::new(at / side, at % side, matches!(old[at], West | East)))
        .collect())
}
