//! Arithmetic modulo a prime.

use std::sync::Mutex;

pub(in crate::domino) trait Field: Copy + Sync {
    type Element: Copy + Default + PartialEq + From<u8> + Into<u64> + Send + Sync;

    fn prime(self) -> u64;
    fn add(self, a: Self::Element, b: Self::Element) -> Self::Element;
    fn subtract(self, a: Self::Element, b: Self::Element) -> Self::Element;
    fn multiply(self, a: Self::Element, b: Self::Element) -> Self::Element;

    /// `to += factor · from`
    #[inline(always)]
    fn add_multiple(self, to: &mut [Self::Element], from: &[Self::Element], factor: Self::Element) {
        to.iter_mut()
            .zip(from)
            .for_each(|(to, &from)| *to = self.add(*to, self.multiply(from, factor)));
    }

    #[inline(always)]
    fn negate_if(self, negative: bool, a: Self::Element) -> Self::Element {
        if negative { self.subtract(0.into(), a) } else { a }
    }

    /// By Fermat's little theorem; `a` must not be 0.
    fn invert(self, a: Self::Element) -> Self::Element {
        let exponent = self.prime() - 2;
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1.into(), |power, bit| {
            let squared = self.multiply(power, power);
            if exponent >> bit & 1 == 1 { self.multiply(squared, a) } else { squared }
        })
    }
}

/// A prime below 2³¹. Its loops have no branch or division, so they compile to vector code.
#[derive(Clone, Copy)]
pub(in crate::domino) struct Narrow(pub(in crate::domino) u32);

impl Field for Narrow {
    type Element = u32;

    #[inline(always)]
    fn prime(self) -> u64 {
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
        (u64::from(a) * u64::from(b) % self.prime()) as u32
    }

    /// Shoup's method: with ⌊factor · 2³² / p⌋ at hand, a product's quotient is known to within one.
    #[inline(always)]
    fn add_multiple(self, to: &mut [u32], from: &[u32], factor: u32) {
        let scaled = ((u64::from(factor) << 32) / self.prime()) as u32;
        for (to, &from) in to.iter_mut().zip(from) {
            let quotient = (u64::from(from).wrapping_mul(scaled.into()) >> 32) as u32;
            let below_twice = from.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(self.0));
            *to = self.add(*to, self.add(below_twice, 0));
        }
    }
}

/// Any prime below 2⁶⁴.
#[derive(Clone, Copy)]
pub(super) struct Wide(pub(super) u64);

impl Field for Wide {
    type Element = u64;

    fn prime(self) -> u64 {
        self.0
    }

    fn add(self, a: u64, b: u64) -> u64 {
        self.subtract(a, self.0 - b)
    }

    fn subtract(self, a: u64, b: u64) -> u64 {
        if a >= b { a - b } else { a + (self.0 - b) }
    }

    fn multiply(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }
}

/// The largest primes below 2³¹, enough that their product has more than `bits` bits. The first six million each bring over 30.9 bits.
pub(in crate::domino) fn primes_for(bits: u64) -> Vec<Narrow> {
    static FOUND: Mutex<Vec<Narrow>> = Mutex::new(Vec::new());
    let mut found = FOUND.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let (wanted, below) = (prime_count(bits), found.last().map_or(1 << 31, |prime| prime.0));
    let missing = wanted.saturating_sub(found.len());
    found.extend(
        (0..below)
            .rev()
            .filter(|&number| primal_check::miller_rabin(number.into()))
            .take(missing)
            .map(Narrow),
    );
    found[..wanted].to_vec()
}

pub(in crate::domino) fn prime_count(bits: u64) -> usize {
    (bits * 10 / 309 + 1) as usize
}
