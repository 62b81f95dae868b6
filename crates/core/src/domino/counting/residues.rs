//! A determinant for each prime, and the count that they add up to.

use num_bigint::BigUint;

use super::field::{Field, Narrow, Wide, prime_count, primes_for};
use super::plan::Plan;
use super::sweep::{Residue, sweep};
use crate::control::{Control, Stopped};

/// Less work than this doesn't repay starting threads.
const WORTH_THREADS_NANOSECONDS: u64 = 500_000;

pub(in crate::domino) fn count(plan: &Plan, control: &Control) -> Result<BigUint, Stopped> {
    let primes = primes_for(plan.bits);
    let residues = sweep_each(plan, &primes, control)?;
    let combiner = Combiner::new(&primes);
    Ok(combiner.combine(residues.iter().map(|residue| residue.count)))
}

pub(in crate::domino) fn count_modulo(
    plan: &Plan,
    prime: u64,
    control: &Control,
) -> Result<u64, Stopped> {
    Ok(if is_narrow(prime) {
        sweep(plan, Narrow(prime as u32), control)?.count.into()
    } else {
        sweep(plan, Wide(prime), control)?.count
    })
}

/// The nanoseconds and bytes of [`count_modulo`]. Large primes get no vector code, and twice the room.
pub(in crate::domino) fn cost_modulo(plan: &Plan, prime: u64) -> (f64, u64) {
    let (slower, larger) = if is_narrow(prime) { (1.0, 1) } else { (12.0, 2) };
    (slower * plan.nanoseconds as f64, larger * sweep_bytes(plan))
}

fn is_narrow(prime: u64) -> bool {
    prime < 1 << 31
}

/// The time of [`count`] on one thread.
pub(in crate::domino) fn nanoseconds(plan: &Plan) -> f64 {
    let primes = prime_count(plan.bits) as f64;
    primes * (plan.nanoseconds as f64 + 3.0 * primes)
}

/// The most that one sweep holds, for a prime below 2³¹.
pub(in crate::domino) fn sweep_bytes(plan: &Plan) -> u64 {
    let edges = plan.edges.len();
    4 * (plan.width + edges) as u64 * (plan.most_unknowns + edges) as u64
}

pub(in crate::domino) fn sweep_each(
    plan: &Plan,
    primes: &[Narrow],
    control: &Control,
) -> Result<Vec<Residue<u32>>, Stopped> {
    let is_worth_threads =
        plan.nanoseconds.saturating_mul(primes.len() as u64) > WORTH_THREADS_NANOSECONDS;
    control.map(is_worth_threads, primes, |&prime| sweep(plan, prime, control))
}

/// Garner's algorithm, for a fixed list of primes.
pub(in crate::domino) struct Combiner {
    /// Each prime, and the inverse of the product of those before it.
    steps: Vec<(Narrow, u32)>,
}

impl Combiner {
    pub(in crate::domino) fn new(primes: &[Narrow]) -> Self {
        let mut product = BigUint::from(1u8);
        let step = |&prime: &Narrow| {
            let inverse = prime.invert(residue(&product, prime));
            product *= prime.0;
            (prime, inverse)
        };
        Self { steps: primes.iter().map(step).collect() }
    }

    /// The least number with these residues.
    pub(in crate::domino) fn combine(&self, residues: impl Iterator<Item = u32>) -> BigUint {
        let (mut number, mut product) = (BigUint::ZERO, BigUint::from(1u8));
        for (&(prime, inverse), wanted) in self.steps.iter().zip(residues) {
            number +=
                &product * prime.multiply(prime.subtract(wanted, residue(&number, prime)), inverse);
            product *= prime.0;
        }
        number
    }
}

fn residue(number: &BigUint, prime: Narrow) -> u32 {
    (number % prime.0).iter_u32_digits().next().unwrap_or(0)
}
