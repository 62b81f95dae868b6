//! Residues that carry their prime, so that they have operators like any other number.

use std::ops::{Mul, Neg, Sub};

use super::number::Number;
use super::ring::{Narrow, Ring};

/// The constants 0 and 1 suit every prime, and have the prime 0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Modular {
    pub(crate) value: u32,
    pub(crate) prime: u32,
}

impl Sub for Modular {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        let prime = self.prime.max(other.prime);
        Self { value: Narrow(prime).subtract(self.value, other.value), prime }
    }
}

impl Mul for Modular {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let (product, prime) =
            (u64::from(self.value) * u64::from(other.value), self.prime | other.prime);
        Self { value: product.checked_rem(prime.into()).unwrap_or(product) as u32, prime }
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

    /// It gives 0 for 0.
    fn recip(self) -> Self {
        Self { value: Narrow(self.prime).invert(self.value).unwrap_or(0), ..self }
    }

    fn is_zero(&self) -> bool {
        self.value == 0
    }
}
