//! `gridproof domino|lozenge count`

use std::path::PathBuf;

use clap::Args;
use gridproof_formats::answers::domino::{count_json, log_json};
use gridproof_formats::answers::proofs::write_count_proof;
use gridproof_jobs::{Context, domino};

use crate::arguments::budget::Job;
use crate::arguments::values::parse_modulus;
use crate::arguments::weights::{Pieces, WeightedRegionArguments};
use crate::io::output::TableOutput;
use crate::io::progress::with_bar;
use crate::process::failure::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = P::examples("
  $ count SMALL
  $ count SMALL --WAY 1/2
  $ count FILE --proof count.json
  $ count LARGE --log --q 0.99
  $ count FILE --modulo 1000000007"))]
pub(crate) struct Count<P: Pieces> {
    #[command(flatten)]
    region: WeightedRegionArguments<P>,
    /// Give only the residue modulo M, from 2 to 2^64 - 1, which is far quicker
    #[arg(long, value_name = "M", value_parser = parse_modulus, allow_negative_numbers = true)]
    modulo: Option<u64>,
    /// Give the natural logarithm, right to 9 digits, which is far quicker
    #[arg(long, conflicts_with = "modulo")]
    log: bool,
    /// Write the region, the weights and the count to FILE, for `gridproof verify`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["modulo", "log", "q"])]
    proof: Option<PathBuf>,
    #[command(flatten)]
    output: TableOutput,
}

impl<P: Pieces> Job for Count<P> {
    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let output = self.output.resolve(self.region.sources())?;
        let proof_file = output.beside(self.proof.as_deref(), self.region.sources())?;
        let of = &self.region.load(context)?;
        let request = domino::Count { of, modulo: self.modulo, log: self.log };
        let total = with_bar("Counting", &context.control, || request.run(context))?;
        let count = total.to_string();
        if let domino::Total::Log(log) = total {
            return output.write_line(&count, log_json(log));
        }
        output.write_line(&count, count_json(&count, self.modulo))?;
        if let Some(file) = proof_file {
            file.write(|out| Ok(write_count_proof(&of.region, &of.weights, &count, out)?))?;
        }
        Ok(Outcome::Answered)
    }
}
