//! `gridproof domino tile`

use std::io::Write;

use clap::Args;
use gridproof_core::domino::{Packing, Region};
use gridproof_formats::answers::domino::write_packing;
use gridproof_jobs::{Context, domino};

use crate::arguments::budget::Job;
use crate::arguments::region::RegionArguments;
use crate::io::output::{Output, PictureOutput};
use crate::io::progress::with_bar;
use crate::process::failure::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino tile --board 8x8 --cut 1,1 --cut 8,8
  gridproof domino tile floor.csv --output floor.png
  gridproof domino tile maze.txt --cell . --output proof.json")]
pub(crate) struct Tile {
    #[command(flatten)]
    region: RegionArguments,
    #[command(flatten)]
    output: PictureOutput,
}

impl Job for Tile {
    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let output = self.output.resolve(self.region.source())?;
        let region = self.region.load()?;
        output.check_size(region.width(), region.height())?;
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
