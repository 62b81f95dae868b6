//! Unsigned integers of three sizes, so that a small game pays only for the bits that it has.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Holds the largest well, with its bag and preview.
pub(crate) type Widest = ruint::Uint<384, 6>;

pub(crate) trait Bits:
    Copy
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const ZERO: Self;
    const WORDS: usize;

    fn from_word(word: u64) -> Self;
    fn word(self, index: usize) -> u64;
    /// A shift by the whole width or more is allowed only where the result is not used.
    fn up(self, by: u32) -> Self;
    fn down(self, by: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn count(self) -> u32;
    fn lowest(self) -> u32;
    /// One more than the highest bit's place.
    fn len(self) -> u32;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::ZERO
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.plus(!Self::ZERO)
    }

    #[inline(always)]
    fn mixed(self) -> u64 {
        (0..Self::WORDS).fold(0, |hash, index| {
            let product =
                u128::from(hash ^ self.word(index) ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
            (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
        })
    }
}

macro_rules! impl_bits {
    (#[$inline:meta] $type:ty, $zero:expr, $words:expr, $word:expr) => {
        #[allow(
            clippy::unnecessary_cast,
            clippy::useless_conversion,
            reason = "the types differ in their signatures"
        )]
        impl Bits for $type {
            const ZERO: Self = $zero;
            const WORDS: usize = $words;

            #[$inline]
            fn from_word(word: u64) -> Self {
                Self::from(word)
            }
            #[$inline]
            fn word(self, index: usize) -> u64 {
                $word(self, index)
            }
            #[$inline]
            fn up(self, by: u32) -> Self {
                self.wrapping_shl(by as _)
            }
            #[$inline]
            fn down(self, by: u32) -> Self {
                self.wrapping_shr(by as _)
            }
            #[$inline]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[$inline]
            fn count(self) -> u32 {
                self.count_ones() as u32
            }
            #[$inline]
            fn lowest(self) -> u32 {
                self.trailing_zeros() as u32
            }
            #[$inline]
            fn len(self) -> u32 {
                64 * $words - self.leading_zeros() as u32
            }
        }
    };
}

impl_bits!(
    #[inline(always)]
    u64,
    0,
    1,
    |bits: u64, _| bits
);
impl_bits!(
    #[inline(always)]
    u128,
    0,
    2,
    |bits: u128, index: usize| (bits >> (64 * index)) as u64
);
// Inlining these everywhere would multiply the time to compile.
impl_bits!(
    #[inline(never)]
    Widest,
    Widest::ZERO,
    6,
    |bits: Widest, index: usize| bits.as_limbs()[index]
);
