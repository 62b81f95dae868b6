//! `gridproof domino draw`

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;
use gridproof_core::domino::Packing;
use gridproof_formats::input::read_tiling;
use gridproof_jobs::Context;

use super::tile::show;
use crate::arguments::budget::Job;
use crate::io::output::{Output, PictureOutput};
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino draw tiling.json --output figure.pdf --palette print --rotate
  gridproof domino draw samples.jsonl --index 7")]
pub(crate) struct Draw {
    #[command(flatten)]
    tiling: SavedTiling,
    #[command(flatten)]
    output: PictureOutput,
}

impl Job for Draw {
    fn run(self, _: &Context) -> Result<Outcome, Failure> {
        let output = self.output.resolve([self.tiling.source()])?;
        let packing = self.tiling.load_to_show(output)?;
        output.finish(|out| show(&packing, output, out))
    }
}

#[derive(Args)]
pub(super) struct SavedTiling {
    /// JSON from tile or sample [default: standard input]
    #[arg(value_name = "TILING")]
    file: Option<PathBuf>,

    /// Which of the file's tilings, counting from 1 [default: the first]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..), allow_negative_numbers = true)]
    index: Option<u64>,
}

impl SavedTiling {
    pub(super) fn source(&self) -> Source<'_> {
        Source::new(self.file.as_deref())
    }

    /// Refuses one whose picture would be too large.
    pub(super) fn load_to_show(&self, output: Output) -> Result<Packing, Failure> {
        let (file, index) = (self.source().open()?, self.index.and_then(NonZeroU64::new));
        let packing = self.source().parse(|notices| read_tiling(file, index, notices))?;
        output.check_size(packing.width(), packing.height())?;
        Ok(packing)
    }
}
