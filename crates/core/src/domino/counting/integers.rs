//! Rational weights as whole numbers, times one factor.
//!
//! Each tiling has one domino at each dark cell. So scaling a dark cell's weights until they are whole scales every
//! tiling's weight alike.

use foldhash::HashMap;
use num_bigint::BigUint;
use num_integer::Integer;

use super::ring::{Ring, Wide};
use crate::control::{Control, Stopped};
use crate::domino::count::Fraction;
use crate::domino::graph::Graph;
use crate::domino::numbers::euclid::product;
use crate::domino::numbers::scaled::Scaled;
use crate::domino::part::Part;
use crate::domino::placed::Domino;
use crate::domino::weight::Weight;
use crate::domino::weights::Weights;

/// A product of fractions, each to a power. It is kept apart, since its residue needs no long numbers.
#[derive(Clone, Default)]
pub(in crate::domino) struct Product(Vec<([BigUint; 2], u64)>);

impl Product {
    pub(in crate::domino) fn times(
        &mut self,
        numerator: BigUint,
        denominator: BigUint,
        power: u64,
    ) {
        match self.0.last_mut() {
            // Only 1/1 is dropped. A numerator may be a residue, which must not cancel.
            _ if numerator.bits() == 1 && denominator.bits() == 1 => {}
            // A region may have millions of parts with small counts.
            Some(([above, below], 1)) if power == 1 && above.bits() + below.bits() < 1000 => {
                *above *= numerator;
                *below *= denominator;
            }
            _ => self.0.push(([numerator, denominator], power)),
        }
    }

    /// Returns whole, coprime numbers in proportion to the weights, with 0 for none, and takes on their common factor to a power.
    pub(super) fn factor_out<const N: usize>(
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

    pub(in crate::domino) fn append(&mut self, other: Self) {
        other.0.into_iter().for_each(|([above, below], power)| self.times(above, below, power));
    }

    pub(in crate::domino) fn times_weights(&mut self, dominoes: &[Domino], weights: &Weights) {
        let mut powers = HashMap::default();
        dominoes.iter().for_each(|&domino| *powers.entry(weights.key(domino)).or_insert(0) += 1);
        for (key, power) in powers {
            let (numerator, denominator) = weights.entry(key).lowest_terms();
            self.times(numerator, denominator, power);
        }
    }

    /// Roughly the length of the numerator and the denominator together.
    pub(in crate::domino) fn bits(&self) -> f64 {
        let bits = |sides: &[BigUint; 2]| (sides[0].bits() + sides[1].bits()).saturating_sub(2);
        self.0.iter().map(|(sides, power)| bits(sides) as f64 * *power as f64).sum()
    }

    pub(in crate::domino) fn is_whole(&self) -> bool {
        self.0.iter().all(|([_, below], _)| below.bits() == 1)
    }

    pub(in crate::domino) fn value(&self, control: &Control) -> Result<Fraction, Stopped> {
        let side = |side: usize| {
            let raise = |(sides, power): &([BigUint; 2], u64)| {
                control.check().map(|()| sides[side].pow(*power as u32))
            };
            product(self.0.iter().map(raise).collect::<Result<_, _>>()?, control)
        };
        Fraction::reduced(side(0)?, side(1)?, control)
    }

    /// `None` if a denominator has no inverse.
    pub(in crate::domino) fn residue(&self, ring: Wide) -> Option<u64> {
        let side = |side: usize| {
            let powers =
                self.0.iter().map(|(sides, power)| ring.power(ring.reduce(&sides[side]), *power));
            powers.fold(1, |product, power| ring.multiply(product, power))
        };
        Some(ring.multiply(side(0), ring.invert(side(1))?))
    }
}

/// The weights of each dark cell's joints by direction, with 0 for none. Cells of one kind share them.
pub(in crate::domino) struct Rows<T> {
    pub(in crate::domino) kinds: Vec<[T; 4]>,
    pub(in crate::domino) kind_of: Vec<u32>,
}

impl Rows<BigUint> {
    /// Multiplies `scale` by what the whole numbers leave out.
    pub(in crate::domino) fn new(
        graph: &Graph,
        part: &Part,
        weights: &Weights,
        scale: &mut Product,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let (mut numbers, mut kinds) = (HashMap::default(), Vec::new());
        let key = |dark: usize, way: usize| Some(weights.key(part.place(graph.domino(dark, way))));
        let number = |keys| {
            control.check()?;
            let number = *numbers.entry(keys).or_insert_with(|| {
                kinds.push((keys, 0));
                kinds.len() - 1
            });
            kinds[number].1 += 1;
            Ok(number as u32)
        };
        let kind_of =
            graph.by_joint(None, key).into_iter().map(number).collect::<Result<_, _>>()?;
        let whole = |(keys, cells): ([Option<_>; 4], u64)| {
            control.check()?;
            Ok(scale.factor_out(keys.map(|key| Some(weights.entry(key?))), cells))
        };
        Ok(Self { kinds: kinds.into_iter().map(whole).collect::<Result<_, _>>()?, kind_of })
    }

    /// Whether every joint weighs 1.
    pub(super) fn is_plain(&self) -> bool {
        self.kinds.iter().flatten().all(|weight| weight.bits() <= 1)
    }

    /// The determinant is below 2 to this power, by Hadamard's bound.
    pub(in crate::domino) fn bits(&self) -> u64 {
        let length = |row: &[BigUint; 4]| {
            Scaled::from_integer(&row.iter().map(|weight| weight * weight).sum()).log2() / 2.0
        };
        let lengths: Vec<f64> = self.kinds.iter().map(length).collect();
        let sum: f64 = self.kind_of.iter().map(|&kind| lengths[kind as usize]).sum();
        // The margin is far more than the sum's rounding.
        (sum * (1.0 + 1e-8)) as u64 + 2
    }
}
