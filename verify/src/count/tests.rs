use dashu_int::UBig;
use dashu_int::ops::Gcd;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::*;
use crate::verify;

/// Weights as (numerator, denominator), where the denominator divides `COMMON`.
type Table = Vec<Vec<(u64, u64)>>;
const COMMON: u64 = 60;

/// The sum of the tilings' weights, times `COMMON` for each domino.
fn naive(free: &mut [Vec<bool>], tables: &[Table; 2]) -> UBig {
    let first = (0..free.len()).find_map(|row| Some((row, free[row].iter().position(|&is| is)?)));
    let Some((row, column)) = first else { return UBig::ONE };
    let mut sum = UBig::ZERO;
    for (table, (r, c)) in tables.iter().zip([(row, column + 1), (row + 1, column)]) {
        if free.get(r).and_then(|line| line.get(c)) == Some(&true) {
            let (above, below) = table[row % table.len()][column % table[0].len()];
            (free[row][column], free[r][c]) = (false, false);
            sum += naive(free, tables) * (above * COMMON / below);
            (free[row][column], free[r][c]) = (true, true);
        }
    }
    sum
}

fn fraction(above: &UBig, below: &UBig) -> String {
    let common = above.gcd(below);
    let text = format!("{}/{}", above / &common, below / &common);
    text.strip_suffix("/1").unwrap_or(&text).to_owned()
}

fn plain(region: &[impl AsRef<str>], count: &str) -> Value {
    let region = Vec::from_iter(region.iter().map(AsRef::as_ref));
    json!({"format": "gridproof.count/1", "region": region,
           "horizontal": [["1"]], "vertical": [["1"]], "count": count})
}

fn board(width: usize, height: usize, count: &str) -> Value {
    plain(&vec!["#".repeat(width); height], count)
}

fn with(mut proof: Value, key: &str, value: Value) -> Value {
    proof[key] = value;
    proof
}

fn verdict(proof: &Value) -> Result<String, Error> {
    verify(&proof.to_string()).map(|claims| claims[0].to_string())
}

#[track_caller]
fn assert_wrong(proof: &Value, reason: &str) {
    let verdict = verdict(proof);
    assert!(matches!(&verdict, Err(Error::Wrong(own)) if own.contains(reason)), "{verdict:?}");
}

/// Mostly made of dominoes, so that it has tilings, and holes of every size.
fn random_region(rng: &mut ChaCha8Rng) -> Vec<Vec<bool>> {
    let (width, height) = (rng.random_range(1..=7), rng.random_range(1..=7));
    let mut cells = vec![vec![false; width]; height];
    for _ in 0..rng.random_range(0..4 * width * height) {
        let (row, column) = (rng.random_range(0..height), rng.random_range(0..width));
        let (r, c) = if rng.random() { (row + 1, column) } else { (row, column + 1) };
        if r < height && c < width && !cells[row][column] && !cells[r][c] {
            (cells[row][column], cells[r][c]) = (true, true);
        }
    }
    for _ in 0..rng.random_range(-6..3) {
        cells[rng.random_range(0..height)][rng.random_range(0..width)] ^= true;
    }
    cells
}

fn random_table(rng: &mut ChaCha8Rng) -> Table {
    let (width, height) = (rng.random_range(1..=8), rng.random_range(1..=3));
    let mut weight = || (rng.random_range(0..12), rng.random_range(1..=6));
    (0..height).map(|_| (0..width).map(|_| weight()).collect()).collect()
}

#[test]
fn only_the_enumerated_count_passes() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut positive = 0;
    for round in 0..2000 {
        let mut cells = random_region(&mut rng);
        let tables = [(); 2]
            .map(|()| if round % 3 == 0 { vec![vec![(1, 1)]] } else { random_table(&mut rng) });
        let above = naive(&mut cells, &tables);
        let below = UBig::from(COMMON).pow(cells.iter().flatten().filter(|&&is| is).count() / 2);
        let draw =
            |row: &Vec<bool>| String::from_iter(row.iter().map(|&is| if is { '#' } else { '.' }));
        let mut proof = plain(&Vec::from_iter(cells.iter().map(draw)), &fraction(&above, &below));
        for (key, table) in ["horizontal", "vertical"].into_iter().zip(&tables) {
            let text = |&(above, below): &(u64, u64)| fraction(&above.into(), &below.into());
            proof[key] = table.iter().map(|row| Value::from_iter(row.iter().map(text))).collect();
        }
        assert!(verdict(&proof).is_ok(), "{proof}");

        // Small primes often divide a denominator or a pivot, and must still pass what is true.
        let text = proof.to_string();
        let parsed: Proof = serde_json::from_str(&text).unwrap();
        let weights =
            Weights::parse(&[("horizontal", parsed.horizontal), ("vertical", parsed.vertical)])
                .unwrap();
        let matrix =
            Matrix::new(&Grid::parse(parsed.region).unwrap(), &weights, &Stop::new(&|| false))
                .unwrap();
        for prime in [2, 3, 5, 7, 11] {
            assert!(
                agree(matrix.as_ref(), &parsed.count, Prime(prime), &Stop::new(&|| false)),
                "{prime}: {proof}"
            );
        }

        let mut wrong = vec![&above + &below, &above + 1u8];
        if !above.is_zero() {
            positive += 1;
            wrong.extend([&above * 2u8, &above - 1u8, UBig::ZERO]);
        }
        for above in wrong {
            assert_wrong(&with(proof.clone(), "count", json!(fraction(&above, &below))), "differs");
        }
    }
    assert!((1200..1900).contains(&positive), "{positive}");
}

