//! Cells and dominoes on a [`lattice`]. A lozenge is a domino here.
//!
//! A [`region`] is a set of cells, and a [`packing`] is dominoes on one, held in a [`board`] of a byte for each square.
//! [`domino`] is a single one at its place, and [`heights`] is Thurston's height function of a tiling.
//! Two kinds of [`shape`] have formulas.

pub(crate) mod board;
mod domino;
mod heights;
mod lattice;
mod packing;
mod region;
mod shape;

pub(crate) use board::{Board, is_open, opposite};
pub(crate) use domino::{Domino, Tiling, beside};
pub use heights::{Heights, HeightsError};
pub use lattice::{Lattice, Way};
pub use packing::{Cover, Packing, verified_packing};
pub(crate) use region::MOST_COUNTED;
pub use region::{Region, RegionError};
pub(crate) use shape::{Hexagon, Shape};
