//! Positive numbers with a double's precision, which neither overflow nor underflow.

use std::ops::{Add, Div, Mul};

use num_bigint::BigUint;

const FRACTION_BITS: u32 = 52;
const BIAS: i64 = 1023;

/// `mantissa · 2^exponent`, with the mantissa in [1, 2).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scaled {
    mantissa: f64,
    exponent: i64,
}

/// 2 to this power, or 0 or infinity if no normal double holds it.
#[inline]
pub(super) fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + BIAS).clamp(0, 2 * BIAS + 1) as u64) << FRACTION_BITS)
}

impl Scaled {
    pub(crate) const ONE: Self = Self { mantissa: 1.0, exponent: 0 };

    /// `value · 2^exponent`, for a positive, normal `value`.
    #[inline]
    pub(crate) fn new(value: f64, exponent: i64) -> Self {
        let own = (value.to_bits() >> FRACTION_BITS) as i64 - BIAS;
        let mantissa = f64::from_bits((value.to_bits() % (1 << FRACTION_BITS)) | 1f64.to_bits());
        Self { mantissa, exponent: exponent + own }
    }

    /// For a number above 0.
    pub(crate) fn from_integer(number: &BigUint) -> Self {
        let dropped = number.bits().saturating_sub(64);
        Self::new((number >> dropped).iter_u64_digits().sum::<u64>() as f64, dropped as i64)
    }

    pub(super) fn mantissa(self) -> f64 {
        self.mantissa
    }

    pub(crate) fn exponent(self) -> i64 {
        self.exponent
    }

    #[inline]
    pub(crate) fn times_power_of_two(self, exponent: i64) -> Self {
        Self { exponent: self.exponent + exponent, ..self }
    }

    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        self.mantissa * power_of_two(self.exponent)
    }

    pub(crate) fn ln(self) -> f64 {
        self.mantissa.ln() + self.exponent as f64 * std::f64::consts::LN_2
    }

    pub(crate) fn log2(self) -> f64 {
        self.mantissa.log2() + self.exponent as f64
    }
}

impl Add for Scaled {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        let aligned = |term: Self| term.times_power_of_two(-exponent).to_f64();
        Self::new(aligned(self) + aligned(other), exponent)
    }
}

impl Mul for Scaled {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent).times_power_of_two(other.exponent)
    }
}

impl Div for Scaled {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        Self::new(self.mantissa / other.mantissa, self.exponent).times_power_of_two(-other.exponent)
    }
}
