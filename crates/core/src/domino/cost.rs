//! What a job on a region's tilings takes, and why it may go unanswered.

use std::num::NonZeroU64;
use std::ops::{Add, Mul};
use std::time::Duration;

use super::grid::RegionError;
use crate::control::Stopped;

/// A job whose cost [`Tilings::estimate`](super::Tilings::estimate) can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Work {
    /// The count, or the sum of the weights.
    Count,
    /// The same, modulo any number.
    Residue(NonZeroU64),
    /// So many samples, which share their set-up.
    Samples(u64),
    /// The probabilities, in floating point.
    Probabilities,
    /// The probabilities, as fractions.
    ExactProbabilities,
    /// The logarithm of the count.
    Logarithm,
}

/// The rough cost of some [`Work`]. It can be off by a few times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Estimate {
    /// On one core of a current processor.
    pub time: Duration,
    /// At the peak.
    pub bytes: u64,
}

impl Estimate {
    pub(crate) const UNLIMITED: Self = Self { time: Duration::MAX, bytes: u64::MAX };
}

/// Why work in floating point has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unanswered {
    /// The caller stopped it.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The error was too large with the longest numbers that the budget allowed.
    #[error("numbers of {bits} bits leave errors above 10⁻⁹")]
    #[non_exhaustive]
    Imprecise {
        /// The length of those numbers.
        bits: u32,
        /// What longer ones would take, if there are any.
        next: Option<Estimate>,
    },
}

/// Why [`Region::tile_within`](super::Region::tile_within) or [`tilings_within`](super::Region::tilings_within) has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfinished {
    /// The caller stopped it.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The caller refused so many more bytes.
    #[error("this needs about {} MiB of memory, which is not to be had", .0 >> 20)]
    Memory(u64),
    /// The region is too large.
    #[error(transparent)]
    Region(#[from] RegionError),
}

/// Why tilings can't be weighted by their volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoVolume {
    /// The caller stopped it.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// q is 0.
    #[error("expected a q above 0")]
    Zero,
    /// Some tilings differ round a hole, so no flips lead from one to the other.
    #[error("there is a hole near row {row}, column {column}, counting from 0")]
    #[non_exhaustive]
    Hole {
        /// The row of a cell beside it, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
    },
}

/// Says whether the work may take so many more bytes.
pub(crate) type MayTake<'a> = &'a dyn Fn(u64) -> bool;

pub(crate) fn require(bytes: u64, may_take: MayTake) -> Result<(), Unfinished> {
    if may_take(bytes) { Ok(()) } else { Err(Unfinished::Memory(bytes)) }
}

/// An [`Estimate`] in the making.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// On one thread.
    pub(crate) nanoseconds: f64,
    pub(crate) bytes: f64,
}

impl Cost {
    pub(crate) fn new(nanoseconds: f64, bytes: f64) -> Self {
        Self { nanoseconds, bytes }
    }

    /// This work and then another: the times add, and the memory is used again. With `+`, both hold their memory.
    pub(crate) fn then(self, other: Self) -> Self {
        Self::new(self.nanoseconds + other.nanoseconds, self.bytes.max(other.bytes))
    }

    /// Done so many times, by threads that each need the memory.
    pub(crate) fn repeated(self, times: u64, threads: usize) -> Self {
        Self::new(self.nanoseconds * times as f64, self.bytes * times.min(threads as u64) as f64)
    }

    pub(crate) fn estimate(self) -> Estimate {
        let time = Duration::try_from_secs_f64(self.nanoseconds / 1e9).unwrap_or(Duration::MAX);
        Estimate { time, bytes: self.bytes as u64 }
    }

    /// Whether so much work repays starting threads.
    pub(crate) fn is_worth_threads(self) -> bool {
        self.nanoseconds > 500_000.0
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.nanoseconds + other.nanoseconds, self.bytes + other.bytes)
    }
}

impl Mul<f64> for Cost {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        Self::new(self.nanoseconds * times, self.bytes * times)
    }
}
