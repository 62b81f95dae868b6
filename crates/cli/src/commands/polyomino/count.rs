//! `gridproof polyomino count`

use gridproof_formats::answers::domino::count_json;
use gridproof_jobs::{Context, polyomino};

use super::puzzle::{Asked, PuzzleArguments};
use crate::arguments::values::parse_modulus;
use crate::io::output::TableOutput;
use crate::io::progress::with_bar;
use crate::process::failure::{Failure, Outcome};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof polyomino count --board 10x10 --pieces tetromino
  gridproof polyomino count --board 10x6 --pieces pentomino:1 --up-to-symmetry")]
pub(crate) struct Count {
    /// Take tilings as one if a turn or a flip of the region maps one to the other; with --one-sided, only a turn
    #[arg(long)]
    up_to_symmetry: bool,
    /// Give only the residue modulo M, from 2 to 2^64 - 1, which takes less memory
    #[arg(long, value_name = "M", value_parser = parse_modulus, allow_negative_numbers = true)]
    modulo: Option<u64>,
    #[command(flatten)]
    output: TableOutput,
}

impl Asked for Count {
    fn run(self, puzzle: &PuzzleArguments, context: &Context) -> Result<Outcome, Failure> {
        let (output, Self { up_to_symmetry, modulo, .. }) =
            (self.output.resolve(puzzle.sources())?, &self);
        let request = polyomino::Count {
            of: &puzzle.load(context)?,
            up_to_symmetry: *up_to_symmetry,
            modulo: *modulo,
        };
        let count = with_bar("Counting", &context.control, || request.run(context))?.to_string();
        output.write_line(&count, count_json(&count, *modulo))
    }
}
