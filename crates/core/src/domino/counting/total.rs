//! The sum of the tilings' weights: the product of what each component's method gives.

use num_bigint::BigUint;

use super::method::Counter;
use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::graph::{Component, Decomposition, Model};
use crate::domino::numbers::{Fraction, Ring, Wide};
use crate::domino::weights::Product;

const EACH_COMPONENT: Cost = Cost { nanoseconds: 1000.0, bytes: 0.0 };

impl Decomposition {
    pub(crate) fn total(&self, control: &Control) -> Stoppable<Fraction> {
        self.product(None, control)?.value(control)
    }

    /// The total modulo a number; `None` if its denominator has no inverse.
    pub(crate) fn residue(&self, modulus: u64, control: &Control) -> Stoppable<Option<u64>> {
        if modulus == 1 {
            return Ok(Some(0));
        }
        let ring = Wide(modulus);
        if let Some(residue) = self.product(Some(modulus), control)?.residue(ring) {
            return Ok(Some(residue));
        }
        // Only the whole number can tell whether the denominators cancel.
        let total = self.total(control)?;
        let inverse = ring.invert(ring.reduce(&total.denominator().0));
        Ok(inverse.map(|inverse| ring.multiply(ring.reduce(&total.numerator().0), inverse)))
    }

    pub(crate) fn total_cost(&self, modulus: Option<u64>, control: &Control) -> Stoppable<Cost> {
        let modulus = modulus.map(|modulus| modulus.max(2));
        let add = |sum: &mut (Cost, u64, Product), (cost, bits, scale): (Cost, u64, Product)| {
            (sum.0, sum.1) = (sum.0.then(cost), sum.1 + bits);
            sum.2.append(scale);
        };
        let of_component = |model: Model| {
            let counter = Counter::new(model, modulus, control)?;
            let figures = (counter.cost + EACH_COMPONENT, counter.bits, counter.scale.clone());
            model.keep((counter, (modulus, control.threads())));
            Ok(figures)
        };
        let (cost, bits, mut scale) = self.sum_over_components(control, of_component, add)?;
        scale.append(self.forced_weight());
        scale.times_q(self.q.as_deref(), self.volume);
        let at_once = self.components().len().min(control.threads()) as f64;
        let (cost, bits) =
            (Cost::new(cost.nanoseconds, cost.bytes * at_once), bits as f64 + scale.bits());
        Ok(match modulus {
            None => {
                // Multiplying the components, and writing the digits.
                cost + Cost::new(0.05 * bits * bits.sqrt(), bits)
            }
            Some(modulus) if scale.residue(Wide(modulus)).is_some() => cost,
            Some(_) => cost.then(self.total_cost(None, control)?),
        })
    }

    /// With a modulus, a component's count may be only its residue.
    fn product(&self, modulus: Option<u64>, control: &Control) -> Stoppable<Product> {
        let of_component = |model: Model| Counter::new(model, modulus, control)?.run(control);
        let mut product = self.sum_over_components(control, of_component, Product::append)?;
        product.append(self.forced_weight());
        product.times_q(self.q.as_deref(), self.volume);
        Ok(product)
    }

    fn sum_over_components<T: Default + Send + Sync>(
        &self,
        control: &Control,
        of_component: impl Fn(Model) -> Stoppable<T> + Sync,
        add: impl Fn(&mut T, T) + Sync,
    ) -> Stoppable<T> {
        let dominoes: usize =
            self.components().iter().map(|component| component.tiling.len()).sum();
        let runs: Vec<&[Component]> =
            self.components().chunks(self.components().len() / 1000 + 1).collect();
        let sums = control.map(dominoes > 5000, &runs, |run| {
            let mut sum = T::default();
            for component in *run {
                add(&mut sum, of_component(self.model(component))?);
            }
            Ok(sum)
        })?;
        let mut total = T::default();
        sums.into_iter().for_each(|sum| add(&mut total, sum));
        Ok(total)
    }

    pub(crate) fn forced_weight(&self) -> Product {
        let mut product = Product::default();
        match &self.split {
            Some(split) => product.times_weights(split.forced.iter().copied(), &self.weights),
            None => product.times(BigUint::ZERO, 1u8.into(), 1),
        }
        product
    }
}
