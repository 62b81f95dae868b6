//! Lozenges, volumes, logarithms and given pieces: against a list of all tilings, and on large regions against exact sums.

use std::num::NonZeroU64;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::cost::NoVolume;
use super::grid::{Domino, Lattice, Region, Way};
use super::naive::{
    Listing, assert_verifies, quotient, random_region, random_triangles, random_weights,
    random_weights_on, with_cells_cut,
};
use super::numbers::{Fraction, Scaled};
use super::weighted_tilings::WeightedTilings;
use super::weights::{Weight, Weights};
use crate::control::Control;

const PLAIN: &str = "1 1 2 3 1/2 0.7 5/3 10 1 1 0";

fn weighted(
    region: &Region,
    weights: &Weights,
    q: Option<&str>,
) -> Result<WeightedTilings, NoVolume> {
    let (tilings, weights, control) = (region.tilings().unwrap(), weights.clone(), Control::new());
    match q {
        Some(q) => tilings.weighted_by_volume(weights, &q.parse().unwrap(), &control),
        None => Ok(tilings.weighted(weights, &control)?),
    }
}

fn piece(lattice: Lattice, domino: Domino) -> (usize, usize, Way) {
    let (row, column) = domino.cells()[0];
    (row, column, lattice.way(row, column, domino.upright).unwrap())
}

fn rounded(fraction: &Fraction) -> Scaled {
    Scaled::from_integer(&fraction.numerator().0) / Scaled::from_integer(&fraction.denominator().0)
}

fn assert_logarithm(tilings: &WeightedTilings, total: &Fraction) {
    let found = tilings.log_total(&Control::new()).unwrap();
    let exact = (*total != Fraction::whole(0)).then(|| rounded(total).ln());
    let is_near = |(found, exact): (f64, f64)| (found - exact).abs() < 2e-10 * exact.abs().max(1.0);
    assert!(found.zip(exact).map_or(found == exact, is_near), "{found:?} for {exact:?}");
}

/// The sum, its residue and logarithm, the probabilities and the mean heights.
fn assert_matches(tilings: &WeightedTilings, listing: &Listing, region: &Region) {
    let (total, control) = (listing.total(), Control::new());
    assert_eq!(tilings.total(&control).unwrap(), total, "{}", region.tile());
    let residue =
        total.denominator().0.modinv(&1001u32.into()).map(|it| it * &total.numerator().0 % 1001u32);
    let found = tilings.total_modulo(NonZeroU64::new(1001).unwrap(), &control).unwrap();
    assert_eq!(found.map(Into::into), residue);
    assert_logarithm(tilings, &total);
    let Some(all) = tilings.probabilities(&control).unwrap() else {
        return assert_eq!(total, Fraction::whole(0));
    };
    let (exact, expected) =
        (tilings.exact_probabilities(&control).unwrap().unwrap(), listing.probabilities());
    assert_eq!([exact.horizontal(), exact.vertical()].concat(), expected);
    for (found, exact) in all.horizontal().iter().chain(all.vertical()).zip(&expected) {
        assert!((found - quotient(&exact.numerator().0, &exact.denominator().0)).abs() < 1e-10);
    }
    let Ok(mean) = all.mean_heights(region) else {
        return assert!(region.check_holes().is_err() && region.tile().heights().is_err());
    };
    let sum = listing.tilings.iter().map(|tiling| &tiling.1).sum();
    let each = Vec::from_iter(
        listing
            .tilings
            .iter()
            .map(|it| (listing.packing(&it.0).heights().unwrap(), quotient(&it.1, &sum))),
    );
    for (row, column) in
        (0..mean.rows()).flat_map(|row| (0..mean.columns()).map(move |at| (row, at)))
    {
        let expected: Option<f64> =
            each.iter().map(|it| Some(f64::from(it.0.get(row, column)?) * it.1)).sum();
        let found = mean.get(row, column);
        assert!(found.zip(expected).map_or(found == expected, |(a, b)| (a - b).abs() < 1e-9));
    }
}

