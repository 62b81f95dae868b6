//! Draws tilings at random. A [`series`] draws each component by the quickest [`method`] that suits it.
//!
//! The [`exact`] ones are shuffling for Aztec diamonds and for a [`hexagon`], [`temperley`]'s spanning forests for rectangles and their like,
//! [`coupling`] from the past for other shapes with no holes, [`cutting`] by the inverse Kasteleyn matrix for the rest, and Bareiss's
//! elimination for thin ones. With weights, it is shuffling or nested dissection, in floating point.

mod coupling;
mod cutting;
mod exact;
mod hexagon;
mod method;
pub(crate) mod series;
mod temperley;
#[cfg(test)]
mod tests;
