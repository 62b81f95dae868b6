//! `gridproof tetris`

mod clear;
mod cover;
mod decide;
mod play;
mod screen;

use clap::Subcommand;
use gridproof_core::Control;

use crate::arguments::budget::{Job, Timed};
use crate::process::failure::{Failure, Outcome};

/// Any small Tetris against an adversary, and perfect clears
#[derive(Subcommand)]
#[command(defer = true, after_help = "Example:\n  gridproof tetris decide --well 4x3")]
pub(crate) enum TetrisCommand {
    /// Find who wins: the player, or an adversary who deals the pieces
    Decide(Timed<decide::Decide>),
    /// Play in the terminal against an opponent that deals the worst piece, or random ones
    Play(play::Play),
    /// Find the chance of a perfect clear, and the ways to make it
    Clear(Timed<clear::Clear>),
    /// Count the queues that can build a setup, such as an opener
    Cover(Timed<cover::Cover>),
}

impl TetrisCommand {
    pub(crate) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        match self {
            Self::Decide(command) => command.run(control),
            Self::Clear(command) => command.run(control),
            Self::Cover(command) => command.run(control),
            Self::Play(command) => command.run_within(None, control),
        }
    }
}
