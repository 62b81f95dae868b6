//! The sum of the tilings' weights: the product of what each part's method gives.

use num_bigint::BigUint;

use super::method::Job;
use crate::control::{Control, Stopped};
use crate::domino::cost::Cost;
use crate::domino::graph::{Ensemble, Part};
use crate::domino::numbers::{Fraction, Ring, Wide};
use crate::domino::weights::Product;

const EACH_PART: Cost = Cost { nanoseconds: 1000.0, bytes: 0.0 };

impl Ensemble {
    pub(crate) fn total(&self, control: &Control) -> Result<Fraction, Stopped> {
        self.product(None, control)?.value(control)
    }

    /// `None` if the sum's denominator has no inverse.
    pub(crate) fn total_modulo(
        &self,
        modulus: u64,
        control: &Control,
    ) -> Result<Option<u64>, Stopped> {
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

    pub(crate) fn total_cost(
        &self,
        modulus: Option<u64>,
        control: &Control,
    ) -> Result<Cost, Stopped> {
        let modulus = modulus.map(|modulus| modulus.max(2));
        let add = |sum: &mut (Cost, u64, Product), (cost, bits, scale): (Cost, u64, Product)| {
            (sum.0, sum.1) = (sum.0.then(cost), sum.1 + bits);
            sum.2.append(scale);
        };
        let of_part = |part: &Part| {
            let job = Job::new(self, part, modulus, control)?;
            let figures = (job.cost + EACH_PART, job.bits, job.scale.clone());
            self.keep(part, (job, (modulus, control.threads())));
            Ok(figures)
        };
        let (cost, bits, mut scale) = self.sum_over_parts(control, of_part, add)?;
        scale.append(self.forced_weight());
        let at_once = self.parts().len().min(control.threads()) as f64;
        let (cost, bits) =
            (Cost::new(cost.nanoseconds, cost.bytes * at_once), bits as f64 + scale.bits());
        Ok(match modulus {
            None => {
                // Multiplying the parts and writing the digits, and for a fraction, its lowest terms.
                let factor = if scale.is_whole() { 0.05 } else { 0.35 };
                cost + Cost::new(factor * bits * bits.sqrt(), bits)
            }
            Some(modulus) if scale.residue(Wide(modulus)).is_some() => cost,
            Some(_) => cost.then(self.total_cost(None, control)?),
        })
    }

    /// With a modulus, a part's count may be only its residue.
    fn product(&self, modulus: Option<u64>, control: &Control) -> Result<Product, Stopped> {
        let of_part = |part: &Part| Job::new(self, part, modulus, control)?.run(control);
        let mut product = self.sum_over_parts(control, of_part, Product::append)?;
        product.append(self.forced_weight());
        Ok(product)
    }

    fn sum_over_parts<T: Default + Send>(
        &self,
        control: &Control,
        of_part: impl Fn(&Part) -> Result<T, Stopped> + Sync,
        add: impl Fn(&mut T, T) + Sync,
    ) -> Result<T, Stopped> {
        let dominoes: usize = self.parts().iter().map(|part| part.tiling.len()).sum();
        let runs: Vec<&[Part]> = self.parts().chunks(self.parts().len() / 1000 + 1).collect();
        let sums = control.map(dominoes > 5000, &runs, |run| {
            let mut sum = T::default();
            run.iter()
                .try_for_each(|part| of_part(part).map(|term| add(&mut sum, term)))
                .map(|()| sum)
        })?;
        let mut total = T::default();
        sums.into_iter().for_each(|sum| add(&mut total, sum));
        Ok(total)
    }

    fn forced_weight(&self) -> Product {
        let mut product = Product::default();
        match &self.split {
            Some(split) => product.times_weights(&split.forced, &self.weights),
            None => product.times(BigUint::ZERO, 1u8.into(), 1),
        }
        product
    }
}
