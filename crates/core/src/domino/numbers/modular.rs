//! Residues that carry their prime, so that they have operators like any other number.

use std::ops::{Add, Mul, Neg, Sub};

use super::number::Number;

/// The constants 0 and 1 suit every prime, and have the prime 0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Modular {
    pub(crate) value: u32,
    pub(crate) prime: u32,
}

impl Modular {
    #[inline]
    fn reduced(value: u64, prime: u32) -> Self {
        Self { value: value.checked_rem(prime.into()).unwrap_or(value) as u32, prime }
    }
}

impl Add for Modular {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (sum, prime) = (self.value + other.value, self.prime | other.prime);
        Self { value: sum.min(sum.wrapping_sub(prime)), prime }
    }
}

impl Sub for Modular {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -Self { prime: self.prime | other.prime, ..other }
    }
}

impl Mul for Modular {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::reduced(u64::from(self.value) * u64::from(other.value), self.prime | other.prime)
    }
}

impl Neg for Modular {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { value: if self.value == 0 { 0 } else { self.prime - self.value }, ..self }
    }
}

impl Number for Modular {
    const ONE: Self = Self { value: 1, prime: 0 };

    /// By Fermat's little theorem. It gives 0 for 0.
    fn recip(self) -> Self {
        let exponent = self.prime.wrapping_sub(2);
        (0..u32::BITS).rev().fold(Self::ONE, |power, bit| {
            if exponent >> bit & 1 == 1 { power * power * self } else { power * power }
        })
    }

    fn is_zero(&self) -> bool {
        self.value == 0
    }
}