#[test]
fn holes_and_islands_keep_their_signs() {
    let ring = ["###", "#.#", "###"];
    let island = ["#######", "#.....#", "#.###.#", "#.#.#.#", "#.###.#", "#.....#", "#######"];
    let odd_parts = ["#####..", "#...#..", "#.#.#.#", "#...#..", "#####.."].map(String::from);
    assert!(verdict(&plain(&ring, "2")).is_ok());
    assert_wrong(&plain(&ring, "0"), "does not have 0 tilings");
    assert!(verdict(&plain(&island, "4")).is_ok());
    assert!(verdict(&plain(&odd_parts, "0")).is_ok());
    for (width, height) in [(0, 0), (0, 3)] {
        assert!(verdict(&board(width, height, "1")).unwrap().contains("0 cells has 1 tiling ("));
    }
}

#[test]
fn no_well_known_prime_is_relied_on() {
    let primes = [998_244_353, 1_000_000_007, (1 << 31) - 1, (1 << 61) - 1, u64::MAX - 58];
    let ends =
        ((1 << 61) + 1..).step_by(2).take(2000).chain((1..1 << 62).rev().step_by(2).take(2000));
    let product: UBig =
        ends.filter(|&odd| Prime(odd).is_prime()).chain(primes).map(UBig::from).product();
    assert!(verdict(&board(8, 8, "12988816")).is_ok());
    assert_wrong(&board(8, 8, &(product + 12_988_816u32).to_string()), "differs");
    assert_wrong(&board(8, 8, &"7".repeat(1_000_000)), "(1000000 digits)");
}

#[test]
fn primes_are_prime_large_and_new() {
    for odd in (39..20_000u64).step_by(2) {
        let is_prime = (3..odd).take_while(|d| d * d <= odd).all(|d| odd % d != 0);
        assert_eq!(Prime(odd).is_prime(), is_prime, "{odd}");
    }
    // It passes for every prime base up to 31.
    assert!(!Prime(149_491 * 747_451 * 34_233_211).is_prime());
    let drawn = std::collections::BTreeSet::from_iter((0..50).map(|_| Prime::draw().unwrap().0));
    assert!(drawn.len() == 50 && drawn.iter().all(|prime| prime >> 61 == 1));
}

#[test]
fn the_chance_bounds_the_share_of_primes_that_could_divide() {
    for digits in (0..60).map(|power| 2f64.powf(f64::from(power) * 0.8) + 1.0) {
        let (primes, chance) = primes_needed(digits);
        let share = 2.0 * digits * 10f64.log2() / 61.0 / 3.88e16;
        assert!(share.powi(primes) < chance && chance < 1e-9, "{digits}");
    }
    assert_eq!((primes_needed(1e6), primes_needed(1e9)), ((1, 1e-11), (2, 1e-17)));
}

#[test]
fn numbers_have_one_spelling() {
    for count in ["-2", "+2", "02", "2.0", "2e0", " 2", "", "2/", "/2", "2/0", "0/2", "4/2/1", "２"]
    {
        assert_wrong(&board(2, 2, count), "expected a number");
        assert_wrong(&with(board(2, 2, "2"), "vertical", json!([["1", count]])), "column 2: the v");
    }
    for count in ["2/1", "4/2", "200000000000000000000000000014/100000000000000000000000000007"] {
        assert_wrong(&board(2, 2, count), "not in lowest terms");
    }
    for table in [json!([]), json!([[]]), json!([["1"], ["1", "1"]])] {
        assert_wrong(&with(board(2, 2, "2"), "horizontal", table), "rows of equal length");
    }
    assert_wrong(&plain(&["##", "#"], "1"), "row 2 of the region has 1 marks");
    assert_wrong(&plain(&["<>"], "1"), "unknown mark");
}

#[test]
fn keys_are_all_known_and_given_once() {
    let good = board(2, 2, "2").to_string();
    for (own, other, reason) in [
        (r#""count""#, r#""modulo":7,"count""#, "unknown field"),
        (r#""count""#, r#""count":"3","count""#, "duplicate field"),
        (r#""count""#, r#""vertical":[["1"]],"count""#, "duplicate field"),
        (r#""count":"2""#, r#""count":2"#, "expected a string"),
        (r#"[["1"]]"#, "[[1]]", "expected a string"),
        (r#""horizontal":[["1"]],"#, "", "missing field"),
    ] {
        let error = verify(&good.replace(own, other)).unwrap_err();
        assert!(matches!(&error, Error::Unreadable(own) if own.contains(reason)), "{error:?}");
    }
}

#[test]
fn the_cost_follows_the_band() {
    let cost = |proof: Value| {
        let text = proof.to_string();
        let proof: Proof = serde_json::from_str(&text).unwrap();
        let weights =
            Weights::parse(&[("horizontal", proof.horizontal), ("vertical", proof.vertical)])
                .unwrap();
        Matrix::new(&Grid::parse(proof.region).unwrap(), &weights, &Stop::new(&|| false))
            .unwrap()
            .unwrap()
            .cost()
    };
    let mut border = vec![format!("#{}#", ".".repeat(498)); 500];
    (border[0], border[499]) = ("#".repeat(500), "#".repeat(500));
    let parts = vec!["##.".repeat(500); 2];
    for proof in [board(1000, 2, "1"), board(2, 1000, "1"), plain(&border, "1"), plain(&parts, "1")]
    {
        let (steps, bytes) = cost(proof);
        assert!(steps < 10_000.0 && bytes < 200.0, "{steps}, {bytes}");
    }
}
