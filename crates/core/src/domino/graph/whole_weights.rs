//! Rational weights as whole numbers, times one factor.
//!
//! Each tiling has one domino at each black cell. So scaling a black cell's weights until they are whole scales every
//! tiling's weight alike.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::kasteleyn::Graph;
use super::model::Model;
use crate::control::{Control, Stoppable};
use crate::domino::numbers::Scaled;
use crate::domino::weights::Product;

/// The weights of each black cell's edges by direction, with 0 for none. Cells with the same four entries of the tables are of one *kind*, and share a row.
pub(crate) struct WholeWeights {
    pub(crate) kinds: Vec<[BigUint; 4]>,
    pub(crate) kind_of: Vec<u32>,
}

impl WholeWeights {
    /// Also returns the factor by which a tiling's true weight exceeds its weight in whole numbers.
    pub(crate) fn new(
        model: Model,
        graph: &Graph,
        control: &Control,
    ) -> Stoppable<(Self, Product)> {
        let (Model { component, weights, q, .. }, mut scale) = (model, Product::default());
        scale.times_q(q, -model.known_tilt());
        let (mut numbers, mut kinds) = (HashMap::default(), Vec::new());
        let key = |black: usize, way: usize| {
            let domino = graph.domino(black, way);
            Some((weights.key(component.place(domino)), model.tilt(domino) as i32))
        };
        let number = |keys| {
            control.check()?;
            let number = *numbers.entry(keys).or_insert_with(|| {
                kinds.push((keys, 0));
                kinds.len() - 1
            });
            kinds[number].1 += 1;
            Ok(number as u32)
        };
        let kind_of = graph.by_edge(None, key).into_iter().map(number).collect::<Result<_, _>>()?;
        let whole = |(keys, cells): ([Option<_>; 4], u64)| {
            control.check()?;
            let weight = |(key, tilt): (_, i32)| {
                let entry = weights.entry(key);
                q.map_or_else(|| entry.clone(), |q| q.tilted(entry, tilt.into()))
            };
            let row = keys.map(|key| key.map(weight));
            Ok(scale.factor_out(row.each_ref().map(Option::as_ref), cells))
        };
        let kinds = kinds.into_iter().map(whole).collect::<Result<_, _>>()?;
        Ok((Self { kinds, kind_of }, scale))
    }

    /// Whether every edge weighs 1.
    pub(crate) fn is_plain(&self) -> bool {
        self.kinds.iter().flatten().all(|weight| weight.bits() <= 1)
    }

    /// The determinant is below 2 to this power, by Hadamard's bound.
    pub(crate) fn bits(&self) -> u64 {
        let length = |row: &[BigUint; 4]| {
            Scaled::from_integer(&row.iter().map(|weight| weight * weight).sum()).log2() / 2.0
        };
        let lengths: Vec<f64> = self.kinds.iter().map(length).collect();
        let sum: f64 = self.kind_of.iter().map(|&kind| lengths[kind as usize]).sum();
        // The margin is far more than the sum's rounding.
        (sum * (1.0 + 1e-8)) as u64 + 2
    }
}