#[test]
fn any_triangles_get_a_largest_packing_that_verifies() {
    let mut rng = ChaCha8Rng::seed_from_u64(50);
    for case in 0..400 {
        let (side, share) = (2 + case % 30, [0.6, 0.9, 0.98][case % 3]);
        let (width, height, first) =
            (rng.random_range(0..side), rng.random_range(0..side), rng.random());
        let squares = Region::from_fn(width, height, |_, _| rng.random_bool(share)).unwrap();
        let region = squares.on(Lattice::triangular(first)).unwrap();
        assert_verifies(&region.tile(), &region);
    }
}

#[test]
fn lozenges_match_a_list_of_all_tilings() {
    let (mut rng, mut rich) = (ChaCha8Rng::seed_from_u64(51), 0);
    for case in 0..300 {
        let region = random_triangles(&mut rng, 3, 4);
        let entries = ["1", PLAIN, "1e-6 1 1e6"][case % 3];
        let weights = random_weights_on(region.lattice(), &mut rng, 1 + case % 4, entries);
        let listing = Listing::new(&region, &weights);
        assert_matches(&weighted(&region, &weights, None).unwrap(), &listing, &region);
        rich += usize::from(listing.tilings.len() > 3);
    }
    assert!(rich > 100, "{rich}");
}

#[test]
fn volumes_and_given_pieces_match_a_list_of_all_tilings() {
    let (mut rng, control, mut seen) = (ChaCha8Rng::seed_from_u64(52), Control::new(), [0; 4]);
    for case in 0..400 {
        let region = match case % 4 {
            0 => Region::aztec(1 + case / 4 % 3).unwrap(),
            1 => random_region(&mut rng, 6, 5),
            _ => random_triangles(&mut rng, 3, 2),
        };
        let weights = random_weights_on(
            region.lattice(),
            &mut rng,
            1 + case % 3,
            ["1", "2 3", PLAIN][case % 5 % 3],
        );
        let q = [None, Some("2"), Some("3/7"), Some("1e-20"), Some("1")][case / 4 % 5];
        let q = q.filter(|_| region.check_holes().is_ok());
        let Ok(tilings) = weighted(&region, &weights, q) else {
            seen[0] += 1;
            continue;
        };
        let mut listing = Listing::new(&region, &weights);
        if let Some(q) = q {
            listing = listing.by_volume(&q.parse().unwrap());
        }
        assert_matches(&tilings, &listing, &region);

        let mut pick =
            || listing.tilings.choose(&mut rng).and_then(|it| it.0.choose(&mut rng)).copied();
        let (given, total) =
            (Vec::from_iter([pick(), pick()].into_iter().flatten()), listing.total());
        listing.tilings.retain(|tiling| given.iter().all(|domino| tiling.0.contains(domino)));
        let pieces = Vec::from_iter(given.iter().map(|&domino| piece(region.lattice(), domino)));
        let rest = tilings.given(&pieces, &control).unwrap();
        assert_matches(&rest, &listing, &region);
        if let Some(all) = rest.probabilities(&control).unwrap() {
            let chance = listing.total().over(&total, &control).unwrap();
            assert_eq!(rest.exact_probabilities(&control).unwrap().unwrap().given(), Some(&chance));
            let chance = rounded(&chance).to_f64();
            assert!((all.given().unwrap() - chance).abs() <= 1e-10 * chance);
        }
        seen[1 + usize::from(rest.is_empty())] += 1;
        seen[3] += usize::from(q.is_some() && listing.tilings.len() > 1);
    }
    assert!(seen[0] < 30 && seen[1] > 200 && seen[2] > 20 && seen[3] > 60, "{seen:?}");
}

