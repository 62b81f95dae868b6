//! Random numbers, made the same way on every machine, so that a seed names one sample.

use num_bigint::BigUint;
use rand_chacha::rand_core::RngCore;

/// The generator of all samples. With another, every seed would give other tilings.
pub(crate) type Random = rand_chacha::ChaCha8Rng;

/// In [0, 1), in steps of 2⁻⁵³.
#[inline]
pub(crate) fn uniform(rng: &mut Random) -> f64 {
    (rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// Exactly uniform, for a bound above 0.
pub(crate) fn uniform_below(bound: &BigUint, rng: &mut Random) -> BigUint {
    let words = bound.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..words).map(|_| rng.next_u32()).collect())
            >> (32 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}
