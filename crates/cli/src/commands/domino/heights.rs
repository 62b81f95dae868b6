//! `gridproof domino heights`

use clap::Args;
use gridproof_formats::answers::domino::{why_no_heights, write_heights};
use gridproof_jobs::Context;

use super::draw::SavedTiling;
use crate::arguments::budget::Job;
use crate::io::output::GridOutput;
use crate::process::failure::{Failure, Outcome};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino heights tiling.json --format json
  gridproof domino sample --aztec 100 --format json | gridproof domino heights --output heights.png")]
pub(crate) struct Heights {
    #[command(flatten)]
    tiling: SavedTiling,
    #[command(flatten)]
    output: GridOutput,
}

impl Job for Heights {
    fn run(self, _: &Context) -> Result<Outcome, Failure> {
        let source = self.tiling.source();
        let output = self.output.resolve([source])?;
        let packing = self.tiling.load_to_show(output)?;
        let heights = packing.heights().map_err(|error| source.blame(why_no_heights(&error)))?;
        output.finish(|out| write_heights(&packing, &heights, output.format, output.style, out))
    }
}
