//! The traits that let one elimination run on any type of number, and their implementation for doubles.

use std::ops::{Add, Mul, Neg, Sub};

use super::scaled::Scaled;

/// Rows of a matrix, `stride` apart.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a, T> {
    pub(super) entries: &'a [T],
    pub(super) stride: usize,
}

impl<'a, T> Block<'a, T> {
    #[inline(always)]
    pub(super) fn from(self, row: usize, column: usize) -> Self {
        Self { entries: &self.entries[row * self.stride + column..], stride: self.stride }
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize, len: usize) -> &'a [T] {
        &self.entries[row * self.stride..][..len]
    }
}

/// The entries of a [`Matrix`](super::matrix::Matrix): a field, or floating point's likeness of one. `Default` gives its zero.
pub(crate) trait Number:
    Copy + Default + Send + Sync + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    const ONE: Self;
    /// Whether [`subtract_tile`](Self::subtract_tile) becomes vector code.
    const HAS_LANES: bool = false;

    fn recip(self) -> Self;

    fn is_zero(&self) -> bool;

    /// Its absolute value. A residue has none, and gives 1.
    fn size(self) -> Scaled {
        Scaled::ONE
    }

    /// The step of elimination's inner loop.
    #[inline(always)]
    fn minus_product(self, a: Self, b: Self) -> Self {
        self - a * b
    }

    /// `tile -= left · right`. `FUSED` says that the processor has a fused multiply and add.
    #[inline(always)]
    fn subtract_tile<const FUSED: bool, const ROWS: usize, const COLUMNS: usize>(
        tile: &mut [[Self; COLUMNS]; ROWS],
        left: [&[Self]; ROWS],
        right: Block<Self>,
    ) {
        for (row, factors) in tile.iter_mut().zip(left) {
            for (step, &factor) in factors.iter().enumerate().filter(|(_, a)| !a.is_zero()) {
                for (entry, &other) in row.iter_mut().zip(right.row(step, COLUMNS)) {
                    *entry = entry.minus_product(factor, other);
                }
            }
        }
    }
}

/// A floating-point number.
pub(crate) trait Real: Number + Add<Output = Self> + 'static {
    /// Exactly, or `None` if that would leave too little room for the exponent to move.
    fn from_scaled(value: Scaled) -> Option<Self>;

    fn to_f64(self) -> f64;
}

impl Number for f64 {
    const ONE: Self = 1.0;
    const HAS_LANES: bool = true;

    fn recip(self) -> Self {
        1.0 / self
    }

    fn is_zero(&self) -> bool {
        *self == 0.0
    }

    fn size(self) -> Scaled {
        Scaled::new(self.abs(), 0)
    }

    #[inline(always)]
    fn subtract_tile<const FUSED: bool, const ROWS: usize, const COLUMNS: usize>(
        tile: &mut [[Self; COLUMNS]; ROWS],
        left: [&[Self]; ROWS],
        right: Block<Self>,
    ) {
        let mut sums = *tile;
        for (step, others) in (0..left[0].len()).map(|step| (step, right.row(step, COLUMNS))) {
            for row in 0..ROWS {
                let factor = -left[row][step];
                for column in 0..COLUMNS {
                    let (sum, other) = (sums[row][column], others[column]);
                    sums[row][column] =
                        if FUSED { factor.mul_add(other, sum) } else { factor * other + sum };
                }
            }
        }
        *tile = sums;
    }
}

impl Real for f64 {
    fn from_scaled(value: Scaled) -> Option<Self> {
        (value.exponent().abs() < 400).then(|| value.to_f64())
    }

    fn to_f64(self) -> f64 {
        self
    }
}
