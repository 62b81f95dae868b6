//! `gridproof polyomino`

mod count;
mod list;
mod puzzle;
mod sample;
mod show;
mod tile;

use clap::Subcommand;
use gridproof_core::Control;

use self::puzzle::About;
use crate::arguments::budget::Timed;
use crate::process::failure::{Failure, Outcome};

/// Trominoes, tetrominoes or any other pieces on any region
#[derive(Subcommand)]
#[command(
    defer = true,
    after_help = "Example:\n  gridproof polyomino tile --board 10x10 --pieces T"
)]
pub(crate) enum PolyominoCommand {
    /// Find a tiling, or the colouring or the search that shows there is none
    Tile(Timed<About<tile::Tile>>),
    /// Count the tilings exactly
    Count(Timed<About<count::Count>>),
    /// Print every tiling as it is found, always in the same order
    List(Timed<About<list::List>>),
    /// Draw tilings at random, exactly uniformly
    Sample(Timed<About<sample::Sample>>),
}

impl PolyominoCommand {
    pub(crate) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        match self {
            Self::Tile(command) => command.run(control),
            Self::Count(command) => command.run(control),
            Self::List(command) => command.run(control),
            Self::Sample(command) => command.run(control),
        }
    }
}
