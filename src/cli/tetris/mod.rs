//! `gridproof tetris`

mod decide;
mod play;
mod rules;
mod screen;

use clap::Subcommand;

use super::{Failure, Outcome};
use crate::Control;

/// Any small Tetris against an adversary
#[derive(Subcommand)]
#[command(after_help = "Example:\n  gridproof tetris decide --well 4x3")]
pub(super) enum TetrisCommand {
    Decide(decide::Decide),
    Play(play::Play),
}

impl TetrisCommand {
    pub(super) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        match self {
            Self::Decide(command) => command.run(control),
            Self::Play(command) => command.run(control),
        }
    }
}

#[derive(clap::Args)]
struct MemoryLimit {
    /// Use at most this much memory [default: half of what is free, and at most 4096]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: Option<u32>,
}

impl MemoryLimit {
    fn bytes(&self) -> usize {
        /// What the program takes before it searches.
        const OWN_BYTES: u64 = 6 << 20;
        let bytes = self.max_memory.map_or_else(
            || super::machine::free_memory().map_or(1 << 30, |free| (free / 2).min(4 << 30)),
            |mib| u64::from(mib) << 20,
        );
        usize::try_from(bytes.saturating_sub(OWN_BYTES).max(bytes / 4)).unwrap_or(usize::MAX / 2)
    }
}
