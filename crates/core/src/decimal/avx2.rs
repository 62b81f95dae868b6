//! The quadratic kernel for AVX2: eight numbers at a time, kept in base 10⁸ so that no 64-bit
//! division is needed.

#![allow(unsafe_code, reason = "vector code")]

use std::arch::x86_64::*;

use super::quadratic::{Kernel, LIMB, Quadratic, TWO_LIMBS, space_and_prefix};

/// The kernel, if this processor can run it.
pub(super) fn kernel() -> Option<Kernel> {
    is_x86_feature_detected!("avx2").then_some(|run, len, digits, out| {
        // SAFETY: this function is handed out only where AVX2 was detected.
        unsafe {
            match digits {
                ..=8 => write::<false, false>(run, len, digits, out),
                9..=15 => write::<true, false>(run, len, digits, out),
                _ => write::<true, true>(run, len, digits, out),
            }
        }
    })
}

/// Eight numbers modulo 10¹⁶.
#[derive(Clone, Copy)]
struct Limbs {
    high: __m256i,
    low: __m256i,
}

impl Limbs {
    /// The first eight terms of a quadratic run.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn new(first: i64, step: i64, bend: i64) -> Self {
        let term = |lane: i64| first + lane * step + lane * (lane - 1) / 2 * bend;
        let lanes =
            [0, 1, 2, 3, 4, 5, 6, 7].map(|lane| term(lane).rem_euclid(TWO_LIMBS as i64) as u64);
        let vector = |[a, b, c, d, e, f, g, h]: [i32; 8]| _mm256_setr_epi32(a, b, c, d, e, f, g, h);
        Self {
            high: vector(lanes.map(|value| (value / LIMB) as i32)),
            low: vector(lanes.map(|value| (value % LIMB) as i32)),
        }
    }

    #[target_feature(enable = "avx2")]
    fn add(self, other: Self) -> Self {
        let base = _mm256_set1_epi32(LIMB as i32);
        let reduce = |sum| _mm256_min_epu32(sum, _mm256_sub_epi32(sum, base));
        let low = _mm256_add_epi32(self.low, other.low);
        let minus_carry = _mm256_cmpgt_epi32(low, _mm256_set1_epi32(LIMB as i32 - 1));
        let high = _mm256_sub_epi32(_mm256_add_epi32(self.high, other.high), minus_carry);
        Self { high: reduce(high), low: reduce(low) }
    }
}

/// Eight limbs as ASCII, eight bytes each: lanes 0, 1, 4, 5, then lanes 2, 3, 6, 7.
#[target_feature(enable = "avx2")]
fn ascii(limbs: __m256i) -> [__m256i; 2] {
    // x / 10⁴ is (x · ⌈2⁴⁰ / 10⁴⌉) >> 40 for every x below 10⁸.
    let reciprocal = _mm256_set1_epi64x(109_951_163);
    let even = _mm256_srli_epi64::<40>(_mm256_mul_epu32(limbs, reciprocal));
    let odd = _mm256_srli_epi64::<8>(_mm256_mul_epu32(_mm256_srli_epi64::<32>(limbs), reciprocal));
    let upper = _mm256_blend_epi32::<0b1010_1010>(even, odd);
    let lower = _mm256_sub_epi16(limbs, _mm256_mullo_epi16(upper, _mm256_set1_epi16(10_000)));
    let fours = _mm256_or_si256(upper, _mm256_slli_epi32::<16>(lower));

    let upper = _mm256_srli_epi16::<3>(_mm256_mulhi_epu16(fours, _mm256_set1_epi16(5243)));
    let lower = _mm256_sub_epi16(fours, _mm256_mullo_epi16(upper, _mm256_set1_epi16(100)));
    let digits = |twos| {
        // tens + 256 · (twos − 10 · tens)
        let tens = _mm256_mulhi_epu16(twos, _mm256_set1_epi16(6554));
        let both = _mm256_sub_epi16(
            _mm256_slli_epi16::<8>(twos),
            _mm256_mullo_epi16(tens, _mm256_set1_epi16(2559)),
        );
        _mm256_or_si256(both, _mm256_set1_epi8(b'0' as i8))
    };
    [digits(_mm256_unpacklo_epi16(upper, lower)), digits(_mm256_unpackhi_epi16(upper, lower))]
}

/// `HIGH`: the numbers have digits in their high limb. `FULL`: they fill it, so the space and the
/// next number's prefix need a store of their own.
#[target_feature(enable = "avx2")]
fn write<const HIGH: bool, const FULL: bool>(
    run: Quadratic,
    len: usize,
    digits: usize,
    out: &mut [u8],
) {
    let Quadratic { first, step, bend } = run;
    let mut values = Limbs::new((first % TWO_LIMBS) as i64, step, bend);
    let mut steps = Limbs::new(8 * step + 28 * bend, 8 * bend, 0);
    let bends = Limbs::new(64 * bend, 0, 0);

    // Shifts the leading zeros out and zero bytes in; `| spaces` makes those spaces and spares digits.
    let places = _mm256_broadcastsi128_si256(_mm_setr_epi8(
        0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
    ));
    let align = _mm256_add_epi8(places, _mm256_set1_epi8(0x70 + (16 - digits.min(16) as i8)));
    let spaces = _mm256_set1_epi8(b' ' as i8);

    let between = space_and_prefix(first);
    out[..7].copy_from_slice(&between[1..]);
    let stride = digits + 1;
    let mut at = digits.saturating_sub(16);
    for _ in 0..len.div_ceil(8) {
        let low = ascii(values.low);
        let high = if HIGH { ascii(values.high) } else { low };
        // Each holds number i in its lower half and number i + 4 in its upper half.
        let mut pairs = [
            _mm256_unpacklo_epi64(high[0], low[0]),
            _mm256_unpackhi_epi64(high[0], low[0]),
            _mm256_unpacklo_epi64(high[1], low[1]),
            _mm256_unpackhi_epi64(high[1], low[1]),
        ];
        if !FULL {
            for pair in &mut pairs {
                *pair = _mm256_or_si256(_mm256_shuffle_epi8(*pair, align), spaces);
            }
        }
        let group = out[at..at + 7 * stride + 24].as_mut_ptr();
        for index in 0..8 {
            let pair = pairs[index % 4];
            let text = if index < 4 {
                _mm256_castsi256_si128(pair)
            } else {
                _mm256_extracti128_si256::<1>(pair)
            };
            // SAFETY: both stores end within 7 · stride + 24 bytes of `group`, the length of its slice.
            unsafe {
                let number = group.add(index * stride);
                _mm_storeu_si128(number.cast(), text);
                if FULL {
                    number.add(16).cast::<[u8; 8]>().write(between);
                }
            }
        }
        at += 8 * stride;
        values = values.add(steps);
        steps = steps.add(bends);
    }
}
