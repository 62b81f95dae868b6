//! Counts, and the tiling that has a given rank among them all.
//!
//! Both methods cover the first free cell in every way. The [`sweep`] merges the ways that leave the same front. It keeps sets of
//! fronts as a decision [`diagram`], and moves their counts by [`transfer`]s. When the pieces are all different few ways merge,
//! and plain [`backtracking`] on a [`bitboard`] is quicker. [`method`] chooses, and
//! falls back on the [`listing`].

mod backtracking;
mod bitboard;
mod diagram;
mod fronts;
mod listing;
mod method;
mod steps;
mod stocks;
mod sweep;
mod transfer;

pub(super) use listing::list;
pub(super) use method::{Method, classes};
