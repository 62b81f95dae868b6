//! The arguments that give a region and its pieces' weights.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use gridproof_formats::input::{is_written_weights, read_weights};
use gridproof_jobs::Context;
use gridproof_jobs::domino::{WeightedRegion, written_weights};

use crate::arguments::region::{RegionArguments, RegionFlags, TriangleArguments};
use crate::io::source::Source;
use crate::process::failure::Failure;

/// The flags of one kind of piece: its weights, and the regions that it lies on.
pub(crate) trait Pieces: clap::Args + Send + 'static {
    type Region: RegionFlags;

    /// For help texts: the command, a small region, a large one, a file, and a way.
    const WORDS: [&str; 5];

    /// One for each of the lattice's ways.
    fn tables(&self) -> Vec<Option<&OsStr>>;

    /// In the lines, `$` is this command, and SMALL, LARGE, FILE and WAY are its other words.
    fn examples(lines: &str) -> String {
        let [command, small, large, file, way] = Self::WORDS;
        let lines = lines.replace('$', &format!("gridproof {command}")).replace("SMALL", small);
        format!(
            "Examples:{}",
            lines.replace("LARGE", large).replace("FILE", file).replace("WAY", way)
        )
    }
}

#[derive(clap::Args)]
pub(crate) struct Dominoes {
    /// The flat dominoes' weights, by their left cells: a CSV or .npy file, or a table such as "1,2;2,1" or 1/3, which repeats [default: 1]
    #[arg(long, value_name = "TABLE", allow_hyphen_values = true)]
    horizontal: Option<OsString>,

    /// The upright dominoes' weights, by their upper cells [default: 1]
    #[arg(long, value_name = "TABLE", allow_hyphen_values = true)]
    vertical: Option<OsString>,
}

impl Pieces for Dominoes {
    type Region = RegionArguments;
    const WORDS: [&str; 5] = ["domino", "--board 8x8", "--aztec 200", "floor.csv", "vertical"];

    fn tables(&self) -> Vec<Option<&OsStr>> {
        vec![self.horizontal.as_deref(), self.vertical.as_deref()]
    }
}

#[derive(clap::Args)]
pub(crate) struct Lozenges {
    /// The weights of the lozenges v^, by their first cells: a CSV or .npy file, or a table such as "1,2;2,1" or 1/3, which repeats [default: 1]
    #[arg(long, value_name = "TABLE", allow_hyphen_values = true)]
    left: Option<OsString>,

    /// Those of the lozenges ^v [default: 1]
    #[arg(long, value_name = "TABLE", allow_hyphen_values = true)]
    right: Option<OsString>,

    /// Those of the lozenges of a ^ over a v [default: 1]
    #[arg(long, value_name = "TABLE", allow_hyphen_values = true)]
    below: Option<OsString>,
}

impl Pieces for Lozenges {
    type Region = TriangleArguments;
    const WORDS: [&str; 5] =
        ["lozenge", "--hexagon 4,4,4", "--hexagon 80,80,80", "shape.txt", "below"];

    fn tables(&self) -> Vec<Option<&OsStr>> {
        vec![self.left.as_deref(), self.right.as_deref(), self.below.as_deref()]
    }
}

#[derive(clap::Args)]
pub(crate) struct WeightedRegionArguments<P: Pieces> {
    #[command(flatten)]
    pub(crate) region: P::Region,

    #[command(flatten)]
    pieces: P,

    /// Multiply a tiling's weight by Q for each flip that leads to it from the lowest tiling; for regions without holes
    #[arg(long, value_name = "Q", allow_hyphen_values = true)]
    q: Option<OsString>,
}

impl<P: Pieces> WeightedRegionArguments<P> {
    pub(crate) fn has_flags(&self) -> bool {
        self.region.has_flags()
            || self.q.is_some()
            || self.pieces.tables().iter().any(Option::is_some)
    }

    /// The files that the region and the tables come from.
    pub(crate) fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        let tables = self.pieces.tables().into_iter().flatten();
        let files = tables.filter(|table| written(table).is_none()).map(Source::at);
        files.chain(self.region.source())
    }

    pub(crate) fn load(&self, context: &Context) -> Result<WeightedRegion, Failure> {
        Source::require_one_stdin(self.sources())?;
        let (region, q) = (self.region.load()?.into(), self.q.as_deref());
        WeightedRegion::new(region, self.pieces.tables(), q, context, |name, table| {
            if name == "q" || written(table).is_some() {
                return Ok(written_weights(name, &table.to_string_lossy())?);
            }
            let file = Source::at(table).open()?;
            Source::at(table).parse(|notices| read_weights(file, self.region.is_as_is(), notices))
        })
    }
}

/// The table's text, unless it names a file.
fn written(table: &OsStr) -> Option<&str> {
    table.to_str().filter(|text| is_written_weights(text, || Path::new(text).exists()))
}
