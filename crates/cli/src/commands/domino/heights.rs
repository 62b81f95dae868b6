//! `gridproof domino|lozenge heights`

use clap::Args;
use gridproof_formats::answers::domino::{
    why_no_heights, write_heights, write_json_without_heights, write_mean_heights,
};
use gridproof_jobs::Context;
use gridproof_jobs::domino::MeanHeights;

use super::draw::Index;
use super::tile::tile;
use crate::arguments::budget::Job;
use crate::arguments::region::RegionFlags;
use crate::arguments::weights::{Pieces, WeightedRegionArguments};
use crate::io::output::ShadedOutput;
use crate::io::progress::with_bar;
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome};

#[derive(Args)]
#[command(mut_arg("file", |file| {
    file.value_name("TILING|REGION").help("JSON from tile or sample, or with --mean a region [default: standard input]")
}))]
#[command(after_help = P::examples("
  $ heights tiling.json --format json
  $ sample LARGE --format json | $ heights --output heights.png
  $ heights --mean LARGE --q 0.98 --output shape.png"))]
pub(crate) struct Heights<P: Pieces> {
    /// Give the expected height at each corner of a region, over all its tilings
    #[arg(long, conflicts_with = "index")]
    mean: bool,
    #[command(flatten)]
    index: Index,
    #[command(flatten)]
    input: WeightedRegionArguments<P>,
    #[command(flatten)]
    output: ShadedOutput,
}

impl<P: Pieces> Job for Heights<P> {
    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        if self.mean {
            return self.run_mean(context);
        } else if self.input.has_flags() {
            return Err(Failure::new(
                "found the flags of a region or its weights, expected a saved tiling; add --mean",
            ));
        }
        let source = Source::new(self.input.region.file());
        let output = self.output.resolve([source])?;
        let packing = self.index.load_to_show(source, P::Region::LATTICE, output)?;
        let heights = packing
            .heights()
            .map_err(|error| source.blame(why_no_heights(&error, packing.lattice())))?;
        output.finish(|out| write_heights(&packing, &heights, output.format, output.style, out))
    }
}

impl<P: Pieces> Heights<P> {
    fn run_mean(&self, context: &Context) -> Result<Outcome, Failure> {
        let output = self.output.resolve(self.input.sources())?;
        let of = &self.input.load(context)?;
        output.check_region(&of.region)?;
        match with_bar("Inverting", &context.control, || MeanHeights(of).run(context))? {
            None if output.is_json() => output.finish(write_json_without_heights),
            None => tile(&of.region, output, context),
            Some(mean) => output.finish(|out| {
                write_mean_heights(&of.region, &mean, output.format, output.style, out)
            }),
        }
    }
}
