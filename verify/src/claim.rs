//! What a check ends in.

use std::fmt;

use crate::grid::{Grid, same_region};

/// Why a proof was not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a proof in any known format.
    Unreadable(String),
    /// The proof is read, but doesn't show what it claims.
    Wrong(String),
    /// The check needs more memory than is to be had. This says nothing about the proof.
    OutOfMemory,
    /// The check is past a limit of the checker's, or found no random numbers. This says nothing about
    /// the proof.
    GaveUp(String),
    /// The condition of [`Claims::stop_when`](crate::Claims::stop_when) came true. This says nothing about the proof.
    Stopped,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unreadable(reason) | Self::Wrong(reason) | Self::GaveUp(reason) => reason,
            Self::OutOfMemory => "checking this proof needs more memory than is to be had",
            Self::Stopped => "the check was stopped",
        })
    }
}

impl std::error::Error for Error {}

/// What a proof has been checked to show. It displays as a sentence.
#[derive(Clone, Debug)]
pub struct Claim {
    pub(crate) sentence: String,
    pub(crate) region: Option<Grid>,
    pub(crate) chance: Option<f64>,
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl Claim {
    /// For a check that draws random numbers, a bound on the chance that it passes a false claim of this
    /// size. It is below 10⁻⁹. `None` if the check is certain.
    pub fn false_pass_chance(&self) -> Option<f64> {
        self.chance
    }

    /// Checks that the claim is about the squares `(row, column)` of a box, from 0 at the top left, for
    /// which `is_cell` is true. Takes time linear in the two boxes.
    ///
    /// # Errors
    /// [`Error::Wrong`] with the first cell that differs, or if the claim is not about a region.
    pub fn check_region(
        &self,
        width: usize,
        height: usize,
        is_cell: impl Fn(usize, usize) -> bool,
    ) -> Result<(), Error> {
        same_region(self.grid()?, width, height, is_cell, None).map_err(Error::Wrong)
    }

    /// The same for triangles, given which way the one in row 0 and column 0 would point.
    ///
    /// # Errors
    /// Also if they point the other way.
    pub fn check_triangles(
        &self,
        width: usize,
        height: usize,
        first_points_up: bool,
        is_cell: impl Fn(usize, usize) -> bool,
    ) -> Result<(), Error> {
        same_region(self.grid()?, width, height, is_cell, Some(first_points_up))
            .map_err(Error::Wrong)
    }

    fn grid(&self) -> Result<&Grid, Error> {
        self.region.as_ref().ok_or_else(|| Error::Wrong("the proof is not about a region".into()))
    }
}

pub(crate) fn unreadable(error: serde_json::Error) -> Error {
    match error.io_error_kind() {
        Some(std::io::ErrorKind::OutOfMemory) => Error::OutOfMemory,
        Some(_) => Error::Unreadable(format!("can't read it: {error}")),
        None => Error::Unreadable(format!("not a proof: {:.200}", error.to_string())),
    }
}

/// Comes before allocations of up to so many bytes, which would abort if they failed.
pub(crate) fn require_memory(bytes: usize) -> Result<(), Error> {
    std::hint::black_box(&mut Vec::<u8>::new()).try_reserve(bytes).map_err(|_| Error::OutOfMemory)
}
