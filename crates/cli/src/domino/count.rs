//! `gridproof domino count`

use std::num::NonZeroU64;

use clap::Args;
use gridproof_core::Control;
use gridproof_core::domino::Work;
use gridproof_formats::answers::domino::count_json;

use super::patience::Patience;
use crate::failure::Failure;
use crate::output::PlainOutput;
use crate::progress::with_bar;
use crate::region::RegionArguments;
use crate::weights::WeightArguments;

/// Count the tilings exactly, or add up their weights
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino count --board 8x8
  gridproof domino count --aztec 4 --vertical 1/2
  gridproof domino count --board 256x256 --modulo 1000000007")]
pub(crate) struct Count {
    #[command(flatten)]
    region: RegionArguments,
    #[command(flatten)]
    weights: WeightArguments,
    /// Give only the residue modulo M, which is far quicker
    #[arg(long, value_name = "M", value_parser = parse_modulus, allow_negative_numbers = true)]
    modulo: Option<NonZeroU64>,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    output: PlainOutput,
}

impl Count {
    pub(super) fn run(self, control: &Control) -> Result<(), Failure> {
        let output = self.output.resolve(self.weights.sources_with(&self.region)?)?;
        let region = self.region.load()?;
        let weights = self.weights.load(&region)?;
        let allowance = self.patience.allowance();
        let tilings = allowance.weighted(allowance.tilings(&region)?, weights, control)?;
        let work = self.modulo.map_or(Work::Count, Work::Residue);
        self.patience.admit(tilings.estimate(work, control), control)?;
        let count = with_bar("Counting", control, || match self.modulo {
            Some(modulus) => match tilings.total_modulo(modulus, control)? {
                Some(residue) => Ok(residue.to_string()),
                None => Err(Failure::new(format_args!(
                    "the sum of the weights is a fraction whose denominator has no inverse modulo {modulus}"
                ))),
            },
            None => Ok(tilings.total(control)?.to_string()),
        })?;
        output.write_line(&count, count_json(&count, self.modulo.map(NonZeroU64::get)))
    }
}

fn parse_modulus(text: &str) -> Result<NonZeroU64, &'static str> {
    (text.parse().ok().filter(|modulus: &NonZeroU64| modulus.get() > 1))
        .ok_or("expected a whole number from 2 to 2^64 - 1, such as 1000000007")
}
