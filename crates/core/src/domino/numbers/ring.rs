//! Arithmetic modulo any number from 2 to 2⁶⁴ − 1. Elements must be below the modulus. Each operation takes
//! constant time, except where it says otherwise.

use std::sync::Mutex;

use num_bigint::BigUint;

/// The whole numbers modulo one number.
pub(crate) trait Ring: Copy + Sync {
    type Element: Copy + Default + PartialEq + From<u8> + Into<u64> + Send + Sync;

    fn modulus(self) -> u64;
    /// For a number below the modulus.
    fn element(number: u64) -> Self::Element;
    fn add(self, a: Self::Element, b: Self::Element) -> Self::Element;
    fn subtract(self, a: Self::Element, b: Self::Element) -> Self::Element;
    fn multiply(self, a: Self::Element, b: Self::Element) -> Self::Element;

    /// `to += factor · from`
    fn add_multiple(self, to: &mut [Self::Element], from: &[Self::Element], factor: Self::Element);

    #[inline(always)]
    fn negate_if(self, negative: bool, a: Self::Element) -> Self::Element {
        if negative { self.subtract(0.into(), a) } else { a }
    }

    /// In time linear in the number's length.
    fn reduce(self, number: &BigUint) -> Self::Element {
        let residue = u64::try_from(number).map_or_else(
            |_| (number % self.modulus()).iter_u64_digits().sum(),
            |short| short % self.modulus(),
        );
        Self::element(residue)
    }

    /// In logarithmic time.
    fn power(self, base: Self::Element, exponent: u64) -> Self::Element {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1.into(), |power, bit| {
            let squared = self.multiply(power, power);
            if exponent >> bit & 1 == 1 { self.multiply(squared, base) } else { squared }
        })
    }

    /// By Euclid's algorithm, in logarithmic time; `None` if `a` shares a factor with the modulus.
    fn invert(self, a: Self::Element) -> Option<Self::Element> {
        // The factors of `a` alternate in sign, so only their sizes are kept.
        let (mut last, mut now, mut is_negative) = ((self.modulus(), 0u64), (a.into(), 1), false);
        while now.0 > 1 {
            (last, now) = (now, (last.0 % now.0, last.1 + last.0 / now.0 * now.1));
            is_negative = !is_negative;
        }
        (now.0 == 1).then(|| self.negate_if(is_negative, Self::element(now.1)))
    }
}

/// A modulus below 2³¹. Its loops have no branch or division, so they compile to vector code.
#[derive(Clone, Copy)]
pub(crate) struct Narrow(pub(crate) u32);

impl Narrow {
    /// The residue of a number between minus the modulus and the modulus.
    #[inline(always)]
    pub(crate) fn canonical(self, number: i32) -> u32 {
        (number as u32).min((number as u32).wrapping_add(self.0))
    }

    /// The dot product, of fewer than 2³² terms.
    #[inline(always)]
    pub(crate) fn dot(self, left: &[u32], right: &[u32]) -> u32 {
        // The sum of the high halves tells how often the whole sum has wrapped.
        let (mut wrapped, mut high) = (0u64, 0u64);
        for (&a, &b) in left.iter().zip(right) {
            let product = u64::from(a).wrapping_mul(b.into());
            (wrapped, high) = (wrapped.wrapping_add(product), high.wrapping_add(product >> 32));
        }
        let low = wrapped.wrapping_sub(high << 32);
        ((((high % self.modulus()) << 32) + low % self.modulus()) % self.modulus()) as u32
    }
}

impl Ring for Narrow {
    type Element = u32;

    fn element(number: u64) -> u32 {
        number as u32
    }

    #[inline(always)]
    fn modulus(self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    fn add(self, a: u32, b: u32) -> u32 {
        let sum = a.wrapping_add(b);
        sum.min(sum.wrapping_sub(self.0))
    }

    #[inline(always)]
    fn subtract(self, a: u32, b: u32) -> u32 {
        let difference = a.wrapping_sub(b);
        difference.min(difference.wrapping_add(self.0))
    }

    #[inline(always)]
    fn multiply(self, a: u32, b: u32) -> u32 {
        (u64::from(a) * u64::from(b) % self.modulus()) as u32
    }

    /// Shoup's method: with ⌊factor · 2³² / p⌋ at hand, a product's quotient is known to within one.
    #[inline(always)]
    fn add_multiple(self, to: &mut [u32], from: &[u32], factor: u32) {
        let scaled = ((u64::from(factor) << 32) / self.modulus()) as u32;
        for (to, &from) in to.iter_mut().zip(from) {
            let quotient = (u64::from(from).wrapping_mul(scaled.into()) >> 32) as u32;
            let below_twice = from.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(self.0));
            *to = self.add(*to, self.add(below_twice, 0));
        }
    }
}

/// Any modulus.
#[derive(Clone, Copy)]
pub(crate) struct Wide(pub(crate) u64);

impl Ring for Wide {
    type Element = u64;

    fn element(number: u64) -> u64 {
        number
    }

    fn modulus(self) -> u64 {
        self.0
    }

    fn add(self, a: u64, b: u64) -> u64 {
        self.subtract(a, self.0 - b)
    }

    fn subtract(self, a: u64, b: u64) -> u64 {
        let (difference, has_borrowed) = a.overflowing_sub(b);
        difference.wrapping_add(self.0 & u64::from(has_borrowed).wrapping_neg())
    }

    fn multiply(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    fn add_multiple(self, to: &mut [u64], from: &[u64], factor: u64) {
        let modulus = u128::from(self.0);
        let scaled = ((u128::from(factor) << 64) / modulus) as u64;
        for (to, &from) in to.iter_mut().zip(from) {
            let quotient = (u128::from(from) * u128::from(scaled)) >> 64;
            let below_twice = u128::from(from) * u128::from(factor) - quotient * modulus;
            *to = self.add(*to, below_twice.min(below_twice.wrapping_sub(modulus)) as u64);
        }
    }
}

/// The largest primes below 2³¹, enough that their product has more than `bits` bits.
pub(crate) fn primes_for(bits: u64) -> Vec<Narrow> {
    static FOUND: Mutex<Vec<Narrow>> = Mutex::new(Vec::new());
    let mut found = FOUND.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let wanted = prime_count(bits);
    let (end, missing) =
        (found.last().map_or(1 << 31, |last| last.0), wanted.saturating_sub(found.len()));
    found.extend((0..end).rev().filter(|&number| is_prime(number)).take(missing).map(Narrow));
    found[..wanted].to_vec()
}

/// Miller and Rabin's test, for a number above 61. With these bases it is exact for 32 bits (Jaeschke).
fn is_prime(number: u32) -> bool {
    let (ring, twos) = (Narrow(number), (number - 1).trailing_zeros());
    let passes = |base| {
        let first = ring.power(base, ((number - 1) >> twos).into());
        let squares =
            std::iter::successors(Some(first), |&value| Some(ring.multiply(value, value)));
        first == 1 || squares.take(twos as usize).any(|value| value == number - 1)
    };
    [2, 3, 5, 7, 11, 13].iter().all(|&small| !number.is_multiple_of(small))
        && [2, 7, 61].into_iter().all(passes)
}

/// How many of those primes that takes. The largest six million each have over 30.9 bits, and the largest fifty million over 30.
pub(crate) fn prime_count(bits: u64) -> usize {
    (bits * 10 / if bits < 180_000_000 { 309 } else { 300 } + 1) as usize
}
