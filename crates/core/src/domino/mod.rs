//! Dominoes on any region of a grid: a largest packing with the proof that none is larger, and
//! through [`Tilings`], the number of tilings and uniform draws from them.
//!
//! ```
//! # use gridproof_core as gridproof;
//! use gridproof::domino::Region;
//!
//! // A chessboard less two opposite corners.
//! let mut board = Region::rectangle(8, 8)?;
//! board.cut(0, 0)?;
//! board.cut(7, 7)?;
//!
//! let packing = board.tile();
//! assert_eq!((packing.dominoes(), packing.uncovered()), (30, 2));
//! // The reason: 32 cells that have only 30 neighbours between them.
//! assert_eq!(packing.obstruction().count(), 32);
//!
//! let mut proof = Vec::new();
//! packing.write_proof(&mut proof)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library counts rows and columns from 0 at the top left.

mod aztec;
mod cost;
mod counting;
mod cut_board;
mod dissection;
mod graph;
mod grid;
mod matching;
#[cfg(test)]
mod naive;
mod numbers;
mod probabilities;
mod sampling;
#[cfg(test)]
mod tests;
mod tilings;
mod weighted_tilings;
mod weights;

pub use cost::{Estimate, Unanswered, Work};
pub use cut_board::{CutBoard, CutBoardError, CutBoardTiling};
pub use grid::{Cover, Heights, HeightsError, Packing, Region, RegionError};
pub use numbers::{Count, Fraction};
pub use probabilities::Probabilities;
pub use tilings::Tilings;
pub use weighted_tilings::WeightedTilings;
pub use weights::{Weight, WeightError, Weights};
