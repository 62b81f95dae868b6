//! The limits of work on polyominoes, and what is known when one is reached.

use std::cell::Cell;

use crate::control::{Control, Stopped};

/// Why work ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The caller stopped it.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// It needs more than the bytes that it was given.
    #[error("the memory limit was reached")]
    Memory,
    /// No machine could hold its fronts.
    #[error("the region is too wide for its tilings to be counted")]
    TooWide,
}

/// How far work had come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Known {
    /// It had only begun.
    #[error("nothing is known yet")]
    Nothing,
    /// A sweep had passed so many cells, and had so many fronts.
    #[error("the sweep had passed {0} of the cells, with {1} fronts")]
    Swept(usize, u64),
    /// A sweep had found its fronts, and must hold so many counts at once.
    #[error("the sweep must hold {0} counts at once, in two copies")]
    Counts(u64),
    /// There are at least so many tilings.
    #[error("{0} tilings had been counted")]
    AtLeast(u128),
    /// No tiling has been found.
    #[error("no tiling was found")]
    NoTilingFound,
    /// Nor does a colouring with a short period forbid one.
    #[error("no tiling was found, and no colouring with a short period forbids one")]
    NoPeriodicColouring,
    /// Nor was any colouring found.
    #[error("no tiling was found, and no colouring that forbids one")]
    NoColouring,
}

/// Work that has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}; {known}")]
#[non_exhaustive]
pub struct GaveUp {
    /// Why it ended.
    pub cause: Cause,
    /// How far it had come.
    pub known: Known,
}

pub(crate) type Limited<T> = Result<T, Cause>;

/// One job's limits, and what it has learned so far.
pub(crate) struct Work<'a> {
    pub(crate) control: &'a Control,
    pub(crate) max_bytes: usize,
    pub(crate) known: Cell<Known>,
}

impl<'a> Work<'a> {
    pub(crate) fn run<T>(
        max_bytes: usize,
        control: &'a Control,
        job: impl FnOnce(&Self) -> Limited<T>,
    ) -> Result<T, GaveUp> {
        let work = Self { control, max_bytes, known: Cell::new(Known::Nothing) };
        job(&work).map_err(|cause| GaveUp { cause, known: work.known.get() })
    }

    /// Fails if the job has been stopped, or may not hold so many bytes in all.
    pub(crate) fn check(&self, bytes: usize) -> Limited<()> {
        self.control.check()?;
        if bytes > self.max_bytes { Err(Cause::Memory) } else { Ok(()) }
    }
}
