//! Elimination by nested dissection, for probabilities and for draws in floating point.
//!
//! A domino's probability is its entry of Kasteleyn's matrix K times the matching entry of K⁻¹
//! (Kenyon's formula). The component is halved again and again along short [`separators`], into a [`tree`]. Going up, each piece eliminates
//! the cells that lie wholly inside it ([`factors`]). Going down, each learns K⁻¹ on its own border
//! ([`probabilities`]), or chooses which cells of the cut go to which half ([`sampling`]). For a component n cells across,
//! that takes n³ steps and n² log n numbers.
//!
//! The pivots are the dominoes of one tiling. Every leading minor then counts the tilings of some of those
//! dominoes, so no pivot is 0, and no rows need be exchanged. Rounding errors stay small if that tiling is
//! typical, and grow exponentially with the distance of its heights from the typical ones. So [`scaling`]
//! guesses the probabilities, [`rounding`] turns the guess into a tiling, and [`precision`] measures the error
//! that is left, and goes up the [`levels`] of longer numbers until it is small.
//!
//! The same pieces serve exact work: [`exact`] probabilities, [`bareiss`] for thin components, and a [`bound`] on the count.
//! The bound and the scaling both use [`cholesky`].

pub(crate) mod bareiss;
mod bound;
mod cholesky;
pub(crate) mod exact;
mod factors;
mod levels;
pub(crate) mod precision;
mod probabilities;
mod rounding;
mod sampling;
mod scaling;
mod separators;
pub(crate) mod tree;

pub(crate) use bareiss::BareissSampler;
pub(crate) use bound::{Bounds, bounds};
pub(crate) use levels::Problem;
pub(crate) use precision::Factorisation;
