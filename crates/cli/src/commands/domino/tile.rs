//! `gridproof domino tile`

use std::io::Write;
use std::time::Duration;

use clap::Args;
use gridproof_core::Control;
use gridproof_core::domino::{Packing, Region};
use gridproof_formats::admission::Allowance;
use gridproof_formats::answers::domino::write_packing;

use crate::arguments::region::RegionArguments;
use crate::io::output::{Output, PictureOutput};
use crate::io::progress::with_bar;
use crate::process::failure::{Failure, notice};
use crate::process::machine::free_memory;

/// Find a largest set of dominoes, and the proof that none is larger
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

impl Tile {
    pub(super) fn run(self, control: &Control) -> Result<(), Failure> {
        let output = self.output.resolve(self.region.source())?;
        let region = load_to_show(&self.region, output)?;
        Allowance { time: Duration::MAX, free_memory }.admit_tiling(&region)?;
        tile(&region, output, control)
    }
}

/// Refuses, before any work, a region whose picture would be too large.
pub(super) fn load_to_show(arguments: &RegionArguments, output: Output) -> Result<Region, Failure> {
    let region = arguments.load()?;
    output.check_size(region.width(), region.height())?;
    Ok(region)
}

pub(super) fn tile(region: &Region, output: Output, control: &Control) -> Result<(), Failure> {
    let packing = with_bar("Tiling", control, || region.tile_with(control))?;
    output.write(|out| show(&packing, output, out))
}

pub(super) fn show(packing: &Packing, output: Output, out: &mut dyn Write) -> Result<(), Failure> {
    if !write_packing(packing, output.format, output.style, output.terminal, out)? {
        out.flush()?;
        notice(
            "Too large to draw here. Add --output FILE.png for a picture, or FILE.json for the proof.",
        );
    }
    Ok(())
}
