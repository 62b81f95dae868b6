//! Determinants against a count of the ways to fill one cell after another.

use std::collections::HashMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::field::{Field, Wide, primes_for};
use super::plan::Plan;
use super::sweep::{portable_sweep, sweep};
use crate::control::Control;
use crate::domino::parts;
use crate::domino::region::Region;
use crate::domino::tilings::Prime;

fn naive_count(region: &Region) -> u128 {
    // By the set of coming cells that are covered already.
    let mut ways = HashMap::from([(0u32, 1u128)]);
    for (row, column) in
        (0..region.height()).flat_map(|row| (0..region.width()).map(move |column| (row, column)))
    {
        let mut next = HashMap::new();
        for (covered, count) in ways {
            let mut add = |covered: u32| *next.entry(covered >> 1).or_insert(0) += count;
            if covered & 1 == 1 || !region.contains(row, column) {
                add(covered);
                continue;
            }
            if region.contains(row, column + 1) && covered & 2 == 0 {
                add(covered | 2);
            }
            if region.contains(row + 1, column) {
                add(covered | 1 << region.width());
            }
        }
        ways = next;
    }
    ways.get(&0).copied().unwrap_or(0)
}

/// A box with holes of any size, some with islands; then cells are dropped until it has a tiling.
fn random_region(rng: &mut ChaCha8Rng) -> Region {
    let (width, height) = (rng.random_range(1..=11), rng.random_range(1..=13));
    let mut holes = Vec::new();
    for _ in 0..rng.random_range(0..6) {
        let (top, left, side) = (
            rng.random_range(0..height),
            rng.random_range(0..width),
            [1, 1, 1, 2, 3, 4, 5][rng.random_range(0..7)],
        );
        holes.push((top..top + side, left..left + side + rng.random_range(0..2)));
    }
    let mut region = Region::from_fn(width, height, |row, column| {
        let inside = |margin: usize| {
            holes.iter().any(|(rows, columns)| {
                [(rows, row), (columns, column)]
                    .iter()
                    .all(|(span, at)| (span.start + margin..span.end - margin).contains(at))
            })
        };
        !inside(0) || inside(1)
    })
    .unwrap();
    while rng.random_bool(0.97) {
        let spare: Vec<_> = region.tile().obstruction().collect();
        let Some(&(row, column)) = spare.get(rng.random_range(0..spare.len().max(1))) else {
            break;
        };
        region.cut(row, column).unwrap();
    }
    region
}

#[test]
fn counts_and_residues_match_a_naive_count() {
    let mut rng = ChaCha8Rng::seed_from_u64(12);
    let mut tileable = 0;
    for _ in 0..800 {
        let region = random_region(&mut rng);
        let (tilings, expected) = (region.tilings().unwrap(), naive_count(&region));
        assert_eq!(
            tilings.count(&Control::new()).unwrap().to_string(),
            expected.to_string(),
            "\n{}",
            region.tile()
        );
        // Small primes make pivots vanish all the time.
        for prime in [2, 3, 7, (1 << 31) - 1, (1 << 31) + 11, u64::MAX - 58] {
            let residue = tilings.count_modulo(Prime::new(prime).unwrap(), &Control::new());
            assert_eq!(
                residue,
                Ok((expected % u128::from(prime)) as u64),
                "modulo {prime}\n{}",
                region.tile()
            );
        }
        tileable += usize::from(expected > 1);
    }
    assert!(tileable > 400);
}

#[test]
fn vector_and_portable_sweeps_agree_with_wide_arithmetic() {
    let mut rng = ChaCha8Rng::seed_from_u64(13);
    let mut region = Region::from_fn(70, 75, |_, _| rng.random_bool(0.97)).unwrap();
    while let Some((row, column)) = region.tile().obstruction().last() {
        region.cut(row, column).unwrap();
    }
    let part =
        parts::split(&region.tile()).1.into_iter().max_by_key(|part| part.tiling.len()).unwrap();
    let (plan, control) = (Plan::new(&part, Some(30)), Control::new());
    assert!(plan.most_unknowns > 16);
    for prime in primes_for(100) {
        let wide = sweep(&plan, Wide(prime.prime()), &control).unwrap();
        for narrow in [sweep(&plan, prime, &control), portable_sweep(&plan, prime, &control)]
            .map(Result::unwrap)
        {
            assert_eq!(u64::from(narrow.count), wide.count);
            assert!(narrow.kernel.concat().into_iter().map(u64::from).eq(wide.kernel.concat()));
        }
    }
}
