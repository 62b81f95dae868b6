//! A number as the sum of two doubles, after Dekker: about 104 bits, at a tenth of a double's speed.

use std::ops::{Add, Mul, Neg, Sub};

use super::number::{Block, Number, Real};
use super::scaled::Scaled;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DoubleDouble {
    pub(super) high: f64,
    pub(super) low: f64,
}

/// The rounded sum, and what it misses.
#[inline(always)]
fn exact_sum(a: f64, b: f64) -> DoubleDouble {
    let high = a + b;
    let from_b = high - a;
    DoubleDouble { high, low: (a - (high - from_b)) + (b - from_b) }
}

/// The rounded product of the high parts, and nearly all that it misses.
#[inline(always)]
fn product<const FUSED: bool>(a: DoubleDouble, b: DoubleDouble) -> DoubleDouble {
    let high = a.high * b.high;
    if FUSED {
        let missed = a.high.mul_add(b.high, -high);
        return DoubleDouble { high, low: a.low.mul_add(b.high, a.high.mul_add(b.low, missed)) };
    }
    let halves = |value: f64| {
        let spread = value * f64::from((1 << 27) + 1);
        let upper = spread - (spread - value);
        (upper, value - upper)
    };
    let ((a1, a0), (b1, b0)) = (halves(a.high), halves(b.high));
    let missed = a1 * b1 - high + a1 * b0 + a0 * b1 + a0 * b0;
    DoubleDouble { high, low: missed + (a.high * b.low + a.low * b.high) }
}

impl Add for DoubleDouble {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let sum = exact_sum(self.high, other.high);
        exact_sum(sum.high, sum.low + (self.low + other.low))
    }
}

impl Sub for DoubleDouble {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for DoubleDouble {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let Self { high, low } = product::<false>(self, other);
        exact_sum(high, low)
    }
}

impl Neg for DoubleDouble {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Number for DoubleDouble {
    const ONE: Self = Self { high: 1.0, low: 0.0 };
    const HAS_LANES: bool = true;

    fn recip(self) -> Self {
        let guess = Self { high: 1.0 / self.high, low: 0.0 };
        guess + guess * (Self::ONE - self * guess)
    }

    fn is_zero(&self) -> bool {
        self.high == 0.0
    }

    fn size(self) -> Scaled {
        self.high.size()
    }

    /// The low parts gather every error, and are carried only at the end.
    #[inline(always)]
    fn subtract_tile<const FUSED: bool, const ROWS: usize, const COLUMNS: usize>(
        tile: &mut [[Self; COLUMNS]; ROWS],
        left: [&[Self]; ROWS],
        right: Block<Self>,
    ) {
        for (row, factors) in tile.iter_mut().zip(left) {
            let (mut highs, mut lows) = ([0.0; COLUMNS], [0.0; COLUMNS]);
            for column in 0..COLUMNS {
                (highs[column], lows[column]) = (row[column].high, row[column].low);
            }
            for (step, &factor) in factors.iter().enumerate() {
                let others = right.row(step, COLUMNS);
                for column in 0..COLUMNS {
                    let term = product::<FUSED>(-factor, others[column]);
                    let sum = exact_sum(highs[column], term.high);
                    highs[column] = sum.high;
                    lows[column] += sum.low + term.low;
                }
            }
            for column in 0..COLUMNS {
                row[column] = exact_sum(highs[column], lows[column]);
            }
        }
    }
}

impl Real for DoubleDouble {
    fn from_scaled(value: Scaled) -> Option<Self> {
        f64::from_scaled(value).map(|high| Self { high, low: 0.0 })
    }

    fn to_f64(self) -> f64 {
        self.high
    }
}
