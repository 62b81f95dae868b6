//! The closed forms against a walker that takes one step at a time.

use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Heading::*;
use super::Turn::*;
use super::*;

const SPIRALS: [(Heading, Turn); 8] = [
    (North, Right),
    (East, Right),
    (South, Right),
    (West, Right),
    (North, Left),
    (East, Left),
    (South, Left),
    (West, Left),
];

/// The cells in the order of the walk, from the one corner where the walk works.
fn walk(n: u32, heading: Heading, turn: Turn) -> Vec<(u32, u32)> {
    let n = n as i32;
    let from = |(mut x, mut y): (i32, i32)| {
        let (mut dx, mut dy) = [(0, 1), (1, 0), (0, -1), (-1, 0)][heading as usize];
        let mut seen = vec![false; (n * n) as usize];
        let mut path = Vec::new();
        loop {
            seen[((y - 1) * n + x - 1) as usize] = true;
            path.push((x as u32, y as u32));
            let free = |x, y| {
                (1..=n).contains(&x)
                    && (1..=n).contains(&y)
                    && !seen[((y - 1) * n + x - 1) as usize]
            };
            if !free(x + dx, y + dy) && path.len() > 1 {
                (dx, dy) = if turn == Right { (dy, -dx) } else { (-dy, dx) };
            }
            if !free(x + dx, y + dy) {
                return path;
            }
            (x, y) = (x + dx, y + dy);
        }
    };
    [(1, 1), (1, n), (n, 1), (n, n)]
        .map(from)
        .into_iter()
        .find(|path| path.len() == (n * n) as usize)
        .unwrap()
}

fn text(window: &Window) -> String {
    let mut bytes = Vec::new();
    window.write_text(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn plain_text(window: &Window) -> String {
    window
        .rows()
        .map(|row| row.map(|value| value.to_string()).collect::<Vec<_>>().join(" ") + "\n")
        .collect()
}

#[test]
fn cells_values_and_text_match_the_walk() {
    for n in (1..=40).chain([101, 350]) {
        for (heading, turn) in SPIRALS {
            let inward = Spiral::new(n, heading, turn).unwrap();
            let mut path = walk(n, heading, turn);
            for spiral in [inward, inward.outward()] {
                for (&(x, y), value) in path.iter().zip(1..) {
                    assert_eq!(spiral.at(x, y), Ok(value), "{spiral:?}");
                    assert_eq!(spiral.find(value), Ok((x, y)), "{spiral:?}");
                }
                let whole = spiral.window(1..=n, 1..=n).unwrap();
                assert_eq!(text(&whole), plain_text(&whole), "{spiral:?}");
                path.reverse();
            }
        }
    }
}

fn random_spiral(rng: &mut ChaCha8Rng) -> Spiral {
    let side = match rng.random_range(0..3) {
        0 => u32::MAX - rng.random_range(0..2),
        _ => (rng.random::<u32>() >> rng.random_range(0..30)).max(1),
    };
    let (heading, turn) = SPIRALS[rng.random_range(0..8)];
    let spiral = Spiral::new(side, heading, turn).unwrap();
    if rng.random() { spiral.outward() } else { spiral }
}

/// A value near an end, a power of ten or a ring's corner, or anywhere.
fn random_value(spiral: Spiral, rng: &mut ChaCha8Rng) -> u64 {
    let n = u64::from(spiral.side);
    let value = match rng.random_range(0..4) {
        0 => n * n,
        1 => 10u64.pow(rng.random_range(0..20)),
        2 => {
            let corner = rng.random_range(1..=n);
            spiral.value(corner, if rng.random() { corner } else { n + 1 - corner })
        }
        _ => rng.random_range(1..=n * n),
    };
    value.saturating_add_signed(rng.random_range(-2..=2)).clamp(1, n * n)
}

#[test]
fn random_windows_match_their_cells() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for _ in 0..3000 {
        let spiral = random_spiral(&mut rng);
        let (x, y) = spiral.find(random_value(spiral, &mut rng)).unwrap();
        let mut around = |centre: u32, reach: u32| {
            let reach = reach >> rng.random_range(0..8);
            centre.saturating_sub(rng.random_range(0..=reach)).max(1)
                ..=centre.saturating_add(rng.random_range(0..=reach)).min(spiral.side)
        };
        let window = spiral.window(around(x, 1000), around(y, 40)).unwrap();
        assert!(text(&window) == plain_text(&window), "{window:?}");
    }
}

#[test]
fn huge_spirals_are_unbroken_paths() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for _ in 0..50_000 {
        let spiral = random_spiral(&mut rng);
        let value = random_value(spiral, &mut rng);
        let (x, y) = spiral.find(value).unwrap();
        assert_eq!(spiral.at(x, y), Ok(value), "{spiral:?}");
        if let Ok((next_x, next_y)) = spiral.find(value + 1) {
            assert_eq!(x.abs_diff(next_x) + y.abs_diff(next_y), 1, "{spiral:?} at {value}");
        }
    }
}

#[test]
fn questions_outside_the_square_are_errors() {
    assert_eq!(Spiral::new(0, East, Right), Err(SpiralError::EmptySquare));
    let spiral = Spiral::new(4, East, Right).unwrap();
    assert_eq!(spiral.at(1, 5), Err(SpiralError::Outside { axis: 'y', found: 5, side: 4 }));
    assert_eq!(spiral.at(0, 1), Err(SpiralError::Outside { axis: 'x', found: 0, side: 4 }));
    assert_eq!(spiral.find(17), Err(SpiralError::NoSuchValue { found: 17, largest: 16 }));
    let reversed = RangeInclusive::new(3, 2);
    assert_eq!(
        spiral.window(reversed, 1..=1),
        Err(SpiralError::ReversedRange { axis: 'x', start: 3, end: 2 })
    );
}
