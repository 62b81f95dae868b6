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
#[command(after_help = "Example:\n  gridproof domino tile --board 8x8 --cut 1,1 --cut 8,8")]
pub(crate) enum DominoCommand {
    Tile(Timed<tile::Tile>),
    Count(Timed<count::Count>),
    Sample(Timed<sample::Sample>),
    Probabilities(Timed<probabilities::FindProbabilities>),
    Heights(Timed<heights::Heights>),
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
