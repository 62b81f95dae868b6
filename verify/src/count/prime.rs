//! Arithmetic modulo a random prime.

use crate::claim::Error;
use crate::random::random_word;

/// Fewer than the primes between 2^61 and 2^62, since x / ln x < π(x) < 1.25506 x / ln x.
pub(super) const CHOICES: f64 = 3.8e16;
/// Each of them is above 10^18.
pub(super) const DIGITS: usize = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Prime(pub(super) u64);

impl Prime {
    /// Every prime between 2^61 and 2^62 is as likely as any other.
    pub(super) fn draw() -> Result<Self, Error> {
        loop {
            let candidate = Self(random_word()? >> 3 | 1 << 61 | 1);
            if candidate.is_prime() {
                return Ok(candidate);
            }
        }
    }

    /// Miller and Rabin's test, for an odd number above 37. With these bases it is certain below 2^64.
    pub(super) fn is_prime(self) -> bool {
        let minus_one = self.0 - 1;
        let twos = minus_one.trailing_zeros();
        [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37].into_iter().all(|base| {
            let start = self.power(base, minus_one >> twos);
            let squares = std::iter::successors(Some(start), |&x| Some(self.times(x, x)));
            start == 1 || squares.take(twos as usize).any(|x| x == minus_one)
        })
    }

    pub(super) fn times(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    pub(super) fn negative(self, a: u64) -> u64 {
        self.times(a, self.0 - 1)
    }

    pub(super) fn inverse(self, a: u64) -> u64 {
        self.power(a, self.0 - 2)
    }

    /// A decimal number's residue, in time linear in its length.
    pub(super) fn reduce(self, digits: &str) -> u64 {
        digits.as_bytes().chunks(DIGITS).fold(0, |high, chunk| {
            let low = chunk.iter().fold(0, |low, digit| 10 * low + u64::from(digit - b'0'));
            (self.times(high, 10u64.pow(chunk.len() as u32)) + low) % self.0
        })
    }

    /// Adds `factor` times `source` to `target`. The factor is below the prime, and entries below twice it.
    pub(super) fn add_multiple(self, target: &mut [u64], factor: u64, source: &[u64]) {
        // Shoup's method: `quotient` is that of factor · entry by the prime, or one less.
        let ratio = ((u128::from(factor) << 64) / u128::from(self.0)) as u64;
        for (target, &entry) in target.iter_mut().zip(source) {
            let quotient = ((u128::from(ratio) * u128::from(entry)) >> 64) as u64;
            let sum =
                *target + factor.wrapping_mul(entry).wrapping_sub(quotient.wrapping_mul(self.0));
            *target = sum.min(sum.wrapping_sub(2 * self.0));
        }
    }

    fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = self.times(power, power);
            if exponent >> bit & 1 == 1 { self.times(square, base) } else { square }
        })
    }
}
