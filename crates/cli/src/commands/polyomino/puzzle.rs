//! The arguments that every question about polyominoes has.

use std::path::PathBuf;

use gridproof_jobs::Context;
use gridproof_jobs::polyomino::{PieceList, Question};

use crate::arguments::budget::{Job, MemoryLimit};
use crate::arguments::region::{RegionArguments, RegionFlags};
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome};

#[derive(clap::Args)]
pub(crate) struct PuzzleArguments {
    /// Pieces such as I1, L3, T and Y5, or tromino, tetromino, pentomino, hexomino; T:15 is exactly 15, and T:0..3 up to three
    #[arg(long, value_name = "LIST")]
    pieces: Vec<String>,

    /// Any polyominoes, drawn as text with blank lines between them, each under an optional NAME or NAME:SUPPLY
    #[arg(long, value_name = "FILE")]
    pieces_file: Option<PathBuf>,

    /// Pieces only turn, and don't flip
    #[arg(long)]
    one_sided: bool,

    #[command(flatten)]
    region: RegionArguments,

    #[command(flatten)]
    memory: MemoryLimit,
}

impl PuzzleArguments {
    pub(super) fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        self.region.source().into_iter().chain(self.pieces_file.as_ref().map(Source::at))
    }

    pub(super) fn load(&self, context: &Context) -> Result<Question, Failure> {
        Source::require_one_stdin(self.sources())?;
        let pieces_file =
            self.pieces_file.as_ref().map(|path| Source::at(path).text()).transpose()?;
        let pieces = PieceList {
            pieces: Some(self.pieces.join(",")),
            pieces_file,
            one_sided: self.one_sided,
        }
        .read(context)?;
        Ok(Question::new(self.region.load()?.into(), pieces)?)
    }
}

/// A question's own flags.
pub(crate) trait Asked: clap::Args + Send + 'static {
    fn run(self, puzzle: &PuzzleArguments, context: &Context) -> Result<Outcome, Failure>;
}

#[derive(clap::Args)]
pub(crate) struct About<A: Asked> {
    #[command(flatten)]
    puzzle: PuzzleArguments,
    #[command(flatten)]
    asked: A,
}

impl<A: Asked> Job for About<A> {
    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        self.asked.run(&self.puzzle, context)
    }

    fn max_memory(&self) -> Option<u32> {
        self.puzzle.memory.max_memory
    }

    fn file_names(&self) -> Vec<(&'static str, String)> {
        self.puzzle
            .pieces_file
            .iter()
            .map(|path| ("pieces_file", Source::at(path).name()))
            .collect()
    }
}
