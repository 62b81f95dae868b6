//! Each method against the distribution over all of a small region's tilings.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::cutting;
use super::exact::Exact;
use super::method::Method;
use crate::control::Control;
use crate::domino::cost::Estimate;
use crate::domino::counting::Determinant;
use crate::domino::graph::{Component, Graph, Split};
use crate::domino::grid::{Cover, Packing, Region};
use crate::domino::naive::{
    Listing, assert_fits, assert_verifies, decomposed, drawn, is_prime, random_region,
    random_weights, with_cells_cut,
};
use crate::domino::numbers::{Narrow, primes_for};
use crate::domino::weights::Weights;

/// Draws of a region that is one component, by a method that might not be chosen for it.
fn forced_draws(region: &Region, method: Exact, draws: usize) -> impl Iterator<Item = Packing> {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(14), Control::new());
    let decomposition = decomposed(region, Weights::default());
    let Split { forced, mut components } = decomposition.split.clone().unwrap();
    let component = components.pop().filter(|_| components.is_empty()).unwrap();
    let sampler = Method::Exact(method)
        .set_up(decomposition.model(&component), true, Estimate::UNLIMITED, &control)
        .unwrap();
    (0..draws).map(move |_| {
        let drawn = sampler(&component, &mut rng, &control).unwrap().into_iter();
        let tiling = drawn.map(|domino| component.place(domino)).chain(forced.iter().copied());
        Packing::from_dominoes(decomposition.width, decomposition.height, tiling)
    })
}

fn first_component(region: &Region) -> Component {
    Split::of_packing(&region.tile(), &Control::new()).unwrap().components.remove(0)
}

fn chosen_method(region: &Region) -> Exact {
    Exact::best(&first_component(region), &Control::new()).unwrap()
}

fn assert_uniform(region: &Region, method: Exact) {
    let listing = Listing::new(region, &Weights::default());
    listing.assert_drawn_in_proportion(forced_draws(
        region,
        method,
        60 * listing.tilings.len().max(50),
    ));
}

#[test]
fn forests_are_uniform() {
    for picture in [
        "###/###",
        "####/####/####/####",
        "#####/#####/#####/#####",
        ".####/#####/#####/#####/#####",
    ] {
        let method = chosen_method(&drawn(picture));
        assert!(matches!(method, Exact::Forest(_)), "{picture}");
        assert_uniform(&drawn(picture), method);
    }
}

#[test]
fn the_chosen_nodes_never_leave_a_forest_incomplete() {
    let (mut rng, control, mut forests) = (ChaCha8Rng::seed_from_u64(21), Control::new(), 0);
    for _ in 0..1500 {
        let tilings = decomposed(&random_region(&mut rng, 12, 12), Weights::default());
        for component in tilings.components() {
            let Exact::Forest(nodes) = Exact::best(component, &control).unwrap() else { continue };
            let tiling = nodes.draw(component, &mut rng, &control).unwrap().unwrap();
            assert_verifies(
                &Packing::from_dominoes(component.width, component.height, tiling),
                &component.region(),
            );
            forests += usize::from(2 * component.tiling.len() < component.width * component.height);
        }
    }
    assert!(forests > 100, "{forests}");
}

/// Rows and cuts span several words of 64 bits here.
#[test]
fn draws_of_wide_regions_fit_the_probabilities() {
    let frame = |row: usize, column: usize| row.min(column) < 3 || row.max(column) >= 67;
    let corner = Region::from_fn(70, 70, |row, column| row.min(column) < 6).unwrap();
    let (board, frame) =
        (Region::rectangle(70, 68).unwrap(), Region::from_fn(70, 70, frame).unwrap());
    let strip = Region::rectangle(5, 300).unwrap();
    for (region, method, draws) in [
        (&Region::aztec(70).unwrap(), Exact::Shuffling, 300),
        (&board, chosen_method(&board), 300),
        (&corner, Exact::Coupling, 300),
        (&frame, Exact::Cutting, 150),
        (&frame, Exact::Thin, 300),
        (&strip, Exact::Thin, 200),
    ] {
        assert_covers_fit(region, Weights::default(), forced_draws(region, method, draws));
    }
}

#[test]
fn weighted_draws_are_in_proportion() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(16), Control::new());
    // The last is long and winding, so that it is cut into pieces and still has few tilings.
    let long = [
        "#".repeat(26),
        "#.".to_owned() + &".".repeat(9) + "##.##" + &".".repeat(9) + "#",
        "#".repeat(26),
    ];
    let ladder = format!("{}/{}/{}/{}/{}", long[0], long[1], long[2], long[1], long[0]);
    for region in [
        Region::aztec(3).unwrap(),
        drawn("#####/#####/##.##/#####/#####"),
        drawn("#####/#.###/#####/##.##/#####/#####"),
        drawn(&ladder),
    ] {
        for (side, entries) in [(2, "1 2 1/3"), (9, "1 1 1 1 1 2 2 2 2 2 0.5 0.5 0.5 0.5 0.5 0")] {
            let (weights, listing) =
                std::iter::repeat_with(|| random_weights(&mut rng, side, entries))
                    .map(|weights| (weights.clone(), Listing::new(&region, &weights)))
                    .find(|(_, listing)| {
                        listing.tilings.iter().filter(|t| t.1.bits() > 0).count() > 3
                    })
                    .unwrap();
            let tilings = region.tilings().unwrap().weighted(weights, &control).unwrap();
            listing.assert_drawn_in_proportion(
                tilings.samples(17, 0..4000, &control).map(Result::unwrap),
            );
        }
    }
}

