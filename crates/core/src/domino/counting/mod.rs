//! Counts tilings exactly. A part's count is its Kasteleyn determinant, and [`method`] picks the way to it:
//!
//! - [`formulas`] for rectangles and diamonds;
//! - a [`sweep`] modulo each of enough primes, joined by the Chinese remainder theorem ([`residues`]);
//! - [`lifting`], which needs few sweeps, for large parts with no weights;
//! - [`thin`](super::dissection::thin) elimination in whole numbers.

mod formulas;
mod front;
pub(super) mod integers;
mod lifting;
mod method;
pub(super) mod plan;
mod replay;
pub(super) mod residues;
pub(super) mod ring;
pub(super) mod sweep;
#[cfg(test)]
mod tests;
mod total;
