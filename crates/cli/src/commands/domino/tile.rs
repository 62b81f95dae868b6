//! `gridproof domino|lozenge tile`

use std::io::Write;

use clap::Args;
use gridproof_core::domino::{Packing, Region};
use gridproof_formats::answers::domino::write_packing;
use gridproof_jobs::{Context, domino};

use crate::arguments::budget::Job;
use crate::arguments::region::RegionFlags;
use crate::arguments::weights::Pieces;
use crate::io::output::{Output, PictureOutput};
use crate::io::progress::with_bar;
use crate::process::failure::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = P::examples("
  $ tile SMALL --cut 1,4 --cut 8,5
  $ tile FILE --output tiling.png
  $ tile FILE --output proof.json"))]
pub(crate) struct Tile<P: Pieces> {
    #[command(flatten)]
    region: P::Region,
    #[command(flatten)]
    output: PictureOutput,
}

impl<P: Pieces> Job for Tile<P> {
    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let output = self.output.resolve(self.region.source())?;
        let region = self.region.load()?;
        output.check_region(&region)?;
        tile(&region, output, context)
    }
}

pub(super) fn tile(region: &Region, output: Output, context: &Context) -> Result<Outcome, Failure> {
    let packing = with_bar("Tiling", &context.control, || domino::Tile(region).run(context))?;
    output.finish(|out| show(&packing, output, out))
}

pub(super) fn show(packing: &Packing, output: Output, out: &mut dyn Write) -> Result<(), Failure> {
    let is_shown = write_packing(packing, output.format, output.style, output.terminal, out)?;
    Ok(output.explain_unless(is_shown, out)?)
}
