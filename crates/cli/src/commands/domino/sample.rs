//! `gridproof domino|lozenge sample`

use clap::Args;
use gridproof_jobs::{Context, domino};

use super::tile::{show, tile};
use crate::arguments::budget::Job;
use crate::arguments::samples::SampleArguments;
use crate::arguments::weights::{Pieces, WeightedRegionArguments};
use crate::io::output::PictureOutput;
use crate::io::progress::with_bar;
use crate::process::failure::{Failure, Outcome, notice};

#[derive(Args)]
#[command(after_help = P::examples("
  $ sample LARGE --output arctic.png
  $ sample LARGE --q 0.98 --output leaning.png
  $ sample FILE --seed 7 --samples 100 --format json"))]
pub(crate) struct Sample<P: Pieces> {
    #[command(flatten)]
    region: WeightedRegionArguments<P>,
    /// Allow floating point, which is far quicker round holes; each choice is then right to 1e-9
    #[arg(long)]
    float: bool,
    #[command(flatten)]
    series: SampleArguments,
    #[command(flatten)]
    output: PictureOutput,
}

impl<P: Pieces> Job for Sample<P> {
    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let output = self.output.resolve(self.region.sources())?;
        let (of, SampleArguments { seed, samples }) = (&self.region.load(context)?, self.series);
        output.check_holds(&of.region, "--samples", samples.into())?;
        let request = domino::Sample { of, seed, numbers: 0..samples.into(), float: self.float };
        let Some(samples) = with_bar("Preparing", &context.control, || request.run(context))?
        else {
            return tile(&of.region, output, context);
        };
        if seed.is_none() {
            notice(format_args!("seed: {}", samples.seed));
        }
        let (mut samples, control) = (samples.draw(context), &context.control);
        output.write(|out| {
            if output.terminal.is_none() {
                return with_bar("Sampling", control, || {
                    samples.try_for_each(|packing| show(&packing?, output, out))
                });
            }
            // On a terminal, the bar must be gone before each tiling is drawn.
            while let Some(packing) = with_bar("Sampling", control, || samples.next()) {
                show(&packing?, output, out)?;
                out.flush()?;
            }
            Ok(())
        })?;
        Ok(Outcome::Answered)
    }
}
