//! A product of many fractions, which is multiplied out only at the end.

use foldhash::HashMap;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Pow;

use super::tables::Weights;
use super::volume::Q;
use super::weight::Weight;
use crate::control::{Control, Stoppable};
use crate::domino::grid::Domino;
use crate::domino::numbers::{Fraction, Ring, Scaled, Wide, gcd, product};

/// A product of fractions, each to a power. It is kept apart, since its residue needs no long numbers.
#[derive(Clone, Default)]
pub(crate) struct Product(Vec<([BigUint; 2], u64)>);

impl Product {
    pub(crate) fn times(&mut self, numerator: BigUint, denominator: BigUint, power: u64) {
        match self.0.last_mut() {
            // Only 1/1 is dropped. A numerator may be a residue, which must not cancel.
            _ if numerator.bits() == 1 && denominator.bits() == 1 => {}
            // A region may have millions of components with small counts.
            Some(([above, below], 1)) if power == 1 && above.bits() + below.bits() < 1000 => {
                *above *= numerator;
                *below *= denominator;
            }
            _ => self.0.push(([numerator, denominator], power)),
        }
    }

    /// Returns whole, coprime numbers in proportion to the weights, with 0 for none, and takes on their common factor to a power.
    pub(crate) fn factor_out<const N: usize>(
        &mut self,
        weights: [Option<&Weight>; N],
        power: u64,
    ) -> [BigUint; N] {
        let zero = || (BigUint::ZERO, BigUint::from(1u8));
        let ratios = weights.map(|weight| weight.map_or_else(zero, Weight::lowest_terms));
        let (common, multiple) =
            ratios.iter().fold(zero(), |all, ratio| (all.0.gcd(&ratio.0), all.1.lcm(&ratio.1)));
        let whole = ratios.map(|ratio| ratio.0 / &common * (&multiple / ratio.1));
        self.times(common, multiple, power);
        whole
    }

    pub(crate) fn append(&mut self, other: Self) {
        other.0.into_iter().for_each(|([above, below], power)| self.times(above, below, power));
    }

    pub(crate) fn times_q(&mut self, q: Option<&Q>, exponent: i64) {
        if let Some([above, below]) = q.filter(|_| exponent != 0).map(|q| q.sides_for(exponent)) {
            self.times(above.clone(), below.clone(), exponent.unsigned_abs());
        }
    }

    pub(crate) fn times_weights(
        &mut self,
        dominoes: impl Iterator<Item = Domino>,
        weights: &Weights,
    ) {
        if weights.is_plain() {
            return;
        }
        let mut powers = HashMap::default();
        dominoes.for_each(|domino| *powers.entry(weights.key(domino)).or_insert(0) += 1);
        for (key, power) in powers {
            let (numerator, denominator) = weights.entry(key).lowest_terms();
            self.times(numerator, denominator, power);
        }
    }

    /// Roughly the length of the numerator and the denominator together.
    pub(crate) fn bits(&self) -> f64 {
        let bits = |sides: &[BigUint; 2]| (sides[0].bits() + sides[1].bits()).saturating_sub(2);
        self.0.iter().map(|(sides, power)| bits(sides) as f64 * *power as f64).sum()
    }

    /// To a double's precision, if it isn't 0.
    pub(crate) fn rounded(&self) -> Scaled {
        self.0.iter().fold(Scaled::ONE, |product, ([above, below], power)| {
            product
                * (Scaled::from_integer(above) / Scaled::from_integer(below)).power(*power as i64)
        })
    }

    /// The common factor is usually short. So it is sought with low powers of the denominators, until higher ones add nothing.
    pub(crate) fn value(&self, control: &Control) -> Stoppable<Fraction> {
        let side = |side: usize, most: u64| {
            let raise = |(sides, power): &([BigUint; 2], u64)| {
                control.check().map(|()| Pow::pow(&sides[side], most.min(*power)))
            };
            product(self.0.iter().map(raise).collect::<Result<_, _>>()?, control)
        };
        let [above, below] = control.both(self.bits() > 1e5, [0, 1], &|own| side(own, u64::MAX))?;
        let twos = |number: &BigUint| number.trailing_zeros().unwrap_or(0);
        if above == BigUint::ZERO {
            return Ok(Fraction::whole(0));
        }
        let highest = self.0.iter().map(|factor| factor.1).max().unwrap_or(0);
        let (mut common, mut most) = (BigUint::from(1u8), 1);
        loop {
            let part = side(1, most)?;
            let odd = gcd(&above, &(&part >> twos(&part)), control)?;
            if std::mem::replace(&mut common, odd) == common || most >= highest {
                break;
            }
            most = most.saturating_mul(16);
        }
        let shift = twos(&above).min(twos(&below));
        Ok(Fraction::in_lowest_terms((above >> shift) / &common, (below >> shift) / common))
    }

    /// `None` if a denominator has no inverse.
    pub(crate) fn residue(&self, ring: Wide) -> Option<u64> {
        let side = |side: usize| {
            let powers =
                self.0.iter().map(|(sides, power)| ring.power(ring.reduce(&sides[side]), *power));
            powers.fold(1, |product, power| ring.multiply(product, power))
        };
        Some(ring.multiply(side(0), ring.invert(side(1))?))
    }
}
