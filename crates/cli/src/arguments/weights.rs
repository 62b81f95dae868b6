//! The arguments that give dominoes weights.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use gridproof_core::domino::{Region, WeightedTilings, Weights};
use gridproof_formats::input::{
    WeightTable, is_written_weights, parse_written_weights, read_weights,
};

use crate::arguments::region::RegionArguments;
use crate::io::source::Source;
use crate::process::failure::{Failure, notice};

#[derive(clap::Args)]
pub(crate) struct WeightArguments {
    /// The flat dominoes' weights, by their left cells: a CSV or .npy file, or a table such as "1,2;2,1" or 1/3, which repeats [default: 1]
    #[arg(long, value_name = "TABLE", allow_hyphen_values = true)]
    horizontal: Option<OsString>,

    /// The upright dominoes' weights, by their upper cells [default: 1]
    #[arg(long, value_name = "TABLE", allow_hyphen_values = true)]
    vertical: Option<OsString>,
}

impl WeightArguments {
    pub(crate) fn is_given(&self) -> bool {
        self.horizontal.is_some() || self.vertical.is_some()
    }

    /// The files that the region and the tables come from.
    pub(crate) fn sources_with<'a>(
        &'a self,
        region: &'a RegionArguments,
    ) -> Result<Vec<Source<'a>>, Failure> {
        let tables = self.horizontal.iter().chain(&self.vertical);
        let files = tables.filter(|table| written(table).is_none()).map(|table| source(table));
        let sources: Vec<_> = files.chain(region.source()).collect();
        if sources.iter().filter(|source| source.is_stdin()).count() > 1 {
            return Err(Failure::new(
                "only one of the region and the tables can come from standard input",
            ));
        }
        Ok(sources)
    }

    pub(crate) fn load(&self, region: &Region, as_is: bool) -> Result<Weights, Failure> {
        let mut weights = Weights::default();
        if let Some(table) = &self.horizontal {
            let WeightTable { columns, entries } = load("--horizontal", table, region, as_is)?;
            weights = weights.with_horizontal(columns, entries).map_err(Failure::new)?;
        }
        if let Some(table) = &self.vertical {
            let WeightTable { columns, entries } = load("--vertical", table, region, as_is)?;
            weights = weights.with_vertical(columns, entries).map_err(Failure::new)?;
        }
        Ok(weights)
    }
}

/// For a region that has tilings.
pub(crate) fn require_some_weight(tilings: WeightedTilings) -> Result<WeightedTilings, Failure> {
    if tilings.is_empty() {
        return Err(Failure::new(
            "every tiling of this region has a domino of weight 0, so none has a chance",
        ));
    }
    Ok(tilings)
}

/// The table's text, unless it names a file.
fn written(table: &OsStr) -> Option<&str> {
    table.to_str().filter(|text| is_written_weights(text, || Path::new(text).exists()))
}

fn source(table: &OsStr) -> Source<'_> {
    Source::new(Some(Path::new(table)))
}

fn load(flag: &str, table: &OsStr, region: &Region, as_is: bool) -> Result<WeightTable, Failure> {
    let table = match written(table) {
        Some(text) => parse_written_weights(text)
            .map_err(|error| Failure::new(format_args!("{flag}: {error}")))?,
        None => {
            let file = source(table).open()?;
            source(table).parse(|notices| read_weights(file, as_is, notices))?
        }
    };
    let mut notices = Vec::new();
    let table = table.within(region.width(), region.height(), &mut notices);
    notices.iter().for_each(|text| notice(format_args!("note: {flag}: {text}")));
    Ok(table)
}
