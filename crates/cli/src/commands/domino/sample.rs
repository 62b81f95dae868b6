//! `gridproof domino sample`

use clap::Args;
use gridproof_core::Control;
use gridproof_core::domino::{Packing, Work};

use super::tile::{load_to_show, show, tile};
use crate::arguments::patience::Patience;
use crate::arguments::region::RegionArguments;
use crate::arguments::seed::random_seed;
use crate::arguments::weights::{WeightArguments, require_some_weight};
use crate::io::output::{Output, PictureOutput};
use crate::io::progress::with_bar;
use crate::process::failure::Failure;

/// Draw tilings at random: exactly uniformly, or in proportion to their weights
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino sample --aztec 200 --output arctic.png
  gridproof domino sample --aztec 200 --vertical 2 --output leaning.png
  gridproof domino sample floor.csv --seed 7 --samples 100 --format json")]
pub(crate) struct Sample {
    #[command(flatten)]
    region: RegionArguments,
    #[command(flatten)]
    weights: WeightArguments,
    /// Allow floating point, which is far quicker round holes; each choice is then right to 1e-9
    #[arg(long)]
    float: bool,
    /// The same seed gives the same tilings [default: a random one, which is printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// How many tilings to draw
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    samples: u32,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    output: PictureOutput,
}

impl Sample {
    pub(super) fn run(self, control: &Control) -> Result<(), Failure> {
        let output = self.output.resolve(self.weights.sources_with(&self.region)?)?;
        if self.samples > 1 && output.format.image().is_some() {
            return Err(Failure::new(format_args!(
                "found --samples {}, but a picture holds one; use --format text or json",
                self.samples
            )));
        }
        let region = load_to_show(&self.region, output)?;
        let (weights, allowance) =
            (self.weights.load(&region, self.region.as_is)?, self.patience.allowance());
        let tilings = allowance.tilings(&region)?;
        if tilings.is_empty() {
            return tile(&region, output, control);
        }
        let (work, numbers) = (Work::Samples(self.samples.into()), 0..self.samples.into());
        let seed = || self.seed.map_or_else(random_seed, Ok);
        if self.float || self.weights.is_given() {
            let tilings = require_some_weight(allowance.weighted(tilings, weights, control)?)?;
            self.patience.admit(tilings.estimate(work, control), control)?;
            return show_all(tilings.samples(seed()?, numbers, control), output, control);
        }
        self.patience.admit(tilings.estimate(work, control), control)?;
        show_all(tilings.numbered_samples(seed()?, numbers, control), output, control)
    }
}

fn show_all<E>(
    mut samples: impl Iterator<Item = Result<Packing, E>>,
    output: Output,
    control: &Control,
) -> Result<(), Failure>
where
    Failure: From<E>,
{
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
    })
}