#[test]
fn a_piece_that_is_not_there_is_in_no_tiling() {
    let region = Region::hexagon(2, 2, 2).unwrap();
    for piece in [
        (0, 0, Way::Left),
        (0, 1, Way::Left),
        (0, 1, Way::Horizontal),
        (3, 4, Way::Below),
        (9, 9, Way::Left),
    ] {
        let tilings = weighted(&region, &Weights::default(), None).unwrap();
        assert!(tilings.given(&[piece], &Control::new()).unwrap().is_empty(), "{piece:?}");
    }
}

#[test]
fn tilings_that_differ_round_a_hole_have_no_volume() {
    let (mut ring, mut cored) =
        (Region::rectangle(6, 6).unwrap(), Region::hexagon(3, 3, 3).unwrap());
    [(2, 2), (2, 3)].into_iter().for_each(|(row, column)| ring.cut(row, column).unwrap());
    [(2, 4), (2, 5)].into_iter().for_each(|(row, column)| cored.cut(row, column).unwrap());
    for region in [ring, cored] {
        let found = weighted(&region, &Weights::default(), Some("2"));
        assert!(matches!(found, Err(NoVolume::Hole { row: 1..=3, column: 1..=7 })), "{found:?}");
    }
}

/// A table that repeats with period 2, though its entries are equal, takes the formulas away.
#[test]
fn the_formulas_match_the_general_method() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(53), Control::new());
    for case in 0..60 {
        let [a, b, c] = [(); 3].map(|()| rng.random_range(1..10));
        let region = match case % 3 {
            0 => Region::aztec(a as usize + 3),
            1 => Region::rectangle(20 + 2 * a as usize, 20 + b as usize),
            _ => Region::hexagon(a, b, c),
        };
        let (region, q) =
            (region.unwrap(), [None, Some("1/2"), Some("1.1"), Some("6")][case / 3 % 4]);
        let weights = random_weights_on(region.lattice(), &mut rng, 1, "1 2 3/7");
        let unused = if region.lattice().is_triangular() { Way::Vertical } else { Way::Below };
        let general = weights.clone().with(unused, 2, [1, 2].map(Weight::from).to_vec()).unwrap();
        let q = q.filter(|_| case % 3 != 1);
        let [formula, general] = [weights, general].map(|it| weighted(&region, &it, q).unwrap());
        let total = general.total(&control).unwrap();
        assert_eq!(formula.total(&control).unwrap(), total, "case {case}");
        [formula, general].iter().for_each(|tilings| assert_logarithm(tilings, &total));
    }
}

#[test]
fn lozenges_are_drawn_in_proportion() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(54), Control::new());
    let hexagons = [[2, 2, 2], [3, 1, 3], [1, 4, 2], [4, 2, 1], [3, 2, 3], [2, 3, 2]];
    let mut regions = Vec::from_iter(hexagons.map(|[a, b, c]| Region::hexagon(a, b, c).unwrap()));
    while regions.len() < 14 {
        let region = random_triangles(&mut rng, 4, 6);
        let count = region.tilings().unwrap().count(&control).unwrap();
        regions.extend((count > 9.into() && count < 200.into()).then_some(region));
    }
    for (seed, region) in (0..).zip(&regions) {
        let listing = Listing::new(region, &Weights::default());
        let (tilings, draws) = (region.tilings().unwrap(), 0..20 * listing.tilings.len() as u64);
        listing.assert_drawn_in_proportion(
            tilings.numbered_samples(seed, draws.clone(), &control).map(Result::unwrap),
        );
        let weights = random_weights_on(region.lattice(), &mut rng, 3, "1 2");
        if let (Ok(tilings), Ok(())) =
            (weighted(region, &weights, Some("1.2")), region.check_holes())
        {
            let listing = Listing::new(region, &weights).by_volume(&"1.2".parse().unwrap());
            listing.assert_drawn_in_proportion(
                tilings.samples(seed, draws, &control).map(Result::unwrap),
            );
        }
    }
}

