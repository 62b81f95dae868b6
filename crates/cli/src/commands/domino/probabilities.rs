//! `gridproof domino probabilities`

use clap::Args;
use gridproof_core::domino::Probabilities;
use gridproof_formats::Format;
use gridproof_formats::answers::probabilities::{Tables, write_json_without_tiling};
use gridproof_formats::draw::heat_map;
use gridproof_jobs::Context;
use gridproof_jobs::domino::{self, Chances};

use super::tile::tile;
use crate::arguments::budget::Job;
use crate::arguments::weights::WeightedRegionArguments;
use crate::io::output::HeatMapOutput;
use crate::io::progress::with_bar;
use crate::process::failure::{Failure, Outcome, notice};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino probabilities --board 4x4 --exact
  gridproof domino probabilities --aztec 100 --output heat.png
  gridproof domino probabilities floor.csv --vertical 2 --output chances.npy")]
pub(crate) struct FindProbabilities {
    #[command(flatten)]
    region: WeightedRegionArguments,
    /// Give fractions, not numbers that are right to 1e-9; for text and JSON
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    output: HeatMapOutput,
}

impl Job for FindProbabilities {
    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let output = self.output.resolve(self.region.sources())?;
        if self.exact && !matches!(output.format, Format::Text | Format::Json) {
            return Err(Failure::new(format_args!(
                "found --exact, but the format {} can't hold fractions; drop it, or use --format text or json",
                output.format.name()
            )));
        }
        let of = &self.region.load(context)?;
        let (region, width, height) = (&of.region, of.region.width(), of.region.height());
        output.check_size(width, height)?;
        let request = domino::Probabilities { of, exact: self.exact };
        let (tables, format) = (Tables { width, height }, output.format);
        match with_bar("Inverting", &context.control, || request.run(context))? {
            None if format == Format::Json => output.finish(write_json_without_tiling),
            None if format == Format::Npy => {
                notice("note: the region has no tiling, so every entry is NaN");
                output.finish(|out| tables.write(format, |_, _| f64::NAN, out))
            }
            None => tile(region, output, context),
            Some(Chances::Exact(all)) => {
                output.finish(|out| tables.write_exact(format, |up, at| &table(&all, up)[at], out))
            }
            Some(Chances::Float(all)) if format.image().is_some() => output
                .write_picture(&heat_map(region, all.horizontal(), all.vertical(), output.style)),
            Some(Chances::Float(all)) => {
                output.finish(|out| tables.write(format, |up, at| table(&all, up)[at], out))
            }
        }
    }
}

fn table<T>(all: &Probabilities<T>, is_upright: bool) -> &[T] {
    if is_upright { all.vertical() } else { all.horizontal() }
}
