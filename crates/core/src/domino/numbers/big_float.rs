//! Floating-point numbers of several words, with an exponent that never runs out. Results are cut
//! off, not rounded, and are right to all but the last few bits.

use std::array::from_fn;
use std::ops::{Add, Mul, Neg, Sub};

use super::number::{Number, Real};
use super::scaled::{Scaled, power_of_two};

/// `±words / 2^(64·WORDS) · 2^exponent`. The lowest word is first, and the top bit is set unless all are 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BigFloat<const WORDS: usize> {
    pub(super) words: [u64; WORDS],
    pub(super) exponent: i64,
    pub(super) is_negative: bool,
}

/// The upper word of a pair of words that is shifted left by less than 64 bits.
#[inline(always)]
fn shifted_left(upper: u64, lower: u64, bits: u32) -> u64 {
    ((u128::from(upper) << 64 | u128::from(lower)) << (bits % 64) >> 64) as u64
}

/// The lower word of a pair of words that is shifted right by less than 64 bits.
#[inline(always)]
fn shifted_right(upper: u64, lower: u64, bits: u32) -> u64 {
    ((u128::from(upper) << 64 | u128::from(lower)) >> (bits % 64)) as u64
}

impl<const WORDS: usize> BigFloat<WORDS> {
    const fn from_word(word: u64, exponent: i64, is_negative: bool) -> Self {
        let mut words = [0; WORDS];
        words[WORDS - 1] = word;
        Self { words, exponent, is_negative }
    }

    /// Signs are as good as random, so nothing here branches on them.
    #[inline(always)]
    fn sum(self, other: Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other } else { self };
        }
        // One bit to spare holds the sum's carry.
        let exponent = self.exponent.max(other.exponent) + 1;
        let differ = self.is_negative != other.is_negative;
        let (words, carry) = add_words(self.aligned(exponent), other.aligned(exponent), differ);
        let has_borrowed = differ & !carry;
        let words = add_words([0; WORDS], words, has_borrowed).0;
        Self { words, exponent, is_negative: self.is_negative != has_borrowed }.normalised()
    }

    /// Leaves out the words' products that lie wholly below the result.
    #[inline(always)]
    fn product(self, other: Self) -> Self {
        let mut words = [0; WORDS];
        for (at, &word) in self.words.iter().enumerate() {
            let mut carry = word.carrying_mul(other.words[WORDS - 1 - at], 0).1;
            for (place, sum) in words[..at].iter_mut().enumerate() {
                (*sum, carry) = word.carrying_mul_add(other.words[WORDS - at + place], carry, *sum);
            }
            words[at] = carry;
        }
        let is_negative = self.is_negative != other.is_negative;
        // An elimination that has lost all precision can square its numbers again and again, past any exponent.
        let exponent = self.exponent.saturating_add(other.exponent).clamp(-1 << 60, 1 << 60);
        Self { words, exponent, is_negative }.normalised()
    }

    /// Shifts the words left until the top bit is set.
    #[inline(always)]
    fn normalised(mut self) -> Self {
        while self.words[WORDS - 1] == 0 {
            if self.words == [0; WORDS] {
                return self;
            }
            self.words = from_fn(|at| if at > 0 { self.words[at - 1] } else { 0 });
            self.exponent -= 64;
        }
        let bits = self.words[WORDS - 1].leading_zeros();
        for at in (1..WORDS).rev() {
            self.words[at] = shifted_left(self.words[at], self.words[at - 1], bits);
        }
        self.words[0] <<= bits;
        self.exponent -= i64::from(bits);
        self
    }

    /// The words, as they stand under a larger exponent.
    #[inline(always)]
    fn aligned(mut self, exponent: i64) -> [u64; WORDS] {
        let bits = (exponent - self.exponent).min(64 * WORDS as i64) as u32;
        for _ in 0..bits / 64 {
            self.words = from_fn(|at| if at + 1 < WORDS { self.words[at + 1] } else { 0 });
        }
        for at in 1..WORDS {
            self.words[at - 1] = shifted_right(self.words[at], self.words[at - 1], bits);
        }
        self.words[WORDS - 1] >>= bits % 64;
        self.words
    }
}

/// The sum or the difference, and the carry out.
#[inline(always)]
fn add_words<const WORDS: usize>(
    mut words: [u64; WORDS],
    others: [u64; WORDS],
    is_subtracted: bool,
) -> ([u64; WORDS], bool) {
    let (mask, mut carry) = (u64::from(is_subtracted).wrapping_neg(), is_subtracted);
    for at in 0..WORDS {
        (words[at], carry) = words[at].carrying_add(others[at] ^ mask, carry);
    }
    (words, carry)
}

impl<const WORDS: usize> Default for BigFloat<WORDS> {
    fn default() -> Self {
        Self::from_word(0, 0, false)
    }
}

impl<const WORDS: usize> Add for BigFloat<WORDS> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.sum(other)
    }
}

impl<const WORDS: usize> Mul for BigFloat<WORDS> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.product(other)
    }
}

impl<const WORDS: usize> Sub for BigFloat<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<const WORDS: usize> Neg for BigFloat<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { is_negative: !self.is_negative, ..self }
    }
}

impl<const WORDS: usize> Number for BigFloat<WORDS> {
    const ONE: Self = Self::from_word(1 << 63, 1, false);

    /// Only here is the arithmetic inlined. It is long, and the operators are seldom used.
    #[inline(always)]
    fn minus_product(self, a: Self, b: Self) -> Self {
        self.sum(-a.product(b))
    }

    /// Newton's method, which doubles the right bits at each step. It gives 0 for 0.
    fn recip(self) -> Self {
        let Some(word) = (u128::MAX >> 1).checked_div(self.words[WORDS - 1].into()) else {
            return self;
        };
        let guess = Self::from_word(word as u64, 1 - self.exponent, self.is_negative).normalised();
        (0..=WORDS.ilog2()).fold(guess, |guess, _| guess + guess * (Self::ONE - self * guess))
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.words[WORDS - 1] == 0
    }

    /// An exponent past the bound shows lost precision, and would overflow in a product.
    fn size(self) -> Scaled {
        Scaled::new(self.words[WORDS - 1] as f64, self.exponent.clamp(-1 << 34, 1 << 34) - 64)
    }
}

impl Scaled {
    /// In long numbers, since each squaring doubles the error.
    pub(crate) fn power(self, exponent: i64) -> Self {
        let base = BigFloat::<3>::from_word((self.mantissa() * power_of_two(63)) as u64, 1, false);
        let (base, times) =
            (if exponent < 0 { base.recip() } else { base }, exponent.unsigned_abs());
        let bits = (0..u64::BITS - times.leading_zeros()).rev();
        let power = bits.fold(BigFloat::ONE, |power, bit| {
            if times >> bit & 1 == 1 { power * power * base } else { power * power }
        });
        Self::new(power.words[2] as f64, power.exponent - 64 + self.exponent() * exponent)
    }
}

impl<const WORDS: usize> Real for BigFloat<WORDS> {
    fn from_scaled(value: Scaled) -> Option<Self> {
        let word = (value.mantissa() * power_of_two(63)) as u64;
        Some(Self::from_word(word, value.exponent() + 1, false))
    }

    fn to_f64(self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        let size = self.words[WORDS - 1] as f64 * power_of_two(self.exponent - 64);
        if self.is_negative { -size } else { size }
    }
}
