//! Determinants against a count of the ways to fill one cell after another.

use std::collections::HashMap;

use multiversion::multiversion;
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::determinant::Determinant;
use super::front::Front;
use super::plan::Plan;
use super::rectangle::Rectangle;
use super::replay::{self, Replay};
use super::sweep::{Residue, portable_sweep, sweep};
use super::{lifting, multifrontal};
use crate::control::Control;
use crate::domino::aztec::condensation::Blocks;
use crate::domino::dissection::tree::Piece;
use crate::domino::dissection::{bareiss, bounds};
use crate::domino::graph::{BLACK, Graph, WholeWeights};
use crate::domino::grid::Region;
use crate::domino::naive::{
    decomposed, is_prime, largest, random_region, random_triangles, random_weights, with_cells_cut,
};
use crate::domino::numbers::{Fraction, Narrow, Ring, Wide, primes_for};
use crate::domino::weights::{Product, Weights};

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
        let weighted = tilings.weighted(Weights::default(), &Control::new()).unwrap();
        // Small primes make pivots vanish all the time.
        let primes = [2, 3, 7, (1 << 31) - 1, (1 << 31) + 11, u64::MAX - 58];
        for modulus in primes.into_iter().chain([4, 6, 9, 360, 1 << 31, 1 << 63, u64::MAX]) {
            let residue = weighted.total_modulo(modulus.try_into().unwrap(), &Control::new());
            assert_eq!(residue, Ok(Some((expected % u128::from(modulus)) as u64)));
        }
        tileable += usize::from(expected > 1);
    }
    assert!(tileable > 400);
}

#[test]
fn the_sieve_matches_trial_division() {
    let primes = (0..1 << 31).rev().filter(|&number| is_prime(number)).take(900);
    assert!(primes.eq(primes_for(31 * 900)[..900].iter().map(|prime| prime.0)));
}

/// The largest component with these weights, if there is one: its scale, its graph and its matrix.
fn largest_component(region: &Region, weights: Weights) -> Option<(Product, Graph, Determinant)> {
    let (decomposition, control) = (decomposed(region, weights), Control::new());
    let model = largest(&decomposition)?;
    let graph = model.graph(&control).unwrap();
    let (whole, scale) = WholeWeights::new(model, &graph, &control).unwrap();
    let matrix = Determinant::new(&graph, None, Some(whole).filter(|whole| !whole.is_plain()));
    Some((scale, graph, matrix))
}

#[test]
fn whole_number_elimination_matches_the_sweeps() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(14), Control::new());
    for case in 0..200 {
        let region = random_region(&mut rng, [4, 8, 14][case % 3], 90);
        let weights = random_weights(&mut rng, 5, ["1", "1 1 1 2 3 1/7 1e9 1 1 1 1 1 0"][case % 2]);
        let Some((_, graph, matrix)) = largest_component(&region, weights) else { continue };
        assert_eq!(
            bareiss::count(&graph, matrix.weights.as_ref(), &control),
            matrix.exact(&control),
            "case {case}"
        );
    }
}

#[test]
fn multifrontal_elimination_matches_the_sweeps() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(19), Control::new());
    for case in 0..150 {
        let region = if case % 3 == 0 {
            random_triangles(&mut rng, 12, 20)
        } else {
            random_region(&mut rng, 30, 40)
        };
        let weights = random_weights(&mut rng, 5, ["1", "1 1 2 3 6 1/7 1e9 1 1 1 1 1 0"][case % 2]);
        let Some((_, graph, matrix)) = largest_component(&region, weights) else { continue };
        let (whole, count) =
            (Piece::straight(&graph, &control).unwrap(), matrix.exact(&control).unwrap());
        for modulus in [2, 7, 360, 1 << 30, 1_000_000_007, 1 << 63, 3u64.pow(40), u64::MAX] {
            let found =
                multifrontal::count(&graph, &whole, matrix.weights.as_ref(), modulus, &control);
            assert_eq!(
                BigUint::from(found.unwrap()),
                &count % modulus,
                "case {case}, modulo {modulus}"
            );
        }
    }
}

#[test]
fn condensation_matches_the_sweeps() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(20), Control::new());
    for case in 0..60 {
        // The first prime divides a weight, so it is of no use.
        let weights = random_weights(&mut rng, 1 + case % 5, "1 2 3/7 10 2147483647");
        let region = Region::aztec(1 + case / 4).unwrap();
        let (scale, _, matrix) = largest_component(&region, weights.clone()).unwrap();
        let blocks =
            Blocks::new(largest(&decomposed(&region, weights)).unwrap(), |weight| weight.ratio());
        assert_eq!(
            blocks.exact(&scale, matrix.bits, &control),
            matrix.exact(&control),
            "case {case}"
        );
    }
}

