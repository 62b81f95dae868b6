//! Each kind of number against exact arithmetic, and each kind of product against plain loops.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::big_float::BigFloat;
use super::double_double::DoubleDouble;
use super::euclid::gcd;
use super::matrix::{Matrix, Product};
use super::number::Real;
use super::scaled::Scaled;
use crate::control::Control;

/// Exact values are multiples of 2 to minus this power.
const POINT: i64 = 4000;

fn shifted(number: BigInt, exponent: i64) -> BigInt {
    number << (POINT + exponent)
}

fn exact_double(value: f64) -> BigInt {
    if value == 0.0 {
        return BigInt::ZERO;
    }
    let size = Scaled::new(value.abs(), 0);
    shifted(
        ((size.mantissa() * value.signum() * 2f64.powi(52)) as i64).into(),
        size.exponent() - 52,
    )
}

fn exact_long<const WORDS: usize>(value: BigFloat<WORDS>) -> BigInt {
    let size = value.words.iter().rev().fold(BigInt::ZERO, |size, &word| (size << 64) + word);
    shifted(if value.is_negative { -size } else { size }, value.exponent - 64 * WORDS as i64)
}

/// A quotient, so that all its bits are in use.
fn random<T: Real>(rng: &mut ChaCha8Rng) -> T {
    let spread = [1, 3, 150][rng.random_range(0..3)];
    let [a, b] =
        [(); 2].map(|()| Scaled::new(rng.random_range(1.0..2.0), rng.random_range(0..spread)));
    let size = T::from_scaled(a).unwrap() * T::from_scaled(b).unwrap().recip();
    if rng.random() { -size } else { size }
}

fn assert_arithmetic<T: Real>(bits: u64, exact: fn(T) -> BigInt) {
    let mut rng = ChaCha8Rng::seed_from_u64(31);
    let assert_near = |found: T, wanted: BigInt, size: u64| {
        let miss = (exact(found) - wanted).bits();
        assert!(miss + bits <= size, "only {} of {bits} bits are right", size - miss);
    };
    for case in 0..1000 {
        let a = random::<T>(&mut rng);
        let b = if case % 4 == 0 { a + a * random(&mut rng) } else { random(&mut rng) };
        let (x, y) = (exact(a), exact(b));
        assert_near(a + b, &x + &y, x.bits().max(y.bits()));
        assert_near(a - b, &x - &y, x.bits().max(y.bits()));
        assert_near(a * b, (&x * &y) >> POINT, x.bits() + y.bits() - POINT as u64);
        assert_near(a.recip(), shifted(1.into(), POINT) / &x, 2 * POINT as u64 + 1 - x.bits());
        assert!((exact_double(a.to_f64()) - &x).bits() + 52 <= x.bits());
        assert!((a + -a).is_zero() && (a * T::default()).is_zero());
        assert_eq!(exact(T::default() + a), x);
    }
}

#[test]
fn long_numbers_lose_only_their_last_bits() {
    assert_arithmetic::<DoubleDouble>(100, |pair| exact_double(pair.high) + exact_double(pair.low));
    assert_arithmetic::<BigFloat<3>>(186, exact_long);
    assert_arithmetic::<BigFloat<8>>(505, exact_long);
    assert_arithmetic::<BigFloat<32>>(2039, exact_long);
}

fn assert_products<T: Real>(tolerance: f64) {
    let mut rng = ChaCha8Rng::seed_from_u64(32);
    for _ in 0..40 {
        let (rows, columns, depth) =
            (rng.random_range(1..11), rng.random_range(1..30), rng.random_range(1..150));
        let [to, left, right] =
            [(rows, columns), (rows, depth), (depth, columns)].map(|(rows, columns)| {
                let mut matrix = Matrix::<T>::zeros(rows, columns);
                let mut entry =
                    || T::from_scaled(Scaled::new(rng.random_range(1.0..9.0), 0)).unwrap().recip();
                (0..rows).for_each(|row| matrix[row].fill_with(&mut entry));
                matrix
            });
        let (a, b) = (left.block(0, 0), right.block(0, 0));
        let (mut chosen, mut portable) =
            (to.clone(), Vec::from_iter((0..rows).flat_map(|row| to[row].to_vec())));
        chosen.subtract_product((0..rows, 0..columns), a, b, depth, &Control::new()).unwrap();
        Product {
            to: &mut portable,
            stride: columns,
            size: (rows, columns, depth),
            left: a,
            right: b,
        }
        .in_tiles::<false>();
        for (row, column) in (0..rows * columns).map(|at| (at / columns, at % columns)) {
            let naive =
                (0..depth).fold(to[row][column], |sum, at| sum - left[row][at] * right[at][column]);
            for found in [chosen[row][column], portable[row * columns + column]] {
                assert!((found - naive).to_f64().abs() < tolerance);
            }
        }
    }
}

#[test]
fn vector_and_portable_products_match_plain_loops() {
    assert_products::<f64>(1e-12);
    assert_products::<DoubleDouble>(1e-27);
    assert_products::<BigFloat<3>>(1e-50);
}

#[test]
fn the_quick_gcd_matches_the_library_s() {
    let mut rng = ChaCha8Rng::seed_from_u64(33);
    for (common, first, second) in [(1, 1700, 1700), (900, 900, 800), (1600, 3, 2000), (1700, 0, 1)]
    {
        let mut number =
            |words: usize| BigUint::new((0..words).map(|_| rng.random()).collect()) + 1u8;
        let common = number(common);
        let (a, b) = (number(first) * &common, number(second) * &common);
        assert_eq!(gcd(&a, &b, &Control::new()), Ok(a.gcd(&b)));
    }
    let (stopped, long) = (Control::new(), BigUint::from(3u8).pow(40_000));
    stopped.stop();
    assert!(gcd(&long, &(&long + 2u8), &stopped).is_err());
}
