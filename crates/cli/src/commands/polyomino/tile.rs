//! `gridproof polyomino tile`

use std::path::PathBuf;

use gridproof_jobs::Context;

use super::puzzle::{Asked, PuzzleArguments};
use super::show::{find, show};
use crate::io::output::GridOutput;
use crate::process::failure::{Failure, Outcome};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof polyomino tile --board 10x10 --pieces T
  gridproof polyomino tile --board 10x6 --pieces pentomino:1 --output twelve.png
  gridproof polyomino tile floor.csv --pieces-file tiles.txt --proof proof.json")]
pub(crate) struct Tile {
    /// Write the proof to FILE, for `gridproof verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    output: GridOutput,
}

impl Asked for Tile {
    fn run(self, puzzle: &PuzzleArguments, context: &Context) -> Result<Outcome, Failure> {
        let output = self.output.resolve(puzzle.sources())?;
        let proof_file = output.beside(self.proof.as_deref(), puzzle.sources())?;
        let question = puzzle.load(context)?;
        let region = question.puzzle().region();
        output.check_region(region)?;
        let answer = find(&question, context)?;
        if let Some(file) = proof_file {
            file.write(|out| Ok(question.puzzle().write_proof(&answer, None, out)?))?;
        }
        output.finish(|out| show(&question, &answer, None, output, out))
    }
}
