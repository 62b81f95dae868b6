//! A number from its residues modulo many primes.

use num_bigint::BigUint;

use super::ring::{Narrow, Ring, prime_count, primes_for};
use crate::control::{Control, Stoppable};

/// The images modulo enough primes for a number of so many bits. A prime that has no image is replaced.
pub(crate) fn enough_images<T: Send + Sync>(
    bits: u64,
    is_worth_threads: bool,
    control: &Control,
    image: impl Fn(&Narrow) -> Stoppable<Option<T>> + Sync,
) -> Stoppable<Vec<T>> {
    let (mut images, mut tried) = (Vec::new(), 0);
    while images.len() < prime_count(bits) {
        let primes = primes_for(bits + 62 * (tried - images.len()) as u64).split_off(tried);
        tried += primes.len();
        images.extend(control.map(is_worth_threads, &primes, &image)?.into_iter().flatten());
    }
    Ok(images)
}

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
