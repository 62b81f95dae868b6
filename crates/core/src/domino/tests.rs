//! Sums and probabilities against a list of all tilings, and on large regions against ratios of exact sums.

use std::num::NonZeroU64;
use std::time::Duration;

use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::cost::Unanswered;
use super::grid::{Domino, Region};
use super::naive::{Listing, quotient, random_region, random_weights, with_cells_cut};
use super::numbers::Fraction;
use super::probabilities::Probabilities;
use super::weighted_tilings::WeightedTilings;
use super::weights::Weights;
use crate::control::Control;

const PLAIN: &str = "1 1 2 3 1/2 0.7 5/3 10 0";
const WIDE: &str = "1e-6 1e-3 1 1 1e3 1e6";

fn weighted(region: &Region, weights: &Weights) -> WeightedTilings {
    region.tilings().unwrap().weighted(weights.clone(), &Control::new()).unwrap()
}

fn tables<T: Clone>(all: &Probabilities<T>) -> Vec<T> {
    [all.horizontal(), all.vertical()].concat()
}

fn assert_close(found: &[f64], exact: &[Fraction]) {
    assert_eq!(found.len(), exact.len());
    for (found, exact) in found.iter().zip(exact) {
        let miss = (found - quotient(&exact.numerator().0, &exact.denominator().0)).abs();
        assert!(
            miss < 1e-10 && (*found == 0.0 || exact.numerator().0.bits() > 0),
            "{found} for {exact}"
        );
    }
}

#[test]
fn sums_residues_and_probabilities_match_a_list_of_all_tilings() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(21), Control::new());
    let (mut weighty, mut weightless) = (0, 0);
    for case in 0..500 {
        let is_extreme = case % 11 == 0;
        let (order, size) = if is_extreme { (2, (4, 3)) } else { (case / 5 % 4, (6, 5)) };
        let region = if case % 5 == 0 {
            Region::aztec(order).unwrap()
        } else {
            random_region(&mut rng, size.0, size.1)
        };
        let weights = random_weights(
            &mut rng,
            1 + case % 7,
            if is_extreme { "1e-400 1 1e400 0" } else { [PLAIN, PLAIN, WIDE][case % 3] },
        );
        let (tilings, listing) = (weighted(&region, &weights), Listing::new(&region, &weights));
        let total = listing.total();
        assert_eq!(tilings.total(&control).unwrap(), total, "case {case}");
        for modulus in [1, 2, 7, 8, 30, 1_000_000, 1_000_000_007, 1 << 40, u64::MAX] {
            let inverse = total.denominator().0.modinv(&modulus.into());
            let expected = inverse.map(|inverse| inverse * &total.numerator().0 % modulus);
            let found = tilings.total_modulo(NonZeroU64::new(modulus).unwrap(), &control).unwrap();
            assert_eq!(found.map(BigUint::from), expected, "case {case}, modulo {modulus}");
        }
        let (rounded, exact) =
            (tilings.probabilities(&control), tilings.exact_probabilities(&control));
        assert_eq!(tilings.is_empty(), total == Fraction::whole(0));
        if tilings.is_empty() {
            assert_eq!((rounded, exact), (Ok(None), Ok(None)));
            weightless += usize::from(!listing.tilings.is_empty());
            continue;
        }
        assert_eq!(tables(&exact.unwrap().unwrap()), listing.probabilities(), "case {case}");
        assert_close(&tables(&rounded.unwrap().unwrap()), &listing.probabilities());
        weighty += usize::from(listing.tilings.len() > 1);
    }
    assert!(weighty > 200 && weightless > 20, "{weighty}, {weightless}");
}

/// These are cut into many pieces, or shuffled in many runs, which regions that can be listed are not.
#[test]
fn every_probability_of_a_middling_region_matches_its_fraction() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(22), Control::new());
    let mut answered = 0;
    for case in 0..24 {
        let region = match case % 3 {
            0 => Region::aztec(rng.random_range(8..18)).unwrap(),
            1 => with_cells_cut(Region::aztec(10).unwrap(), 4, &mut rng),
            _ => with_cells_cut(Region::rectangle(22, 17).unwrap(), 12, &mut rng),
        };
        let entries = ["1 2 3 1 2 3 1 2 3 1 2 3 0", "1e-6 1 1e6", "1", "1 4"][case % 4];
        let weights = random_weights(&mut rng, [3, 40][case / 12], entries);
        let tilings = weighted(&region, &weights);
        let Some(exact) = tilings.exact_probabilities(&control).unwrap() else { continue };
        assert_close(&tables(&tilings.probabilities(&control).unwrap().unwrap()), &tables(&exact));
        assert_ratios_of_sums(&region, &weights, 2, &mut rng);
        answered += 1;
    }
    assert!(answered >= 20);
}

