//! `gridproof verify`

use std::path::PathBuf;

use gridproof_verify::Error;
use serde_json::json;

use super::output::Output;
use super::region::RegionArguments;
use super::source::Source;
use super::{Failure, Outcome};

/// Check a proof with code that shares nothing with the engines, and print what it shows
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof verify proof.json
  gridproof verify proof.json floor.csv
  gridproof domino tile --aztec 5 --format json | gridproof verify - --aztec 5

Exit codes: 0 the proof holds; 1 it is wrong, or about another region; 2 it can't be read; 3 out of memory.")]
pub(super) struct Verify {
    /// The proof [default: standard input]
    proof: Option<PathBuf>,

    #[command(flatten)]
    region: RegionArguments,

    #[command(flatten)]
    output: Output,
}

impl Verify {
    pub(super) fn run(self) -> Result<Outcome, Failure> {
        let source = Source::new(self.proof.as_deref());
        if source.is_stdin() && self.region.is_given() && self.region.is_stdin() {
            return Err(Failure::new(
                "found standard input as both PROOF and REGION, expected a file for one of them",
            ));
        }
        let wants_json = self.output.wants_json()?;
        let region = self.region.is_given().then(|| self.region.load()).transpose()?;
        let checked = gridproof_verify::verify(&source.text()?).and_then(|claims| {
            if let Some(region) = &region {
                let is_cell = |row, column| region.contains(row, column);
                claims.iter().try_for_each(|claim| {
                    claim.check_region(region.width(), region.height(), is_cell)
                })?;
            }
            Ok(claims.iter().map(ToString::to_string).collect::<Vec<_>>())
        });
        let also = if region.is_some() { "; it is the given region" } else { "" };
        let report = match &checked {
            Ok(claims) if wants_json => {
                json!({"valid": true, "claims": claims, "reason": null}).to_string()
            }
            Ok(claims) => claims
                .iter()
                .map(|claim| format!("OK: {claim}{also}"))
                .collect::<Vec<_>>()
                .join("\n"),
            Err(Error::Wrong(reason)) if wants_json => {
                json!({"valid": false, "claims": [], "reason": reason}).to_string()
            }
            Err(Error::Wrong(reason)) => format!("WRONG: {reason}"),
            Err(error @ Error::OutOfMemory) => return Err(Failure::GaveUp(error.to_string())),
            Err(unreadable) => return Err(source.blame(unreadable)),
        };
        self.output.write(|out| Ok(writeln!(out, "{report}")?))?;
        Ok(if checked.is_ok() { Outcome::Answered } else { Outcome::Wrong })
    }
}
