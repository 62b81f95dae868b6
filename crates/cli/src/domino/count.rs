//! `gridproof domino count`

use clap::Args;
use gridproof_core::Control;
use gridproof_core::domino::{Prime, Work};
use gridproof_formats::answers::domino::count_json;

use super::patience::Patience;
use crate::failure::Failure;
use crate::output::PlainOutput;
use crate::progress::with_bar;
use crate::region::RegionArguments;

/// Count the tilings exactly
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino count --board 8x8
  gridproof domino count --board 256x256 --modulo 1000000007")]
pub(crate) struct Count {
    #[command(flatten)]
    region: RegionArguments,
    /// Give only the residue modulo the prime P, which is far quicker
    #[arg(long, value_name = "P", value_parser = parse_prime, allow_negative_numbers = true)]
    modulo: Option<Prime>,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    output: PlainOutput,
}

impl Count {
    pub(super) fn run(self, control: &Control) -> Result<(), Failure> {
        let output = self.output.resolve(self.region.source())?;
        let tilings = self.patience.allowance().tilings(&self.region.load()?)?;
        let work = self.modulo.map_or(Work::Count, Work::CountModulo);
        self.patience.admit(tilings.estimate(work, control), 1, control)?;
        let count = with_bar("Counting", control, || match self.modulo {
            Some(prime) => tilings.count_modulo(prime, control).map(|residue| residue.to_string()),
            None => tilings.count(control).map(|count| count.to_string()),
        })?;
        output.write_line(&count, count_json(&count, self.modulo))
    }
}

fn parse_prime(text: &str) -> Result<Prime, &'static str> {
    text.parse().ok().and_then(Prime::new).ok_or("expected a prime below 2^64, such as 1000000007")
}