#[test]
fn lifting_finds_both_roots_of_a_symmetric_count() {
    let is_cell =
        |row: usize, column: usize| [row, column].iter().any(|&at| at.min(119 - at) % 8 < 6);
    let (_, graph, matrix) =
        largest_component(&Region::from_fn(120, 120, is_cell).unwrap(), Weights::default())
            .unwrap();
    let (control, count) = (Control::new(), matrix.exact(&Control::new()).unwrap());
    let divisor =
        lifting::divisor(&matrix, &graph, bounds(&graph, &control).unwrap().unwrap(), &control)
            .unwrap();
    assert_eq!(&count % &divisor, BigUint::ZERO);
    assert!(10 * divisor.bits() > 8 * count.bits(), "{} of {}", divisor.bits(), count.bits());
}

/// Corridors two cells wide, which wind and branch, so that no straight cut is short.
#[test]
fn a_maze_is_cut_along_its_corridors() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(18), Control::new());
    let opens_east: Vec<bool> = (0..30 * 30).map(|_| rng.random()).collect();
    let is_cell = |row: usize, column: usize| {
        let goes_east = row / 4 == 29 || column / 4 < 29 && opens_east[row / 4 * 30 + column / 4];
        matches!(
            (row % 4 < 2, column % 4 < 2, goes_east),
            (true, true, _) | (true, _, true) | (_, true, false)
        )
    };
    let (_, graph, matrix) =
        largest_component(&Region::from_fn(120, 120, is_cell).unwrap(), Weights::default())
            .unwrap();
    let whole = Piece::new(&graph, 6, &control).unwrap();
    assert!(graph.len() > 3000 && whole.total(&|piece| f64::from(piece.whites.len() > 40)) == 0.0);
    assert_eq!(bareiss::count(&graph, None, &control), matrix.exact(&control));
}

#[test]
fn lifting_matches_the_sweeps_and_leaves_them_little() {
    let mut rng = ChaCha8Rng::seed_from_u64(15);
    let (mut lifted, mut left, mut excess) = (0, 0, 0);
    for case in 0..60 {
        let region = match case % 6 {
            0 => with_cells_cut(Region::aztec(case / 2 + 3).unwrap(), case / 6 * 2, &mut rng),
            1 => Region::rectangle(case + 1, 20).unwrap(),
            2 => random_region(&mut rng, 40, 40),
            _ => with_cells_cut(Region::rectangle(case + 3, 37).unwrap(), 2 * case, &mut rng),
        };
        let weights = random_weights(
            &mut rng,
            30,
            if case % 5 == 0 { "1 1 1 1 1 1 1 1 1 1 1 1 1 0" } else { "1" },
        );
        let Some((_, graph, matrix)) = largest_component(&region, weights) else { continue };
        let control = Control::new().with_threads((1 + case % 4).try_into().unwrap());
        let (count, bounds) =
            (matrix.exact(&control).unwrap(), bounds(&graph, &control).unwrap().unwrap());
        assert!(count.bits() <= bounds.count, "case {case}");
        excess += bounds.count - count.bits();
        assert_eq!(lifting::count(&matrix, &graph, &control).as_ref(), Ok(&count), "case {case}");
        let divisor = lifting::divisor(&matrix, &graph, bounds, &control).unwrap();
        assert_eq!(&count % &divisor, BigUint::ZERO);
        if case % 6 > 2 {
            (lifted, left) = (lifted + divisor.bits(), left + count.bits() - divisor.bits());
        }
    }
    assert!(excess < 3 * 60, "{excess}");
    assert!(lifted > 10 * left, "{lifted} bits were lifted, and {left} left");
}

