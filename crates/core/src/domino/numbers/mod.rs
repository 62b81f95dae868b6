//! Arithmetic, with no dominoes in it.
//!
//! - Exact: the public [`fraction`], [`whole`] numbers that are mostly small, and a fast gcd in [`euclid`].
//! - Modulo a number: [`ring`] for the sweeps, [`modular`] for matrices, and [`chinese_remainder`] to join the results.
//! - Floating point: [`double_double`] and [`big_float`] beyond a double's precision, and [`scaled`] beyond its range.
//! - A dense [`matrix`] of any [`number`], and [`random`] numbers.

mod big_float;
mod chinese_remainder;
mod double_double;
mod euclid;
mod fraction;
mod matrix;
mod modular;
mod number;
mod random;
mod ring;
mod scaled;
#[cfg(test)]
mod tests;
mod whole;

pub(crate) use big_float::BigFloat;
pub(crate) use chinese_remainder::{Garner, enough_images};
pub(crate) use double_double::DoubleDouble;
pub(crate) use euclid::{denominator, gcd, product};
pub use fraction::{Count, Fraction};
pub(crate) use matrix::{Matrix, panels};
pub(crate) use modular::Modular;
pub(crate) use number::{Number, Real};
pub(crate) use random::{Random, uniform, uniform_below};
pub(crate) use ring::{Narrow, Ring, Wide, prime_count, primes_for};
pub(crate) use scaled::Scaled;
pub(crate) use whole::Whole;
