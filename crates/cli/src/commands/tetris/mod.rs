//! `gridproof tetris`

mod clear;
mod decide;
mod play;
mod screen;

use clap::Subcommand;
use gridproof_core::Control;

use crate::arguments::budget::{Job, Timed};
use crate::process::failure::{Failure, Outcome};

/// Any small Tetris against an adversary, and perfect clears
#[derive(Subcommand)]
#[command(after_help = "Example:\n  gridproof tetris decide --well 4x3")]
pub(crate) enum TetrisCommand {
    Decide(Timed<decide::Decide>),
    Play(play::Play),
    Clear(Timed<clear::Clear>),
}

impl TetrisCommand {
    pub(crate) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        match self {
            Self::Decide(command) => command.run(control),
            Self::Clear(command) => command.run(control),
            Self::Play(command) => command.run_within(None, control),
        }
    }
}
