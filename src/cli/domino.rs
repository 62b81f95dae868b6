//! `gridproof domino`

use std::io::Write;

use clap::Subcommand;

use super::failure::notice;
use super::output::Output;
use super::progress::with_bar;
use super::region::RegionArguments;
use super::{Failure, Outcome};
use crate::Control;
use crate::domino::{Packing, Region};
use crate::draw::{PackingPicture, PackingText, write_image};
use crate::tasks::Format;

/// Dominoes on any region
#[derive(Subcommand)]
#[command(after_help = "Example:\n  gridproof domino tile --board 8x8 --cut 1,1 --cut 8,8")]
pub(super) enum DominoCommand {
    /// Find a largest set of dominoes, and the proof that none is larger
    #[command(after_help = "\
Examples:
  gridproof domino tile --board 8x8 --cut 1,1 --cut 8,8
  gridproof domino tile floor.csv --output floor.png
  gridproof domino tile maze.txt --cell . --output proof.json")]
    Tile {
        #[command(flatten)]
        region: RegionArguments,
        #[command(flatten)]
        output: Output,
    },
}

impl DominoCommand {
    pub(super) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        match self {
            Self::Tile { region, output } => {
                let region = region.load()?;
                admit(&region, &output)?;
                output.write(|out| {
                    let packing = with_bar("Tiling", control, || region.tile_with(control))?;
                    write_packing(&packing, &output, out)
                })?;
            }
        }
        Ok(Outcome::Answered)
    }
}

/// Refuses, before any work, a region whose picture or whose packing would not fit.
fn admit(region: &Region, output: &Output) -> Result<(), Failure> {
    if let Some(format) = output.format().image() {
        format.admit(region.width() as u64, region.height() as u64).map_err(Failure::new)?;
    }
    let bytes = (region.width() + 2).saturating_mul(region.height() + 2).saturating_mul(5);
    if Vec::<u8>::new().try_reserve_exact(bytes).is_err() {
        return Err(Failure::GaveUp(format!(
            "this region needs about {} MiB of memory, which is not to be had",
            bytes >> 20
        )));
    }
    Ok(())
}

fn write_packing(packing: &Packing, output: &Output, out: &mut dyn Write) -> Result<(), Failure> {
    match output.format().image() {
        Some(format) => write_image(&PackingPicture::new(packing), format, out)?,
        None if output.format() == Format::Json => packing.write_proof(out)?,
        None => {
            let text = PackingText::new(packing, output.terminal());
            text.write(out)?;
            if !text.fits() {
                out.flush()?;
                notice(
                    "Too large to draw here. Add --output FILE.png for a picture, or FILE.json for the proof.",
                );
            }
        }
    }
    Ok(())
}
