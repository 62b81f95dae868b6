//! Dominoes on any region of a grid, and lozenges, which are dominoes on another [`Lattice`]. Rows and columns count from 0 at the top left.
//!
//! The rooms, of which each uses only earlier ones: `numbers`, `grid`, `weights`, `matching` (a largest packing), `graph` (Kasteleyn's
//! matrix), `aztec` (shuffling), `dissection` (its inverse), `counting` and `sampling`. `cut_board` is the contest's board.
//! The files beside them are the public face: [`Tilings`], [`WeightedTilings`], their [`Probabilities`], and the cost of each.
//! `floating` has the work that they do in floating point.

mod aztec;
mod cost;
mod counting;
mod cut_board;
mod dissection;
mod floating;
mod graph;
mod grid;
#[cfg(test)]
mod lattice_tests;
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

pub use cost::{Estimate, NoVolume, Unanswered, Unfinished, Work};
pub use cut_board::{CutBoard, CutBoardError, CutBoardTiling};
pub use grid::{
    Cover, Heights, HeightsError, Lattice, Packing, Region, RegionError, Way, verified_packing,
};
pub use numbers::{Count, Fraction};
pub(crate) use numbers::{Random, uniform_below};
pub use probabilities::Probabilities;
pub use tilings::Tilings;
pub use weighted_tilings::WeightedTilings;
pub use weights::{Weight, WeightError, Weights};
