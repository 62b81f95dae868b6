//! `gridproof domino sample`

use clap::Args;
use gridproof_core::Control;
use gridproof_core::domino::Work;

use super::patience::Patience;
use super::tile::{load_to_show, show, tile};
use crate::failure::{Failure, notice};
use crate::output::PictureOutput;
use crate::progress::with_bar;
use crate::region::RegionArguments;

/// Draw tilings exactly uniformly at random
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino sample --aztec 200 --output arctic.png
  gridproof domino sample floor.csv --seed 7 --samples 100 --format json")]
pub(crate) struct Sample {
    #[command(flatten)]
    region: RegionArguments,
    /// The same seed gives the same tilings everywhere [default: a random one, which is printed]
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
        let output = self.output.resolve(self.region.source())?;
        if self.samples > 1 && output.format.image().is_some() {
            return Err(Failure::new(format_args!(
                "found --samples {}, but a picture holds one; use --format text or json",
                self.samples
            )));
        }
        let region = load_to_show(&self.region, output)?;
        let tilings = self.patience.allowance().tilings(&region)?;
        if tilings.is_empty() {
            return tile(&region, output, control);
        }
        self.patience.admit(tilings.estimate(Work::Sample, control), self.samples, control)?;
        let seed = self.seed.map_or_else(random_seed, Ok)?;
        let mut samples = tilings.samples(seed, control).take(self.samples as usize);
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
}

fn random_seed() -> Result<u64, Failure> {
    let seed = getrandom::u32().map_err(|error| {
        Failure::new(format_args!("no random seed is to be had ({error}); give --seed"))
    })?;
    notice(format_args!("seed: {seed}"));
    Ok(seed.into())
}
