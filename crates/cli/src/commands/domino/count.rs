//! `gridproof domino count`

use std::path::PathBuf;

use clap::Args;
use gridproof_formats::answers::domino::count_json;
use gridproof_formats::answers::proofs::write_count_proof;
use gridproof_jobs::{Context, domino};

use crate::arguments::budget::Job;
use crate::arguments::values::parse_modulus;
use crate::arguments::weights::WeightedRegionArguments;
use crate::io::output::TableOutput;
use crate::io::progress::with_bar;
use crate::process::failure::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino count --board 8x8
  gridproof domino count --aztec 4 --vertical 1/2
  gridproof domino count floor.csv --proof count.json
  gridproof domino count --board 256x256 --modulo 1000000007")]
pub(crate) struct Count {
    #[command(flatten)]
    region: WeightedRegionArguments,
    /// Give only the residue modulo M, from 2 to 2^64 - 1, which is far quicker
    #[arg(long, value_name = "M", value_parser = parse_modulus, allow_negative_numbers = true)]
    modulo: Option<u64>,
    /// Write the region, the weights and the count to FILE, for `gridproof verify`
    #[arg(long, value_name = "FILE", conflicts_with = "modulo")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    output: TableOutput,
}

impl Job for Count {
    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let output = self.output.resolve(self.region.sources())?;
        let proof_file = output.beside(self.proof.as_deref(), self.region.sources())?;
        let of = &self.region.load(context)?;
        let request = domino::Count { of, modulo: self.modulo };
        let count = with_bar("Counting", &context.control, || request.run(context))?.to_string();
        output.write_line(&count, count_json(&count, self.modulo))?;
        if let Some(file) = proof_file {
            file.write(|out| Ok(write_count_proof(&of.region, &of.weights, &count, out)?))?;
        }
        Ok(Outcome::Answered)
    }
}
