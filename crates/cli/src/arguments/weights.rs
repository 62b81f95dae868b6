//! The arguments that give a region and its dominoes' weights.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use gridproof_formats::input::{is_written_weights, read_weights};
use gridproof_jobs::Context;
use gridproof_jobs::domino::{WeightedRegion, written_weights};

use crate::arguments::region::RegionArguments;
use crate::io::source::Source;
use crate::process::failure::Failure;

#[derive(clap::Args)]
pub(crate) struct WeightedRegionArguments {
    #[command(flatten)]
    region: RegionArguments,

    /// The flat dominoes' weights, by their left cells: a CSV or .npy file, or a table such as "1,2;2,1" or 1/3, which repeats [default: 1]
    #[arg(long, value_name = "TABLE", allow_hyphen_values = true)]
    horizontal: Option<OsString>,

    /// The upright dominoes' weights, by their upper cells [default: 1]
    #[arg(long, value_name = "TABLE", allow_hyphen_values = true)]
    vertical: Option<OsString>,
}

impl WeightedRegionArguments {
    /// The files that the region and the tables come from.
    pub(crate) fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        let tables = self.horizontal.iter().chain(&self.vertical);
        let files = tables.filter(|table| written(table).is_none()).map(Source::at);
        files.chain(self.region.source())
    }

    pub(crate) fn load(&self, context: &Context) -> Result<WeightedRegion, Failure> {
        Source::require_one_stdin(self.sources())?;
        let tables = [self.horizontal.as_deref(), self.vertical.as_deref()];
        WeightedRegion::new(self.region.load()?.into(), tables, context, |name, table| {
            if let Some(text) = written(table) {
                return Ok(written_weights(name, text)?);
            }
            let file = Source::at(table).open()?;
            Source::at(table).parse(|notices| read_weights(file, self.region.as_is, notices))
        })
    }
}

/// The table's text, unless it names a file.
fn written(table: &OsStr) -> Option<&str> {
    table.to_str().filter(|text| is_written_weights(text, || Path::new(text).exists()))
}
