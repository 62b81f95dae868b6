//! `gridproof verify`

use std::io::{BufReader, BufWriter, Seek};
use std::path::PathBuf;

use gridproof_formats::answers::proofs::Verdict;
use gridproof_jobs::Context;

use crate::arguments::budget::Job;
use crate::arguments::region::AnyRegionArguments;
use crate::io::output::PlainOutput;
use crate::io::progress::with_count;
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome};

/// Past so many bytes, the claims wait in a temporary file.
const CLAIMS_IN_MEMORY: usize = 1 << 20;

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
    region: AnyRegionArguments,

    #[command(flatten)]
    output: PlainOutput,
}

impl Job for Verify {
    fn file_names(&self) -> Vec<(&'static str, String)> {
        vec![("proof", Source::new(self.proof.as_deref()).name())]
    }

    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let source = Source::new(self.proof.as_deref());
        let sources = self.region.source().into_iter().chain([source]);
        Source::require_one_stdin(sources.clone())?;
        let output = self.output.resolve(sources)?;
        let region = self.region.load()?;
        let request =
            gridproof_jobs::Verify { proofs: &mut source.open()?, region: region.as_ref() };

        let mut spool = BufWriter::new(tempfile::spooled_tempfile(CLAIMS_IN_MEMORY));
        let lost = |error| {
            std::io::Error::other(format!("can't keep the claims in a temporary file: {error}"))
        };
        let keep = &mut |claim: String| {
            serde_json::to_writer(&mut spool, &claim).map_err(|error| lost(error.into()))
        };
        let verdict = with_count("Checking: {human_pos} proofs hold", &context.control, || {
            request.run(context, keep)
        })?;
        spool.rewind().map_err(lost)?;
        let claims = serde_json::Deserializer::from_reader(BufReader::new(spool.get_mut()));
        let claims = claims.into_iter().map(|claim| Ok(claim?));
        output.finish(|out| verdict.write(claims, output.format, region.is_some(), out))?;
        Ok(if let Verdict::Wrong(_) = verdict { Outcome::Wrong } else { Outcome::Answered })
    }
}
