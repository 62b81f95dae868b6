//! Tilings of any region by any polyominoes. The regions are those of `domino`, and the pieces those of `tetris`.
//!
//! The rooms, of which each uses only earlier ones: `puzzle` (pieces, boards and tilings), `colouring`, `tiling` (one tiling, or
//! why there is none) and `counting`. [`Puzzle`] is the public face.

mod colouring;
mod counting;
#[cfg(test)]
mod naive;
mod proof;
mod puzzle;
mod questions;
#[cfg(test)]
mod tests;
mod tiling;

pub use colouring::{Argument, Colouring, Covers, Shading};
pub use puzzle::{Cause, GaveUp, Known, Pieces, PiecesError, Polyomino, Supply, Tiling};
pub use questions::{BadRegion, Puzzle};
pub use tiling::Answer;
