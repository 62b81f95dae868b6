//! `gridproof polyomino list`

use std::num::NonZeroU64;

use gridproof_jobs::{Context, polyomino};

use super::puzzle::{Asked, PuzzleArguments};
use super::show::{find, show, stream};
use crate::io::output::GridOutput;
use crate::io::progress::with_count;
use crate::process::failure::{Failure, Outcome, notice};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof polyomino list --board 20x3 --pieces pentomino:1 --up-to-symmetry
  gridproof polyomino list --board 6x6 --pieces L3 --limit 100 --format json")]
pub(crate) struct List {
    /// Print one of each class of tilings that the region's turns and flips map to each other; with --one-sided, its turns
    #[arg(long)]
    up_to_symmetry: bool,
    /// Stop after K tilings
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    output: GridOutput,
}

impl Asked for List {
    fn run(self, puzzle: &PuzzleArguments, context: &Context) -> Result<Outcome, Failure> {
        let (output, of) = (self.output.resolve(puzzle.sources())?, &puzzle.load(context)?);
        output.check_holds(
            of.puzzle().region(),
            "--limit",
            self.limit.map_or(u64::MAX, NonZeroU64::get),
        )?;
        let request =
            polyomino::List { of, up_to_symmetry: self.up_to_symmetry, limit: self.limit };
        let wait = |work: &mut dyn FnMut()| {
            with_count("Listing: {human_pos} tilings", &context.control, work)
        };
        output.write(|out| {
            match stream(of, None, (output, out), context, wait, |visit| {
                request.run(context, visit)
            })? {
                // Each line of JSON is a tiling, so that they can be counted.
                0 if output.is_json() => {
                    notice("There is no tiling; `gridproof polyomino tile` shows why.");
                    Ok(())
                }
                0 => show(of, &find(of, context)?, None, output, out),
                _ => Ok(()),
            }
        })?;
        Ok(Outcome::Answered)
    }
}
