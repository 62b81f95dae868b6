//! `gridproof domino|lozenge probabilities`

use clap::Args;
use gridproof_core::domino::Way;
use gridproof_formats::Format;
use gridproof_formats::answers::probabilities::Tables;
use gridproof_formats::draw::heat_map;
use gridproof_jobs::Context;
use gridproof_jobs::domino::{self, Chances};

use super::tile::tile;
use crate::arguments::budget::Job;
use crate::arguments::values::parse_piece;
use crate::arguments::weights::{Pieces, WeightedRegionArguments};
use crate::io::output::HeatMapOutput;
use crate::io::progress::with_bar;
use crate::process::failure::{Failure, Outcome, notice};

#[derive(Args)]
#[command(after_help = P::examples("
  $ probabilities SMALL --exact
  $ probabilities SMALL --given 2,4,WAY
  $ probabilities LARGE --output heat.png
  $ probabilities FILE --WAY 2 --output chances.npy"))]
pub(crate) struct FindProbabilities<P: Pieces> {
    #[command(flatten)]
    region: WeightedRegionArguments<P>,
    /// Give fractions, not numbers that are right to 1e-9; for text and JSON
    #[arg(long)]
    exact: bool,
    /// Keep only the tilings with this piece, by its first cell in reading order and its way; may be repeated
    #[arg(long, value_name = "ROW,COL,WAY", value_parser = parse_piece, allow_hyphen_values = true)]
    given: Vec<(usize, usize, Way)>,
    #[command(flatten)]
    output: HeatMapOutput,
}

impl<P: Pieces> Job for FindProbabilities<P> {
    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let output = self.output.resolve(self.region.sources())?;
        if self.exact && !matches!(output.format, Format::Text | Format::Json) {
            return Err(Failure::new(format_args!(
                "found --exact, but the format {} can't hold fractions; drop it, or use --format text or json",
                output.format.name()
            )));
        }
        let of = &self.region.load(context)?;
        output.check_region(&of.region)?;
        let request = domino::Probabilities { of, exact: self.exact, given: &self.given };
        let (tables, format) = (Tables::of(&of.region), output.format);
        match with_bar("Inverting", &context.control, || request.run(context))? {
            None if format == Format::Json => {
                output.finish(|out| tables.write_json_without_tiling(!self.given.is_empty(), out))
            }
            None if format == Format::Npy => {
                notice("note: the region has no tiling, so every entry is NaN");
                output.finish(|out| tables.write(format, |_, _, _| f64::NAN, None, out))
            }
            None => tile(&of.region, output, context),
            Some(Chances::Exact(all)) => {
                let chance = |row, column, way| all.get(row, column, way);
                output.finish(|out| tables.write_exact(format, chance, all.given(), out))
            }
            Some(Chances::Float(all)) => {
                let (chance, given) =
                    (|row, column, way| *all.get(row, column, way), all.given().copied());
                if let Some(given) =
                    given.filter(|_| !matches!(format, Format::Text | Format::Json))
                {
                    notice(format_args!("given: {given:.9e}"));
                }
                match format.image() {
                    Some(_) => output.write_picture(&heat_map(
                        &of.region,
                        all.horizontal(),
                        all.vertical(),
                        output.style,
                    )),
                    None => output.finish(|out| tables.write(format, chance, given, out)),
                }
            }
        }
    }
}
