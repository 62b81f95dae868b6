//! `gridproof domino`

mod count;
mod draw;
mod heights;
mod probabilities;
mod sample;
mod tile;

use clap::Subcommand;
use gridproof_core::Control;

use crate::arguments::budget::Timed;
use crate::process::failure::{Failure, Outcome};

/// Dominoes on any region
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "Example:\n  gridproof domino tile --board 8x8 --cut 1,1 --cut 8,8"
)]
pub(crate) enum DominoCommand {
    /// Find a largest set of dominoes, and the proof that none is larger
    Tile(Timed<tile::Tile>),
    /// Count the tilings exactly, or add up their weights
    Count(Timed<count::Count>),
    /// Draw tilings at random: exactly uniformly, or in proportion to their weights
    Sample(Timed<sample::Sample>),
    /// Give each domino's chance of being in a random tiling
    Probabilities(Timed<probabilities::FindProbabilities>),
    /// Give a saved tiling's height function, as numbers or as a picture with contours
    ///
    /// The box's top left square is dark. A step along a cell's side with a dark square on its left adds 1,
    /// or -3 if it crosses a domino. In each connected set of corners, the first in reading order is 0.
    Heights(Timed<heights::Heights>),
    /// Draw a saved tiling again, in any format and style
    Draw(Timed<draw::Draw>),
}

impl DominoCommand {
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
