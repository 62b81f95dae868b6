//! Each method against the uniform distribution over all of a small region's tilings.

use std::collections::HashMap;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::cutting;
use super::method::Method;
use crate::control::Control;
use crate::domino::checked::assert_verifies;
use crate::domino::counting::field::{Narrow, primes_for};
use crate::domino::counting::plan::Plan;
use crate::domino::parts::split;
use crate::domino::region::Region;

fn drawn(picture: &str) -> Region {
    let rows: Vec<&str> = picture.split('/').collect();
    Region::from_fn(rows[0].len(), rows.len(), |row, column| rows[row].as_bytes()[column] == b'#')
        .unwrap()
}

fn assert_uniform(region: &Region, method: Method) {
    assert!(split(&region.tile()).1.iter().any(|part| Method::of(part) == method));
    let (tilings, control) = (region.tilings().unwrap(), Control::new());
    let kinds: usize = tilings.count(&control).unwrap().to_string().parse().unwrap();
    let draws = 100 * kinds.max(30);
    let mut tally = HashMap::new();
    for packing in tilings.samples(14, &control).take(draws).map(Result::unwrap) {
        let entry = tally.entry(packing.to_string()).or_insert_with(|| {
            assert_verifies(&packing, region);
            0.0
        });
        *entry += 1.0;
    }
    assert_eq!(tally.len(), kinds);
    let (expected, freedom) = (draws as f64 / kinds as f64, (kinds - 1) as f64);
    let chi_square: f64 = tally.values().map(|seen| (seen - expected).powi(2) / expected).sum();
    // Wilson and Hilferty's transform makes it close to a standard normal.
    let deviations = ((chi_square / freedom).cbrt() - 1.0 + 2.0 / (9.0 * freedom))
        / (2.0 / (9.0 * freedom)).sqrt();
    assert!(deviations < 3.3, "χ² = {chi_square} with {freedom} degrees of freedom");
}

#[test]
fn shuffling_is_uniform() {
    (1..=3).for_each(|order| assert_uniform(&Region::aztec(order).unwrap(), Method::Shuffling));
}

#[test]
fn coupling_is_uniform() {
    for picture in [
        "###/###",
        "####/####/####/####",
        ".####/#####/#####/#####/#####",
        "###..##/###..##/#######/#######",
    ] {
        assert_uniform(&drawn(picture), Method::Coupling);
    }
}

#[test]
fn cutting_is_uniform() {
    for picture in [
        "###/#.#/###",
        "#####/#####/##.##/#####/#####",
        "######/#.##.#/######/######",
        "#####/#.###/#####/##.##/#####/#####",
    ] {
        assert_uniform(&drawn(picture), Method::Cutting);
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
    let part =
        split(&drawn("#######/#######/##.####/###.###/#######/####.##/#######").tile()).1.remove(0);
    let plan = Plan::new(&part, Some(2));
    let small = |spare: usize| {
        (2..)
            .filter(|&number| primal_check::miller_rabin(number.into()))
            .take(10 + spare)
            .map(Narrow)
            .collect()
    };
    for seed in 0..100 {
        let draw = |primes: &mut dyn FnMut(usize) -> Vec<Narrow>| {
            cutting::choose_crossings(
                &plan,
                primes,
                &mut ChaCha8Rng::seed_from_u64(seed),
                &Control::new(),
            )
        };
        assert_eq!(
            draw(&mut { small }),
            draw(&mut |spare| primes_for(plan.bits + 31 * spare as u64))
        );
    }
}
