//! What is asked and what is answered.
//!
//! [`pieces`] are polyominoes with their supplies. A [`board`] is a region laid out for them, and a [`stock`] tracks the supplies
//! during a search. The answer is a [`tiling`], or why the work [`gave_up`].

mod board;
mod gave_up;
mod pieces;
mod stock;
mod symmetry;
mod tiling;

pub(super) use board::{Board, Kind, Placement};
pub use gave_up::{Cause, GaveUp, Known};
pub(super) use gave_up::{Limited, Work};
pub use pieces::{Pieces, PiecesError, Polyomino, Supply};
pub(super) use stock::Stock;
pub(super) use symmetry::Symmetry;
pub use tiling::Tiling;