/// These are cut again and again, some the long way, and the hexagons' blocks are long.
#[test]
fn larger_samples_of_lozenges_have_the_right_frequencies() {
    let (mut rng, control, draws) = (ChaCha8Rng::seed_from_u64(55), Control::new(), 400);
    for (sides, cuts) in [([9, 5, 7], 0), ([6, 8, 3], 0), ([8, 3, 4], 4), ([2, 6, 6], 2)] {
        let region =
            with_cells_cut(Region::hexagon(sides[0], sides[1], sides[2]).unwrap(), cuts, &mut rng);
        let all = weighted(&region, &Weights::default(), None)
            .unwrap()
            .probabilities(&control)
            .unwrap()
            .unwrap();
        let mut seen = vec![0.0; all.vertical().len()];
        for drawn in
            region.tilings().unwrap().numbered_samples(1, 0..draws, &control).map(Result::unwrap)
        {
            assert_verifies(&drawn, &region);
            let marks = drawn.to_string().replace('\n', "");
            marks.match_indices('B').for_each(|(at, _)| seen[at] += 1.0 / draws as f64);
        }
        for (seen, chance) in seen.iter().zip(all.vertical()) {
            let deviation = ((chance * (1.0 - chance) + 0.002) / draws as f64).sqrt();
            assert!((seen - chance).abs() < 4.5 * deviation, "{sides:?}: {seen} for {chance}");
        }
    }
}

/// With q, the weights of the tilings span thousands of orders of magnitude.
#[test]
#[cfg_attr(target_arch = "wasm32", ignore = "slow")]
fn tilted_regions_match_ratios_of_exact_sums() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(56), Control::new());
    let mut bitten = Region::aztec(14).unwrap();
    [(0, 13), (0, 14)].into_iter().for_each(|(row, column)| bitten.cut(row, column).unwrap());
    let mut cases = vec![
        (with_cells_cut(Region::aztec(60).unwrap(), 4, &mut rng), Weights::default(), None),
        (
            with_cells_cut(Region::hexagon(36, 30, 40).unwrap(), 6, &mut rng),
            Weights::default(),
            None,
        ),
        (Region::aztec(30).unwrap(), random_weights(&mut rng, 2, "1 2 1/3"), None),
    ];
    for q in ["0.5", "0.9", "1.25", "2"].map(Some) {
        cases.push((Region::hexagon(10, 12, 9).unwrap(), Weights::default(), q));
        cases.push((Region::rectangle(20, 24).unwrap(), Weights::default(), q));
        cases.push((Region::aztec(14).unwrap(), random_weights(&mut rng, 2, "1 2"), q));
        cases.push((bitten.clone(), Weights::default(), q));
    }
    for (region, weights, q) in cases {
        let tilings = weighted(&region, &weights, q).unwrap();
        let (all, total) =
            (tilings.probabilities(&control).unwrap().unwrap(), tilings.total(&control).unwrap());
        assert_logarithm(&tilings, &total);
        let open = |tables: &[f64], rng: &mut ChaCha8Rng| {
            let places =
                Vec::from_iter((0..tables.len()).filter(|&at| (1e-6..0.999).contains(&tables[at])));
            let at = *places.choose(rng).unwrap();
            (
                tables[at],
                piece(
                    region.lattice(),
                    Domino::new(at / region.width(), at % region.width(), false),
                ),
            )
        };
        let (chance, first) = open(all.horizontal(), &mut rng);
        let one = tilings.given(&[first], &control).unwrap();
        let (conditional, with_one) =
            (one.probabilities(&control).unwrap().unwrap(), one.total(&control).unwrap());
        let exact = (rounded(&with_one) / rounded(&total)).to_f64();
        assert!(
            (chance - exact).abs() < 1e-10
                && (conditional.given().unwrap() / exact - 1.0).abs() < 1e-9
        );
        let (chance, second) = open(conditional.horizontal(), &mut rng);
        let with_both = one.given(&[second], &control).unwrap().total(&control).unwrap();
        assert!(
            (chance - (rounded(&with_both) / rounded(&with_one)).to_f64()).abs() < 1e-10,
            "{q:?}"
        );
    }
}
