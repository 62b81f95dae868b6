//! Cells and dominoes on the square grid.
//!
//! A [`region`] is a set of cells, and a [`packing`] is dominoes on one, held in a [`board`] of a byte for each square.
//! [`domino`] is a single one at its place, and [`heights`] is Thurston's height function of a tiling.

pub(crate) mod board;
mod domino;
mod heights;
mod packing;
mod region;

pub(crate) use board::{Board, is_open, opposite};
pub(crate) use domino::{Domino, Tiling, beside};
pub use heights::{Heights, HeightsError};
pub use packing::{Cover, Packing, verified_packing};
pub(crate) use region::MOST_COUNTED;
pub use region::{Region, RegionError};
