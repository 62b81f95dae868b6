//! Elimination by nested dissection, for probabilities and for draws in floating point.
//!
//! A domino's probability is its entry of Kasteleyn's matrix K times the matching entry of K⁻¹
//! (Kenyon's formula). The part is halved again and again ([`tree`]). Going up, each piece eliminates
//! the cells that lie wholly inside it ([`factors`]). Going down, each learns K⁻¹ on its own border
//! ([`chances`]), or chooses which cells of the cut go to which half ([`draw`]). For a part n cells across,
//! that takes n³ steps and n² log n numbers.
//!
//! The pivots are the dominoes of one tiling. Every leading minor then counts the tilings of some of those
//! dominoes, so no pivot is 0, and no rows need be exchanged. Rounding errors stay small if that tiling is
//! typical, and grow exponentially with the distance of its heights from the typical ones. So [`scaling`]
//! guesses the probabilities, [`rounding`] turns the guess into a tiling, and [`ladder`] measures the error
//! that is left, and takes longer numbers until it is small.
//!
//! The same pieces serve exact work: [`exact`] probabilities, [`thin`] parts, and a [`bound`] on the count.

pub(super) mod bound;
mod chances;
mod cholesky;
mod cuts;
mod draw;
pub(super) mod exact;
mod factors;
pub(super) mod ladder;
mod rounding;
mod rungs;
mod scaling;
pub(super) mod thin;
pub(super) mod tree;
