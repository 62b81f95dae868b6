//! `gridproof domino count`

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;
use gridproof_core::Control;
use gridproof_core::domino::Work;
use gridproof_formats::answers::domino::count_json;
use gridproof_formats::answers::proofs::write_count_proof;

use crate::arguments::patience::Patience;
use crate::arguments::region::RegionArguments;
use crate::arguments::weights::WeightArguments;
use crate::io::destination::Destination;
use crate::io::output::TableOutput;
use crate::io::progress::with_bar;
use crate::process::failure::Failure;

/// Count the tilings exactly, or add up their weights
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino count --board 8x8
  gridproof domino count --aztec 4 --vertical 1/2
  gridproof domino count floor.csv --proof count.json
  gridproof domino count --board 256x256 --modulo 1000000007")]
pub(crate) struct Count {
    #[command(flatten)]
    region: RegionArguments,
    #[command(flatten)]
    weights: WeightArguments,
    /// Give only the residue modulo M, which is far quicker
    #[arg(long, value_name = "M", value_parser = parse_modulus, allow_negative_numbers = true)]
    modulo: Option<NonZeroU64>,
    /// Write the region, the weights and the count to FILE, for `gridproof verify`
    #[arg(long, value_name = "FILE", conflicts_with = "modulo")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    output: TableOutput,
}

impl Count {
    pub(super) fn run(self, control: &Control) -> Result<(), Failure> {
        let sources = self.weights.sources_with(&self.region)?;
        let output = self.output.resolve(sources.iter().copied())?;
        let proof_file = self.proof.as_deref().map(|path| Destination::new(Some(path)));
        if let Some(file) = proof_file {
            file.check_differs_from(output.destination)?;
            file.check(sources)?;
        }
        let region = self.region.load()?;
        let weights = self.weights.load(&region, self.region.as_is)?;
        let allowance = self.patience.allowance();
        let tilings = allowance.tilings(&region)?.weighted(weights.clone(), control)?;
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
        output.write_line(&count, count_json(&count, self.modulo.map(NonZeroU64::get)))?;
        proof_file.map_or(Ok(()), |file| {
            file.write(|out| Ok(write_count_proof(&region, &weights, &count, out)?))
        })
    }
}

fn parse_modulus(text: &str) -> Result<NonZeroU64, &'static str> {
    (text.parse().ok().filter(|modulus: &NonZeroU64| modulus.get() > 1))
        .ok_or("expected a whole number from 2 to 2^64 - 1, such as 1000000007")
}
