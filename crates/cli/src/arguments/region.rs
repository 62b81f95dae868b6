//! The arguments that name a region.

use std::path::PathBuf;

use gridproof_core::domino::Region;
use gridproof_formats::input::{RegionOptions, read_region};

use crate::arguments::values::{parse_cell, parse_size};
use crate::io::source::Source;
use crate::process::failure::Failure;

#[derive(clap::Args, Default, PartialEq)]
pub(crate) struct RegionArguments {
    /// A picture (PBM, PGM, PNG), a .npy mask, a table, a drawing or a tiling, or - for standard input
    #[arg(value_name = "REGION", conflicts_with_all = ["board", "aztec"])]
    file: Option<PathBuf>,

    /// A rectangle, W columns by H rows
    #[arg(long, value_name = "WxH", value_parser = parse_size, conflicts_with = "aztec")]
    board: Option<(usize, usize)>,

    /// The Aztec diamond of this order
    #[arg(long, value_name = "ORDER", allow_negative_numbers = true)]
    aztec: Option<u32>,

    /// Remove a cell, counting from 1,1 at the top left; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell, allow_hyphen_values = true)]
    cut: Vec<(usize, usize)>,

    /// The marks that are cells in a text file [default: the one of # X O 1 * that it uses]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, conflicts_with_all = ["board", "aztec"],
          value_parser = clap::builder::NonEmptyStringValueParser::new())]
    cell: Option<String>,

    /// Drop a text file's first N lines
    #[arg(long, value_name = "N", conflicts_with_all = ["board", "aztec"], allow_negative_numbers = true)]
    skip_rows: Option<u32>,

    /// Drop the first N fields of each line of a table, or N characters of a drawing
    #[arg(long, value_name = "N", conflicts_with_all = ["board", "aztec"], allow_negative_numbers = true)]
    skip_columns: Option<u32>,

    /// Take each block of K × K pixels of a picture as one cell
    #[arg(long, value_name = "K", conflicts_with_all = ["board", "aztec"], value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    block: Option<u32>,

    /// Take the pixels of a picture that are darker than LEVEL, from 0 to 255
    #[arg(long, value_name = "LEVEL", conflicts_with_all = ["board", "aztec"], allow_negative_numbers = true)]
    threshold: Option<u8>,

    /// Take a picture's other pixels as the cells
    #[arg(long, conflicts_with_all = ["board", "aztec"])]
    invert: bool,

    /// Leave out nothing of a text file: it has no labels, size or remarks
    #[arg(long)]
    pub(crate) as_is: bool,
}

impl RegionArguments {
    pub(crate) fn is_given(&self) -> bool {
        *self != Self::default()
    }

    /// The file that the region comes from, if it does.
    pub(crate) fn source(&self) -> Option<Source<'_>> {
        (self.board.is_none() && self.aztec.is_none()).then(|| Source::new(self.file.as_deref()))
    }

    pub(crate) fn load(&self) -> Result<Region, Failure> {
        let mut region = match (self.board, self.aztec) {
            (Some((width, height)), _) => Region::rectangle(width, height).map_err(Failure::new)?,
            (_, Some(order)) => Region::aztec(order as usize).map_err(Failure::new)?,
            _ => {
                let source = Source::new(self.file.as_deref());
                let file = source.open()?;
                let options = RegionOptions {
                    cell: self.cell.as_deref(),
                    skip_rows: self.skip_rows.unwrap_or(0) as usize,
                    skip_columns: self.skip_columns.unwrap_or(0) as usize,
                    block: self.block.map(|side| side as usize),
                    as_is: self.as_is,
                    threshold: self.threshold,
                    invert: self.invert,
                };
                source.parse(|notices| read_region(file, options, notices))?
            }
        };
        for (index, &(row, column)) in self.cut.iter().enumerate() {
            region.cut(row - 1, column - 1).map_err(|_| {
                let (rows, columns) = (region.height(), region.width());
                let found = match () {
                    () if self.cut[..index].contains(&(row, column)) => {
                        "a cell that is already cut"
                    }
                    () if row <= rows && column <= columns => "a gap",
                    () => &format!("a place outside the {rows} rows and {columns} columns"),
                };
                Failure::new(format_args!(
                    "--cut {row},{column}: found {found}, expected a cell of the region"
                ))
            })?;
        }
        Ok(region)
    }
}
