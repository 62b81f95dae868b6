//! Determinants against a count of the ways to fill one cell after another.

use std::collections::HashMap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::plan::Plan;
use super::ring::{Ring, Wide, primes_for};
use super::sweep::{portable_sweep, sweep};
use crate::control::Control;
use crate::domino::count::Prime;
use crate::domino::graph::Graph;
use crate::domino::naive::{random_region, with_cells_cut};
use crate::domino::region::Region;
use crate::domino::split::Split;
use crate::domino::weights::Weights;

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

#[test]
fn counts_and_residues_match_a_naive_count() {
    let mut rng = ChaCha8Rng::seed_from_u64(12);
    let mut tileable = 0;
    for _ in 0..800 {
        let region = random_region(&mut rng, 11, 13);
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
        let weighted = tilings.weighted(Weights::default(), &Control::new()).unwrap();
        for modulus in [4, 6, 9, 360, 1 << 31, 1 << 63, u64::MAX] {
            let residue = weighted.total_modulo(modulus.try_into().unwrap(), &Control::new());
            assert_eq!(residue, Ok(Some((expected % u128::from(modulus)) as u64)));
        }
        tileable += usize::from(expected > 1);
    }
    assert!(tileable > 400);
}

#[test]
fn vector_and_portable_sweeps_agree_with_wide_arithmetic() {
    let mut rng = ChaCha8Rng::seed_from_u64(13);
    let region = with_cells_cut(Region::rectangle(70, 75).unwrap(), 150, &mut rng);
    let part = Split::of_packing(&region.tile())
        .parts
        .into_iter()
        .max_by_key(|part| part.tiling.len())
        .unwrap();
    let (plan, control) = (Plan::new(&Graph::new(&part, |_| true), Some(30)), Control::new());
    assert!(plan.most_unknowns > 16);
    for prime in primes_for(100) {
        let wide = sweep(&plan, None, Wide(prime.modulus()), &control).unwrap();
        for narrow in
            [sweep(&plan, None, prime, &control), portable_sweep(&plan, None, prime, &control)]
                .map(Result::unwrap)
        {
            assert_eq!(u64::from(narrow.count), wide.count);
            assert!(narrow.kernel.concat().into_iter().map(u64::from).eq(wide.kernel.concat()));
        }
    }
}
