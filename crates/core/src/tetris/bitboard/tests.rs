//! The bitboard moves, held to a twin that walks one position at a time.

use std::collections::BTreeSet;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::bits::{Bits, Widest};
use super::reachability::Mover;
use crate::tetris::naive::{Cells, naive_places, random_kicks};
use crate::tetris::rules::{Kicks, Moves, Piece, Shape};

fn fast_places<B: Bits>(
    shape: &Shape,
    well: (u32, u32),
    stack: &Cells,
    (moves, kicks): (Moves, &Kicks),
) -> BTreeSet<Cells> {
    let width = well.0;
    let bit = |&(x, y): &(i32, i32)| B::from_word(1).up(y as u32 * width + x as u32);
    let stack = stack.iter().map(bit).fold(B::ZERO, |all, bit| all | bit);
    let mover = Mover::<B>::new(shape, well, moves, kicks).unwrap();
    let mut places = BTreeSet::new();
    for (shape, mut corners) in
        shape.rotations().iter().zip(mover.resting_places(stack, [!B::ZERO; 4]))
    {
        while corners.any() {
            let (left, bottom) = (corners.lowest() % width, corners.lowest() / width);
            places.insert(
                shape.cells().map(|(x, y)| ((left + x) as i32, (bottom + y) as i32)).collect(),
            );
            corners = corners.without_lowest();
        }
    }
    places
}

#[test]
fn resting_places_are_those_of_a_walk() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut pieces = Piece::list("tetromino,tetromino,tetromino,mini,pentomino").unwrap();
    pieces.push(Piece::new("hook", (0..16).flat_map(|at| [(at, 0), (0, at)])).unwrap());
    let mut gains = [0; 3];
    for _ in 0..1500 {
        let width = rng.random_range(1..=16);
        let tallest = if rng.random_bool(0.2) { 256 } else { 6 };
        let height = rng.random_range(1..=tallest).min(256 / width);
        let density = rng.random_range(0.05..0.5);
        let stack: Cells = (0..width * height)
            .filter(|_| rng.random_bool(density))
            .map(|bit| ((bit % width) as i32, (bit / width) as i32))
            .collect();
        let shape = &pieces[rng.random_range(0..pieces.len())].shape;
        let (kicks, mut fewer) = (random_kicks(&mut rng), 0);
        for moves in [Moves::Drop, Moves::Slide, Moves::Srs] {
            if moves == Moves::Srs && shape.cells().count() != 4 {
                assert!(Mover::<Widest>::new(shape, (width, height), moves, &kicks).is_none());
                continue;
            }
            let fast = match width * (height + kicks.deepest.max(4)) {
                ..=64 => fast_places::<u64>,
                65..=128 => fast_places::<u128>,
                _ => fast_places::<Widest>,
            };
            let expected = naive_places(shape, width as i32, &stack, (moves, &kicks));
            let found = fast(shape, (width, height), &stack, (moves, &kicks));
            assert_eq!(found, expected, "{shape:?} {moves:?} {width}x{height} {stack:?}");
            gains[moves as usize] += usize::from(found.len() > fewer);
            fewer = found.len();
        }
    }
    assert!(gains.iter().all(|&wells| wells > 100), "{gains:?}");
}
