//! The sum of the tilings' weights: which method counts each part, and the product of all.

use num_bigint::BigUint;

use super::integers::{Product, Rows};
use super::plan::Plan;
use super::residues::Determinant;
use super::ring::{Ring, Wide};
use crate::control::{Control, Stopped};
use crate::domino::cost::Cost;
use crate::domino::count::Fraction;
use crate::domino::ensemble::Ensemble;
use crate::domino::part::Part;

/// Of a part's graph and plan, for each domino.
const SET_UP: Cost = Cost { nanoseconds: 250.0, bytes: 120.0 };

impl Ensemble {
    pub(in crate::domino) fn total(&self, control: &Control) -> Result<Fraction, Stopped> {
        let mut total = self.forced_weight();
        for part in self.parts() {
            let count = self.determinant(part, &mut total).exact(control)?;
            total.times(count, 1u8.into(), 1);
        }
        Ok(total.value())
    }

    /// `None` if the sum's denominator has no inverse.
    pub(in crate::domino) fn total_modulo(
        &self,
        modulus: u64,
        control: &Control,
    ) -> Result<Option<u64>, Stopped> {
        if modulus == 1 {
            return Ok(Some(0));
        }
        let (ring, mut total) = (Wide(modulus), self.forced_weight());
        for part in self.parts() {
            let residue = self.determinant(part, &mut total).modulo(modulus, control)?;
            total.times(residue.into(), 1u8.into(), 1);
        }
        if let Some(residue) = total.residue(ring) {
            return Ok(Some(residue));
        }
        // Only the whole number can tell whether the denominators cancel.
        let total = self.total(control)?;
        let inverse = ring.invert(ring.reduce(&total.denominator().0));
        Ok(inverse.map(|inverse| ring.multiply(ring.reduce(&total.numerator().0), inverse)))
    }

    pub(in crate::domino) fn total_cost(&self, modulus: Option<u64>, control: &Control) -> Cost {
        let (mut scale, mut bits) = (self.forced_weight(), 0.0);
        let (mut exact, mut modular) = (Cost::default(), Cost::default());
        for part in self.parts() {
            let (matrix, set_up) =
                (self.determinant(part, &mut scale), SET_UP * part.tiling.len() as f64);
            exact = exact.then(set_up + matrix.exact_cost(control.threads()));
            modular = modular.then(set_up + matrix.cost_modulo(modulus.unwrap_or(2)));
            bits += matrix.bits() as f64;
        }
        let bits = bits + scale.bits();
        // Multiplying the parts, and writing the digits.
        let exact = exact + Cost::new(0.15 * bits.powf(1.5), bits);
        match modulus {
            None => exact,
            Some(1) => Cost::default(),
            Some(modulus) if scale.residue(Wide(modulus)).is_some() => modular,
            Some(_) => modular.then(exact),
        }
    }

    fn forced_weight(&self) -> Product {
        let mut product = Product::default();
        match &self.split {
            Some(split) => product.times_weights(&split.forced, &self.weights),
            None => product.times(BigUint::ZERO, 1u8.into(), 1),
        }
        product
    }

    /// Multiplies `scale` by what the part's weights have in common.
    fn determinant(&self, part: &Part, scale: &mut Product) -> Determinant {
        let graph = self.graph(part);
        let weights = if self.weights.is_uniform() {
            let (numerator, denominator) = self.weights.of(part.tiling[0]).lowest_terms();
            scale.times(numerator, denominator, part.tiling.len() as u64);
            None
        } else {
            Some(Rows::new(&graph, part, &self.weights, scale)).filter(|rows| !rows.is_plain())
        };
        Determinant { plan: Plan::new(&graph, None), weights }
    }
}
