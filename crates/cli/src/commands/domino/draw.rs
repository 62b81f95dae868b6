//! `gridproof domino|lozenge draw`

use std::marker::PhantomData;
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;
use gridproof_core::domino::{Lattice, Packing};
use gridproof_formats::input::read_tiling;
use gridproof_jobs::Context;

use super::tile::show;
use crate::arguments::budget::Job;
use crate::arguments::region::RegionFlags;
use crate::arguments::weights::Pieces;
use crate::io::output::{Output, PictureOutput};
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = P::examples("
  $ draw tiling.json --output figure.pdf --palette print --rotate
  $ draw samples.jsonl --index 7"))]
pub(crate) struct Draw<P: Pieces> {
    /// JSON from tile or sample [default: standard input]
    #[arg(value_name = "TILING")]
    file: Option<PathBuf>,
    #[command(flatten)]
    index: Index,
    #[command(flatten)]
    output: PictureOutput,
    #[arg(skip)]
    pieces: PhantomData<P>,
}

impl<P: Pieces> Job for Draw<P> {
    fn run(self, _: &Context) -> Result<Outcome, Failure> {
        let source = Source::new(self.file.as_deref());
        let output = self.output.resolve([source])?;
        let packing = self.index.load_to_show(source, P::Region::LATTICE, output)?;
        output.finish(|out| show(&packing, output, out))
    }
}

#[derive(Args)]
pub(super) struct Index {
    /// Which of the file's tilings, counting from 1 [default: the first]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..), allow_negative_numbers = true)]
    index: Option<u64>,
}

impl Index {
    /// Refuses a tiling whose picture would be too large.
    pub(super) fn load_to_show(
        &self,
        source: Source,
        like: Lattice,
        output: Output,
    ) -> Result<Packing, Failure> {
        let (file, index) = (source.open()?, self.index.and_then(NonZeroU64::new));
        let packing = source.parse(|notices| read_tiling(file, like, index, notices))?;
        output.check_size(packing.width(), packing.height(), like)?;
        Ok(packing)
    }
}
