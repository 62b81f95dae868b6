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

mod board;
#[cfg(test)]
mod checked;
mod cost;
mod count;
mod counting;
mod cut_board;
mod diamond;
mod dice;
mod dissection;
mod ensemble;
mod graph;
mod heights;
mod matching;
#[cfg(test)]
mod naive;
mod numbers;
mod packing;
mod part;
mod placed;
mod probabilities;
mod region;
mod sampling;
mod split;
mod tilings;
mod weight;
#[cfg(test)]
mod weight_tests;
mod weighted;
#[cfg(test)]
mod weighted_tests;
mod weights;

pub use cost::{Estimate, Unanswered, Work};
pub use count::{Count, Fraction};
pub use cut_board::{CutBoard, CutBoardError, CutBoardTiling};
pub use heights::{Heights, HeightsError};
pub use packing::{Cover, Packing};
pub use probabilities::Probabilities;
pub use region::{Region, RegionError};
pub use tilings::Tilings;
pub use weight::{Weight, WeightError};
pub use weighted::WeightedTilings;
pub use weights::Weights;
