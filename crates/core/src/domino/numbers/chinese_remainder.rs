//! A number from its residues modulo many primes.

use num_bigint::BigUint;

use super::ring::{Narrow, Ring};
use crate::control::{Control, Stoppable};

/// Garner's algorithm, for a fixed list of primes.
pub(crate) struct Garner<'a> {
    control: &'a Control,
    /// Each prime, and the inverse of the product of those before it.
    steps: Vec<(Narrow, u32)>,
}

impl<'a> Garner<'a> {
    pub(crate) fn new(primes: &[Narrow], control: &'a Control) -> Stoppable<Self> {
        let mut product = BigUint::from(1u8);
        let step = |&prime: &Narrow| {
            let inverse = prime.invert(prime.reduce(&product)).expect("the primes differ");
            product *= prime.0;
            control.check().map(|()| (prime, inverse))
        };
        Ok(Self { control, steps: primes.iter().map(step).collect::<Result<_, _>>()? })
    }

    /// The least number with these residues.
    pub(crate) fn combine(&self, residues: impl Iterator<Item = u32>) -> Stoppable<BigUint> {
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
