//! `gridproof verify`

use std::path::PathBuf;

use gridproof_formats::answers::proofs::Verification;
use gridproof_verify::Error;

use crate::arguments::region::RegionArguments;
use crate::io::output::PlainOutput;
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome};

/// Past so many bytes, the claims wait in a temporary file.
const CLAIMS_IN_MEMORY: usize = 1 << 20;

/// Check a proof with code that shares nothing with the engines, and print what it shows
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof verify proof.json
  gridproof verify proof.json floor.csv
  gridproof domino tile --aztec 5 --format json | gridproof verify - --aztec 5

Exit codes: 0 the proof holds; 1 it is wrong, or about another region; 2 it can't be read; 3 it is too large to check.")]
pub(crate) struct Verify {
    /// The proof [default: standard input]
    proof: Option<PathBuf>,

    #[command(flatten)]
    region: RegionArguments,

    #[command(flatten)]
    output: PlainOutput,
}

impl Verify {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let source = Source::new(self.proof.as_deref());
        let region_source = self.region.source().filter(|_| self.region.is_given());
        if source.is_stdin() && region_source.is_some_and(Source::is_stdin) {
            return Err(Failure::new(
                "found standard input as both PROOF and REGION, expected a file for one of them",
            ));
        }
        let output = self.output.resolve(region_source.into_iter().chain([source]))?;
        let region = self.region.is_given().then(|| self.region.load()).transpose()?;
        let spool = tempfile::spooled_tempfile(CLAIMS_IN_MEMORY);
        let verification =
            Verification::of(source.open()?, region.as_ref(), output.is_json(), spool)
                .map_err(|error| {
                    Failure::new(format_args!("can't keep the claims in a temporary file: {error}"))
                })?
                .map_err(|error| match error {
                    Error::OutOfMemory | Error::GaveUp(_) => Failure::GaveUp(error.to_string()),
                    unreadable => source.blame(unreadable),
                })?;
        let outcome = if verification.is_valid() { Outcome::Answered } else { Outcome::Wrong };
        output.write(|out| Ok(verification.write(out)?))?;
        Ok(outcome)
    }
}
