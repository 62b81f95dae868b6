//! The public exact numbers: a count, and a fraction.

use std::fmt;
use std::num::NonZeroU64;

use num_bigint::BigUint;

use super::euclid::gcd;
use crate::control::{Control, Stoppable};

/// A number of tilings. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number in base 256, the lowest digit first, as big-integer libraries take it.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }

    /// The remainder on division by a number.
    pub fn residue(&self, modulus: NonZeroU64) -> u64 {
        (&self.0 % modulus.get()).iter_u64_digits().next().unwrap_or(0)
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A rational number, at least 0, in lowest terms. It displays as `P/Q`, or as `P` if it is whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: Count,
    denominator: Count,
}

impl Fraction {
    pub(crate) fn reduced(
        numerator: BigUint,
        denominator: BigUint,
        control: &Control,
    ) -> Stoppable<Self> {
        let common = gcd(&numerator, &denominator, control)?;
        Ok(Self::in_lowest_terms(numerator / &common, denominator / common))
    }

    pub(crate) fn in_lowest_terms(numerator: BigUint, denominator: BigUint) -> Self {
        Self { numerator: Count(numerator), denominator: Count(denominator) }
    }

    pub(crate) fn over(&self, other: &Self, control: &Control) -> Stoppable<Self> {
        let above = &self.numerator.0 * &other.denominator.0;
        Self::reduced(above, &self.denominator.0 * &other.numerator.0, control)
    }

    #[cfg(test)]
    pub(crate) fn new(numerator: BigUint, denominator: BigUint) -> Self {
        Self::reduced(numerator, denominator, &Control::new()).unwrap()
    }

    pub(crate) fn whole(number: u8) -> Self {
        Self { numerator: Count(number.into()), denominator: Count(1u8.into()) }
    }

    /// P.
    pub fn numerator(&self) -> &Count {
        &self.numerator
    }

    /// Q, which is at least 1.
    pub fn denominator(&self) -> &Count {
        &self.denominator
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator.0.bits() {
            1 => self.numerator.fmt(f),
            _ => f.pad(&format!("{}/{}", self.numerator, self.denominator)),
        }
    }
}