/// On regions too large to list: how the cell at each of some far-apart places is covered, against the probabilities.
fn assert_covers_fit(region: &Region, weights: Weights, samples: impl Iterator<Item = Packing>) {
    let control = Control::new();
    let tilings = region.tilings().unwrap().weighted(weights, &control).unwrap();
    let (all, samples) =
        (tilings.probabilities(&control).unwrap().unwrap(), Vec::from_iter(samples));
    assert_verifies(&samples[0], region);
    let mut classes = Vec::new();
    for (row, column) in region.places().filter(|(row, column)| row % 3 == 1 && column % 3 == 1) {
        let at = row * region.width() + column;
        let covers = [
            (Cover::Left, all.horizontal()[at]),
            (Cover::Right, all.horizontal()[at - 1]),
            (Cover::Top, all.vertical()[at]),
            (Cover::Bottom, all.vertical()[at - region.width()]),
        ];
        classes.extend(covers.map(|(cover, chance)| {
            let seen = samples.iter().filter(|packing| packing.cover(row, column) == cover).count();
            (seen as f64, chance * samples.len() as f64)
        }));
    }
    assert!(classes.iter().all(|&(seen, due)| due > 1e-6 || seen == 0.0));
    classes.retain(|class| class.1 > 5.0);
    assert_fits(&classes);
}

#[test]
fn weighted_draws_of_larger_regions_fit_the_probabilities() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(18), Control::new());
    let holed = with_cells_cut(Region::rectangle(40, 36).unwrap(), 14, &mut rng);
    for (region, side) in
        [(holed, 40), (Region::aztec(18).unwrap(), 40), (Region::aztec(70).unwrap(), 2)]
    {
        let weights = random_weights(&mut rng, side, "1 2 1/2");
        let tilings = region.tilings().unwrap().weighted(weights.clone(), &control).unwrap();
        assert_covers_fit(
            &region,
            weights,
            tilings.samples(19, 0..250, &control).map(Result::unwrap),
        );
    }
}

#[test]
fn a_sample_depends_only_on_its_seed_and_number() {
    let region =
        with_cells_cut(Region::rectangle(12, 12).unwrap(), 4, &mut ChaCha8Rng::seed_from_u64(20));
    let [one, many] =
        [1, 3].map(|threads| Control::new().with_threads(threads.try_into().unwrap()));
    let tilings = region.tilings().unwrap();
    assert!(tilings.samples(5, &one).skip(20).take(30).eq(tilings.numbered_samples(
        5,
        20..50,
        &many
    )));
    assert!(tilings.samples(5, &many).take(1).eq(tilings.numbered_samples(5, 0..1, &one)));
    let tilings = tilings.weighted(Weights::default(), &one).unwrap();
    assert!(tilings.samples(5, 0..50, &one).skip(20).eq(tilings.samples(5, 20..50, &many)));
}

#[test]
fn shuffling_is_uniform() {
    (1..=3).for_each(|order| assert_uniform(&Region::aztec(order).unwrap(), Exact::Shuffling));
}

#[test]
fn coupling_is_uniform() {
    for picture in [
        "###/###",
        "####/####/####/####",
        ".####/#####/#####/#####/#####",
        "###..##/###..##/#######/#######",
    ] {
        assert_uniform(&drawn(picture), Exact::Coupling);
    }
}

#[test]
fn cutting_and_whole_number_elimination_are_uniform() {
    for picture in [
        "###/#.#/###",
        "#####/#####/##.##/#####/#####",
        "######/#.##.#/######/######",
        "#####/#.###/#####/##.##/#####/#####",
    ] {
        assert_uniform(&drawn(picture), Exact::Cutting);
        assert_uniform(&drawn(picture), Exact::Thin);
    }
}

#[test]
fn large_draws_are_tilings() {
    let holed = Region::from_fn(41, 41, |row, column| {
        ![(20, 20), (5, 6), (30, 8), (33, 30), (11, 31)].contains(&(row, column))
    })
    .unwrap();
    for region in [
        Region::aztec(40).unwrap(),
        Region::rectangle(64, 66).unwrap(),
        Region::rectangle(70, 67).unwrap(),
        Region::from_fn(70, 70, |row, column| row.min(column) < 30).unwrap(),
        holed,
    ] {
        assert_verifies(
            &region.tilings().unwrap().samples(15, &Control::new()).next().unwrap().unwrap(),
            &region,
        );
    }
}

#[test]
fn unlucky_primes_change_no_draw() {
    let region = drawn("#######/#######/##.####/###.###/#######/####.##/#######");
    let graph = Graph::new(&first_component(&region), None, &Control::new()).unwrap();
    let matrix = Determinant::new(&graph, Some(2), None);
    let small = |spare: usize| {
        let primes = (2..).filter(|&number| is_prime(number));
        primes.take(10 + spare).map(Narrow).collect()
    };
    for seed in 0..100 {
        let draw = |primes: &dyn Fn(usize) -> Vec<Narrow>| {
            let (mut rng, control) = (ChaCha8Rng::seed_from_u64(seed), Control::new());
            let images = cutting::images(&matrix, primes(0), &control).unwrap();
            cutting::choose_crossings(&matrix, images, primes, &mut rng, &control)
        };
        assert_eq!(draw(&small), draw(&|spare| primes_for(matrix.bits + 31 * spare as u64)));
    }
}
