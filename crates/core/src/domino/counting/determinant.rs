//! A component's Kasteleyn determinant: modulo one number by a sweep, or exactly by a sweep for each of enough primes.

use num_bigint::BigUint;

use super::front::Front;
use super::plan::Plan;
use super::sweep::{Residue, nanoseconds, sweep};
use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::graph::{Graph, WholeWeights};
use crate::domino::numbers::{Garner, Narrow, Ring, Wide, prime_count, primes_for};

/// A component's matrix. With no weights, its entries are ±1.
pub(crate) struct Determinant {
    pub(crate) plan: Plan,
    pub(super) weights: Option<WholeWeights>,
    /// The count is below 2 to this power.
    pub(crate) bits: u64,
}

impl Determinant {
    /// With a `cut`, its sweeps also give the inverse matrix at the edges below that row.
    pub(crate) fn new(graph: &Graph, cut: Option<u32>, weights: Option<WholeWeights>) -> Self {
        let bits = weights.as_ref().map_or_else(|| graph.bits(), WholeWeights::bits);
        Self { plan: Plan::new(graph, cut), weights, bits }
    }

    pub(super) fn exact(&self, control: &Control) -> Stoppable<BigUint> {
        let primes = primes_for(self.bits);
        let residues = self.sweep_each(&primes, control)?;
        Garner::new(&primes, control)?.combine(residues.iter().map(|residue| residue.count))
    }

    pub(crate) fn exact_cost(&self, threads: usize) -> Cost {
        let (primes, each) = (prime_count(self.bits) as f64, self.cost_of_a_prime());
        Cost::new(primes * (each.nanoseconds + 3.0 * primes), threads as f64 * each.bytes)
    }

    pub(super) fn sweep<R: Ring>(
        &self,
        ring: R,
        control: &Control,
    ) -> Stoppable<Residue<R::Element>> {
        sweep(&self.plan, self.weights.as_ref(), &mut Front::new(&self.plan, ring, false), control)
    }

    pub(super) fn modulo(&self, modulus: u64, control: &Control) -> Stoppable<u64> {
        Ok(match modulus {
            ..0x8000_0000 => self.sweep(Narrow(modulus as u32), control)?.count.into(),
            _ => self.sweep(Wide(modulus), control)?.count,
        })
    }

    pub(super) fn cost_of_a_prime(&self) -> Cost {
        self.cost_modulo((1 << 31) - 1)
    }

    pub(super) fn cost_modulo(&self, modulus: u64) -> Cost {
        let (plan, edges) = (&self.plan, self.plan.edges.len());
        let entries = (plan.width + edges) as f64 * (plan.most_unknowns + edges) as f64;
        let bytes = if modulus < 1 << 31 { 4.0 } else { 8.0 };
        Cost::new(nanoseconds(plan, self.weights.as_ref(), modulus), bytes * entries)
    }

    pub(crate) fn sweep_each(
        &self,
        primes: &[Narrow],
        control: &Control,
    ) -> Stoppable<Vec<Residue<u32>>> {
        let is_worth_threads = (self.cost_of_a_prime() * primes.len() as f64).is_worth_threads();
        control.map(is_worth_threads, primes, |&prime| self.sweep(prime, control))
    }
}
