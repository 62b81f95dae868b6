//! A determinant for each prime, and the count that they add up to.

use num_bigint::BigUint;

use super::integers::Rows;
use super::plan::Plan;
use super::ring::{Narrow, Ring, Wide, prime_count, primes_for};
use super::sweep::{Residue, nanoseconds, sweep};
use crate::control::{Control, Stopped};
use crate::domino::cost::Cost;
use crate::domino::graph::Graph;

/// A part's matrix. With no weights, its entries are ±1.
pub(in crate::domino) struct Determinant {
    pub(in crate::domino) plan: Plan,
    pub(super) weights: Option<Rows<BigUint>>,
    /// The count is below 2 to this power.
    pub(in crate::domino) bits: u64,
}

impl Determinant {
    pub(in crate::domino) fn new(
        graph: &Graph,
        plan: Plan,
        weights: Option<Rows<BigUint>>,
    ) -> Self {
        let bits = weights.as_ref().map_or_else(|| graph.bits(), Rows::bits);
        Self { plan, weights, bits }
    }

    pub(super) fn exact(&self, control: &Control) -> Result<BigUint, Stopped> {
        let primes = primes_for(self.bits);
        let residues = self.sweep_each(&primes, control)?;
        Combiner::new(&primes, control)?.combine(residues.iter().map(|residue| residue.count))
    }

    pub(in crate::domino) fn exact_cost(&self, threads: usize) -> Cost {
        let (primes, each) = (prime_count(self.bits) as f64, self.cost_of_a_prime());
        Cost::new(primes * (each.nanoseconds + 3.0 * primes), threads as f64 * each.bytes)
    }

    pub(super) fn modulo(&self, modulus: u64, control: &Control) -> Result<u64, Stopped> {
        let (plan, weights) = (&self.plan, self.weights.as_ref());
        Ok(if modulus < 1 << 31 {
            sweep(plan, weights, Narrow(modulus as u32), control)?.count.into()
        } else {
            sweep(plan, weights, Wide(modulus), control)?.count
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

    pub(in crate::domino) fn sweep_each(
        &self,
        primes: &[Narrow],
        control: &Control,
    ) -> Result<Vec<Residue<u32>>, Stopped> {
        let is_worth_threads = (self.cost_of_a_prime() * primes.len() as f64).is_worth_threads();
        let (plan, weights) = (&self.plan, self.weights.as_ref());
        control.map(is_worth_threads, primes, |&prime| sweep(plan, weights, prime, control))
    }
}

/// Garner's algorithm, for a fixed list of primes.
pub(in crate::domino) struct Combiner<'a> {
    control: &'a Control,
    /// Each prime, and the inverse of the product of those before it.
    steps: Vec<(Narrow, u32)>,
}

impl<'a> Combiner<'a> {
    pub(in crate::domino) fn new(primes: &[Narrow], control: &'a Control) -> Result<Self, Stopped> {
        let mut product = BigUint::from(1u8);
        let step = |&prime: &Narrow| {
            let inverse = prime.invert(prime.reduce(&product)).expect("the primes differ");
            product *= prime.0;
            control.check().map(|()| (prime, inverse))
        };
        Ok(Self { control, steps: primes.iter().map(step).collect::<Result<_, _>>()? })
    }

    /// The least number with these residues.
    pub(in crate::domino) fn combine(
        &self,
        residues: impl Iterator<Item = u32>,
    ) -> Result<BigUint, Stopped> {
        let (mut number, mut product) = (BigUint::ZERO, BigUint::from(1u8));
        for (&(prime, inverse), wanted) in self.steps.iter().zip(residues) {
            self.control.check()?;
            number +=
                &product * prime.multiply(prime.subtract(wanted, prime.reduce(&number)), inverse);
            product *= prime.0;
        }
        Ok(number)
    }
}