/// Checks some dominoes that are neither sure nor hopeless. The sums come from another method, the sweep.
fn assert_ratios_of_sums(
    region: &Region,
    weights: &Weights,
    dominoes: usize,
    rng: &mut ChaCha8Rng,
) {
    let (tilings, control) = (weighted(region, weights), Control::new());
    let (all, total) = (
        tables(&tilings.probabilities(&control).unwrap().unwrap()),
        tilings.total(&control).unwrap(),
    );
    let open: Vec<usize> =
        (0..all.len()).filter(|&at| (1e-7..1.0 - 1e-7).contains(&all[at])).collect();
    for _ in 0..dominoes.min(open.len()) {
        let (at, width) = (open[rng.random_range(0..open.len())], region.width());
        let domino = Domino::new(at / width % region.height(), at % width, 2 * at >= all.len());
        let mut rest = region.clone();
        domino.cells().into_iter().for_each(|(row, column)| rest.cut(row, column).unwrap());
        let (with, (p, q)) =
            (weighted(&rest, weights).total(&control).unwrap(), weights.of(domino).ratio());
        let exact = quotient(
            &(&with.numerator().0 * p * &total.denominator().0),
            &(&with.denominator().0 * q * &total.numerator().0),
        );
        assert!((all[at] - exact).abs() < 1e-10, "{domino:?}: {} for {exact}", all[at]);
    }
}

#[test]
#[cfg_attr(target_arch = "wasm32", ignore = "slow")]
fn a_refined_guess_lets_doubles_serve_a_tilted_region() {
    let mut rng = ChaCha8Rng::seed_from_u64(27);
    for region in [Region::aztec(120), Region::hexagon(90, 80, 100)] {
        let region = with_cells_cut(region.unwrap(), 2, &mut rng);
        let tilings = weighted(&region, &Weights::default()).within(Duration::ZERO, u64::MAX);
        assert!(tilings.probabilities(&Control::new()).is_ok());
    }
}

/// Plain elimination is wrong by hundreds of bits on these.
#[test]
#[cfg_attr(target_arch = "wasm32", ignore = "slow")]
fn large_tilted_regions_match_ratios_of_exact_counts() {
    let mut rng = ChaCha8Rng::seed_from_u64(23);
    let square = with_cells_cut(Region::rectangle(180, 180).unwrap(), 324, &mut rng);
    assert_ratios_of_sums(&square, &Weights::default(), 2, &mut rng);
    for (order, holes) in [(100, 2), (80, 20)] {
        let diamond = with_cells_cut(Region::aztec(order).unwrap(), holes, &mut rng);
        assert_ratios_of_sums(&diamond, &Weights::default(), 1, &mut rng);
    }
}

#[test]
fn weights_of_twelve_orders_of_magnitude_match_ratios_of_exact_sums() {
    let mut rng = ChaCha8Rng::seed_from_u64(24);
    for side in [2, 5, 60] {
        for region in [Region::aztec(20), Region::rectangle(36, 36)] {
            let region = with_cells_cut(region.unwrap(), 6, &mut rng);
            assert_ratios_of_sums(&region, &random_weights(&mut rng, side, WIDE), 3, &mut rng);
        }
    }
}

#[test]
fn weights_of_any_size_are_answered() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(26), Control::new());
    for (side, entries) in
        [(6, "1e400 1e-400 1 3 1e-300 1e200"), (40, "1e100 1e-100 1 3 1e-75 1e50")]
    {
        for _ in 0..4 {
            let tilings = weighted(
                &Region::rectangle(side, side).unwrap(),
                &random_weights(&mut rng, 3, entries),
            );
            let sum: f64 = tables(&tilings.probabilities(&control).unwrap().unwrap()).iter().sum();
            assert!((sum - (side * side / 2) as f64).abs() < 1e-8);
        }
    }
}

#[test]
fn too_small_a_budget_gives_no_figure() {
    let weights = random_weights(&mut ChaCha8Rng::seed_from_u64(25), 9, "1e400 1e-400 1 3 1e-300");
    let tilings =
        weighted(&Region::rectangle(30, 30).unwrap(), &weights).within(Duration::ZERO, u64::MAX);
    let found = tilings.probabilities(&Control::new());
    assert!(matches!(found, Err(Unanswered::Imprecise { bits: 53, next: Some(_) })));
}
