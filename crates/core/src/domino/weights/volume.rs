//! The weight q of each unit of a tiling's volume.

use num_bigint::BigUint;

use super::weight::Weight;
use crate::domino::numbers::Scaled;

#[derive(Debug)]
pub(crate) struct Q {
    /// In lowest terms.
    pub(crate) sides: [BigUint; 2],
    pub(crate) rounded: Scaled,
    /// From the most negative that one domino has. Each is rounded only once.
    powers: Vec<Scaled>,
}

impl Q {
    /// For tilts of up to `reach` either way; `None` for 0.
    pub(crate) fn new(q: &Weight, reach: usize) -> Option<Self> {
        let (rounded, reach) = (q.rounded()?, reach as i64);
        let powers = (-reach..=reach).map(|tilt| rounded.power(tilt)).collect();
        Some(Self { sides: q.lowest_terms().into(), rounded, powers })
    }

    pub(crate) fn rounded_power(&self, tilt: i64) -> Scaled {
        self.powers[(self.powers.len() as i64 / 2 + tilt) as usize]
    }

    /// Of q, or for a negative exponent of 1 / q.
    pub(crate) fn sides_for(&self, exponent: i64) -> [&BigUint; 2] {
        [&self.sides[usize::from(exponent < 0)], &self.sides[usize::from(exponent >= 0)]]
    }

    pub(crate) fn tilted(&self, weight: &Weight, tilt: i64) -> Weight {
        let [up, down] = self.sides_for(tilt).map(|side| side.pow(tilt.unsigned_abs() as u32));
        let (numerator, denominator) = weight.ratio();
        Weight::from_ratio(numerator * up, denominator * down)
    }

    /// The length of its longer side.
    pub(crate) fn bits(&self) -> f64 {
        Scaled::from_integer(self.sides.iter().max().expect("there are two")).log2()
    }
}
