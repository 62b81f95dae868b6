//! `gridproof polyomino sample`

use gridproof_jobs::{Context, polyomino};

use super::puzzle::{Asked, PuzzleArguments};
use super::show::{find, show, stream};
use crate::arguments::samples::SampleArguments;
use crate::io::output::GridOutput;
use crate::io::progress::with_bar;
use crate::process::failure::{Failure, Outcome, notice};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof polyomino sample --board 10x10 --pieces tetromino --output random.png
  gridproof polyomino sample --board 10x6 --pieces pentomino:1 --seed 7 --samples 100 --format json")]
pub(crate) struct Sample {
    #[command(flatten)]
    series: SampleArguments,
    #[command(flatten)]
    output: GridOutput,
}

impl Asked for Sample {
    fn run(self, puzzle: &PuzzleArguments, context: &Context) -> Result<Outcome, Failure> {
        let (output, of) = (self.output.resolve(puzzle.sources())?, &puzzle.load(context)?);
        let (seed, samples) = (Context::seed(self.series.seed)?, self.series.samples.into());
        output.check_holds(of.puzzle().region(), "--samples", samples)?;
        if self.series.seed.is_none() {
            notice(format_args!("seed: {seed}"));
        }
        let request = polyomino::Sample { of, seed, numbers: 0..samples };
        let wait = |work: &mut dyn FnMut()| with_bar("Sampling", &context.control, work);
        output.write(|out| {
            match stream(of, Some(seed), (output, out), context, wait, |visit| {
                request.run(context, visit)
            })? {
                0 => show(of, &find(of, context)?, None, output, out),
                _ => Ok(()),
            }
        })?;
        Ok(Outcome::Answered)
    }
}
