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
mod counting;
mod cut_board;
mod heights;
mod matching;
mod packing;
mod parts;
mod placed;
mod region;
mod sampling;
mod tilings;
mod weight;
#[cfg(test)]
mod weight_tests;
mod weights;

pub use cut_board::{CutBoard, CutBoardError, CutBoardTiling};
pub use heights::{Heights, HeightsError};
pub use packing::{Cover, Packing};
pub use region::{Region, RegionError};
pub use tilings::{Count, Estimate, Prime, Tilings, Work};
pub use weight::{Weight, WeightError};
pub use weights::Weights;
