//! `gridproof domino` and `gridproof lozenge`, which differ only in their flags for regions and weights.

mod count;
mod draw;
mod heights;
mod probabilities;
mod sample;
mod tile;

use clap::Subcommand;
use gridproof_core::Control;

use crate::arguments::budget::Timed;
use crate::arguments::weights::Pieces;
use crate::process::failure::{Failure, Outcome};

#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = P::examples("\n  $ count SMALL\n  $ sample LARGE --output arctic.png")
)]
pub(crate) enum DominoCommand<P: Pieces> {
    /// Find a largest set of pieces, and the proof that none is larger
    Tile(Timed<tile::Tile<P>>),
    /// Count the tilings exactly, or add up their weights
    Count(Timed<count::Count<P>>),
    /// Draw tilings at random: exactly uniformly, or in proportion to their weights
    Sample(Timed<sample::Sample<P>>),
    /// Give each piece's chance of being in a random tiling
    Probabilities(Timed<probabilities::FindProbabilities<P>>),
    /// Give a saved tiling's height function, or a region's mean one, as numbers or as a picture with contours
    ///
    /// The box's top left square is dark. A step along a cell's side with a dark square on its left adds 1,
    /// or -3 if it crosses a domino. With a ^ on its left it adds 1, or -2 if it crosses a lozenge.
    /// In each connected set of corners, the first in reading order is 0.
    Heights(Timed<heights::Heights<P>>),
    /// Draw a saved tiling again, in any format and style
    Draw(Timed<draw::Draw<P>>),
}

impl<P: Pieces> DominoCommand<P> {
    pub(crate) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        match self {
            Self::Tile(command) => command.run(control),
            Self::Count(command) => command.run(control),
            Self::Sample(command) => command.run(control),
            Self::Probabilities(command) => command.run(control),
            Self::Heights(command) => command.run(control),
            Self::Draw(command) => command.run(control),
        }
    }
}
