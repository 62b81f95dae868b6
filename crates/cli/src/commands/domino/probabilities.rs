//! `gridproof domino probabilities`

use clap::Args;
use gridproof_core::Control;
use gridproof_core::domino::{Probabilities, Region, Work};
use gridproof_formats::Format;
use gridproof_formats::answers::probabilities as answers;

use super::tile::{load_to_show, tile};
use crate::arguments::patience::Patience;
use crate::arguments::region::RegionArguments;
use crate::arguments::weights::{WeightArguments, require_some_weight};
use crate::io::output::{HeatMapOutput, Output};
use crate::io::progress::with_bar;
use crate::process::failure::{Failure, notice};

/// Give each domino's chance of being in a random tiling
#[derive(Args)]
#[command(after_help = "\
Examples:
  gridproof domino probabilities --board 4x4 --exact
  gridproof domino probabilities --aztec 100 --output heat.png
  gridproof domino probabilities floor.csv --vertical 2 --output chances.npy")]
pub(crate) struct Chances {
    #[command(flatten)]
    region: RegionArguments,
    #[command(flatten)]
    weights: WeightArguments,
    /// Give fractions, not numbers that are right to 1e-9; for text and JSON
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    output: HeatMapOutput,
}

impl Chances {
    pub(super) fn run(self, control: &Control) -> Result<(), Failure> {
        let output = self.output.resolve(self.weights.sources_with(&self.region)?)?;
        if self.exact && !matches!(output.format, Format::Text | Format::Json) {
            return Err(Failure::new(format_args!(
                "found --exact, but the format {} can't hold fractions; drop it, or use --format text or json",
                output.format.name()
            )));
        }
        let region = load_to_show(&self.region, output)?;
        let (weights, allowance) =
            (self.weights.load(&region, self.region.as_is)?, self.patience.allowance());
        let tilings = allowance.tilings(&region)?;
        if tilings.is_empty() {
            return without_tiling(&region, output, control);
        }
        let tilings = require_some_weight(allowance.weighted(tilings, weights, control)?)?;
        let work = if self.exact { Work::ExactProbabilities } else { Work::Probabilities };
        self.patience.admit(tilings.estimate(work, control), control)?;
        let (width, height) = (region.width(), region.height());
        if self.exact {
            let all = with_bar("Inverting", control, || tilings.exact_probabilities(control))?;
            let all = all.expect("there are tilings");
            let write = if output.is_json() {
                answers::write_exact_json
            } else {
                answers::write_exact_text
            };
            return output.write(|out| Ok(write(width, height, entries(&all, width), out)?));
        }
        let all = with_bar("Inverting", control, || tilings.probabilities(control))?;
        let all = all.expect("there are tilings");
        let write = match output.format {
            Format::Text => answers::write_text,
            Format::Json => answers::write_json,
            Format::Npy => answers::write_npy,
            _ => return output.write_heat_map(&region, all.horizontal(), all.vertical()),
        };
        let entry = entries(&all, width);
        output
            .write(|out| Ok(write(width, height, |up, row, column| *entry(up, row, column), out)?))
    }
}

fn entries<'a, T>(all: &'a Probabilities<T>, width: usize) -> impl Fn(bool, usize, usize) -> &'a T {
    move |is_upright, row, column| {
        &(if is_upright { all.vertical() } else { all.horizontal() })[row * width + column]
    }
}

fn without_tiling(region: &Region, output: Output, control: &Control) -> Result<(), Failure> {
    match output.format {
        Format::Json => output.write(|out| Ok(answers::write_json_without_tiling(out)?)),
        Format::Npy => {
            notice("note: the region has no tiling, so every entry is NaN");
            let (width, height) = (region.width(), region.height());
            output.write(|out| Ok(answers::write_npy(width, height, |_, _, _| f64::NAN, out)?))
        }
        _ => tile(region, output, control),
    }
}