#[test]
fn the_formulas_match_the_sweeps() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(16), Control::new());
    let constant = |flat: u64, upright: u64| {
        let weights = Weights::default().with_horizontal(1, vec![flat.into()]).unwrap();
        weights.with_vertical(1, vec![upright.into()]).unwrap()
    };
    let swept = |region: &Region, weights: Weights| {
        let (mut total, _, matrix) = largest_component(region, weights).unwrap();
        total.times(matrix.exact(&control).unwrap(), 1u8.into(), 1);
        total.value(&control).unwrap()
    };
    for case in 0..120 {
        let [flat, upright] =
            [(); 2].map(|()| if case % 3 == 0 { 1 } else { rng.random_range(1..7) });
        let (width, height) =
            (rng.random_range(2..24), rng.random_range(2..[24, 24, 24, 300][case % 4]));
        let height = height + width * height % 2;
        let region = Region::rectangle(width, height).unwrap();
        let expected = swept(&region, constant(flat, upright));
        let rectangle = Rectangle { width, height, flat: flat.into(), upright: upright.into() };
        assert_eq!(
            Fraction::new(rectangle.count(&control).unwrap(), 1u8.into()),
            expected,
            "{width}x{height}"
        );
        // Also as the method is chosen, when the component may have been transposed.
        let turned = Region::rectangle(height, width).unwrap().tilings().unwrap();
        assert_eq!(
            turned.weighted(constant(upright, flat), &control).unwrap().total(&control),
            Ok(expected)
        );
        let diamond = Region::aztec(1 + case % 12).unwrap();
        let tilings =
            diamond.tilings().unwrap().weighted(constant(flat, upright), &control).unwrap();
        assert_eq!(tilings.total(&control), Ok(swept(&diamond, constant(flat, upright))));
    }
}

#[test]
fn a_region_in_a_large_box_has_the_same_count() {
    let mut rng = ChaCha8Rng::seed_from_u64(17);
    for _ in 0..200 {
        let (region, left) = (random_region(&mut rng, 11, 13), rng.random_range(0..1000));
        let is_cell = |row: usize, column: usize| region.contains(row, column.wrapping_sub(left));
        let tilings = Region::from_fn(1011, 13, is_cell).unwrap().tilings().unwrap();
        assert_eq!(
            tilings.count(&Control::new()).unwrap().to_string(),
            naive_count(&region).to_string()
        );
    }
}

/// The program's own choice may be AVX-512, so this makes sure that AVX2 is run too.
#[multiversion(targets("x86_64+avx2"))]
fn with_avx2(plan: &Plan, prime: Narrow, replay: &mut Replay) -> (Residue<u32>, Vec<u32>) {
    let residue = portable_sweep(plan, None, &mut Front::new(plan, prime, false), &Control::new());
    (residue.unwrap(), replay.portable_digits())
}

#[test]
fn every_vector_path_agrees_with_the_portable_one_and_with_wide_arithmetic() {
    #[cfg(target_arch = "x86_64")]
    if !is_x86_feature_detected!("avx2") {
        assert!(std::env::var_os("CI").is_none(), "CI needs a processor with AVX2");
        eprintln!("skipped: the AVX2 path, which this processor lacks");
    }
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(13), Control::new());
    let region = with_cells_cut(Region::rectangle(70, 75).unwrap(), 150, &mut rng);
    let (_, graph, whole) = largest_component(&region, Weights::default()).unwrap();
    let (plan, rows) =
        (Plan::new(&graph, Some(30)), replay::Equations::new(&whole.plan, &graph.places[BLACK]));
    let cut = Determinant::new(&graph, Some(30), None);
    assert!(plan.most_unknowns > 16);
    let right_side: Vec<u8> = (0..rows.places()).map(|_| rng.random()).collect();
    for prime in primes_for(100) {
        let [mut chosen, mut avx2, mut portable] = [(); 3].map(|()| {
            let mut front = Front::new(&whole.plan, prime, true);
            assert_ne!(sweep(&whole.plan, None, &mut front, &control).unwrap().count, 0);
            let eliminations = front.record.unwrap();
            let mut replay = Replay::new(&rows, prime, eliminations);
            replay.restart(&right_side);
            replay
        });
        let wide = cut.sweep(Wide(prime.modulus()), &control).unwrap();
        for _ in 0..3 {
            let front = &mut Front::new(&plan, prime, false);
            let paths = [
                (portable_sweep(&plan, None, front, &control).unwrap(), portable.portable_digits()),
                with_avx2(&plan, prime, &mut avx2),
                (cut.sweep(prime, &control).unwrap(), replay::digits(&mut chosen)),
            ];
            for (narrow, digits) in &paths {
                assert_eq!((u64::from(narrow.count), digits), (wide.count, &paths[0].1));
                assert!(narrow.kernel.concat().into_iter().map(u64::from).eq(wide.kernel.concat()));
            }
        }
    }
}
