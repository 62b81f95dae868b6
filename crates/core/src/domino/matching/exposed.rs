//! How far a search for more dominoes has come.

use crate::control::Stoppable;

/// Takes a bound on the dominoes still to be gained, and fails if the work must stop.
pub(super) type Report<'a> = &'a dyn Fn(usize) -> Stoppable<()>;

pub(super) fn possible_gain(bare: &[Vec<u32>; 2]) -> usize {
    bare[0].len().min(bare[1].len())
}
