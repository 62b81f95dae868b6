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
    const WORDS: usize = size_of::<Self>() / 8;
    /// Whether it takes more than two registers, so that inlining gains little.
    const IS_WIDE: bool = Self::WORDS > 2;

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
    ($type:ty, $zero:expr, $inline:ident, $word:expr) => {
        #[allow(clippy::unnecessary_cast, clippy::useless_conversion, reason = "the types differ")]
        impl Bits for $type {
            const ZERO: Self = $zero;

            #[inline(always)]
            fn from_word(word: u64) -> Self {
                Self::from(word)
            }
            #[inline(always)]
            fn word(self, index: usize) -> u64 {
                $word(self, index)
            }
            #[inline($inline)]
            fn up(self, by: u32) -> Self {
                self.wrapping_shl(by as _)
            }
            #[inline($inline)]
            fn down(self, by: u32) -> Self {
                self.wrapping_shr(by as _)
            }
            #[inline($inline)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline($inline)]
            fn count(self) -> u32 {
                self.count_ones() as u32
            }
            #[inline($inline)]
            fn lowest(self) -> u32 {
                self.trailing_zeros() as u32
            }
            #[inline($inline)]
            fn len(self) -> u32 {
                64 * Self::WORDS as u32 - self.leading_zeros() as u32
            }
        }
    };
}

impl_bits!(u64, 0, always, |bits: u64, _| bits);
impl_bits!(u128, 0, always, |bits: u128, index: usize| (bits >> (64 * index)) as u64);
// Inlining these everywhere would multiply the time to compile.
impl_bits!(Widest, Widest::ZERO, never, |bits: Widest, index: usize| bits.as_limbs()[index]);
