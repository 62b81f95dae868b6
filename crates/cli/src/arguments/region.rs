//! The arguments that name a region, on either lattice.

use std::io::Read;
use std::path::{Path, PathBuf};

use gridproof_core::domino::{Lattice, Region};
use gridproof_formats::input::{RegionOptions, read_region, read_triangles};

use crate::arguments::values::{parse_cell, parse_sides, parse_size};
use crate::io::source::Source;
use crate::process::failure::Failure;

/// The flags of one lattice's regions.
pub(crate) trait RegionFlags: clap::Args + Default + PartialEq + Send + 'static {
    /// A region's own may point the other way.
    const LATTICE: Lattice;

    fn file(&self) -> Option<&Path>;

    /// The file that the region comes from, if it does.
    fn source(&self) -> Option<Source<'_>>;

    fn is_as_is(&self) -> bool;

    /// Whether any was given but the file.
    fn has_flags(&self) -> bool;

    fn load(&self) -> Result<Region, Failure>;
}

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
    as_is: bool,
}

#[derive(clap::Args, Default, PartialEq)]
pub(crate) struct TriangleArguments {
    /// A drawing in which ^ and v are triangles and . is none, or a tiling, or - for standard input
    #[arg(value_name = "REGION", conflicts_with = "hexagon")]
    file: Option<PathBuf>,

    /// A hexagon, by its top side and the next two clockwise
    #[arg(long, value_name = "A,B,C", value_parser = parse_sides, allow_hyphen_values = true)]
    hexagon: Option<[u32; 3]>,

    /// Remove a triangle, counting from 1,1 at the drawing's top left; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell, allow_hyphen_values = true)]
    cut: Vec<(usize, usize)>,

    /// Drop the file's first N lines
    #[arg(long, value_name = "N", conflicts_with = "hexagon", allow_negative_numbers = true)]
    skip_rows: Option<u32>,

    /// Drop the first N fields of each line of a table, or N characters of a drawing
    #[arg(long, value_name = "N", conflicts_with = "hexagon", allow_negative_numbers = true)]
    skip_columns: Option<u32>,

    /// Leave out nothing of a text file: it has no labels, size or remarks
    #[arg(long)]
    as_is: bool,
}

/// For a command that takes a region of either lattice.
#[derive(clap::Args, Default, PartialEq)]
pub(crate) struct AnyRegionArguments {
    #[command(flatten)]
    squares: RegionArguments,

    /// A hexagon of triangles, by its top side and the next two clockwise
    #[arg(long, value_name = "A,B,C", value_parser = parse_sides, allow_hyphen_values = true, conflicts_with_all = ["file", "board", "aztec"])]
    hexagon: Option<[u32; 3]>,
}

impl RegionArguments {
    fn options(&self) -> RegionOptions<'_> {
        RegionOptions {
            cell: self.cell.as_deref(),
            block: self.block.map(|side| side as usize),
            threshold: self.threshold,
            invert: self.invert,
            ..text_options(self.skip_rows, self.skip_columns, self.as_is)
        }
    }
}

impl RegionFlags for RegionArguments {
    const LATTICE: Lattice = Lattice::SQUARE;

    fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    fn source(&self) -> Option<Source<'_>> {
        (self.board.is_none() && self.aztec.is_none()).then(|| Source::new(self.file()))
    }

    fn is_as_is(&self) -> bool {
        self.as_is
    }

    fn has_flags(&self) -> bool {
        *self != Self { file: self.file.clone(), ..Self::default() }
    }

    fn load(&self) -> Result<Region, Failure> {
        let region = match (self.board, self.aztec) {
            (Some((width, height)), _) => Region::rectangle(width, height).map_err(Failure::new)?,
            (_, Some(order)) => Region::aztec(order as usize).map_err(Failure::new)?,
            _ => {
                let source = Source::new(self.file());
                let file = source.open()?;
                source.parse(|notices| read_region(file, self.options(), notices))?
            }
        };
        less(region, &self.cut)
    }
}

impl RegionFlags for TriangleArguments {
    const LATTICE: Lattice = Lattice::triangular(true);

    fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    fn source(&self) -> Option<Source<'_>> {
        self.hexagon.is_none().then(|| Source::new(self.file()))
    }

    fn is_as_is(&self) -> bool {
        self.as_is
    }

    fn has_flags(&self) -> bool {
        *self != Self { file: self.file.clone(), ..Self::default() }
    }

    fn load(&self) -> Result<Region, Failure> {
        let Some([a, b, c]) = self.hexagon else {
            let (source, options) = (
                Source::new(self.file()),
                text_options(self.skip_rows, self.skip_columns, self.as_is),
            );
            let file = source.open()?;
            return less(
                source.parse(|notices| read_triangles(file, options, notices))?,
                &self.cut,
            );
        };
        less(Region::hexagon(a, b, c).map_err(Failure::new)?, &self.cut)
    }
}

impl AnyRegionArguments {
    pub(crate) fn source(&self) -> Option<Source<'_>> {
        self.squares.source().filter(|_| self.hexagon.is_none() && *self != Self::default())
    }

    /// `None` if no region is given. No file is one of both lattices, since `^` and `v` are no marks of squares.
    pub(crate) fn load(&self) -> Result<Option<Region>, Failure> {
        let Self { squares, hexagon } = self;
        let region = match (*hexagon, self.source()) {
            _ if *self == Self::default() => return Ok(None),
            (Some([a, b, c]), _) => Region::hexagon(a, b, c).map_err(Failure::new)?,
            (_, None) => return squares.load().map(Some),
            (_, Some(source)) => {
                let (mut file, mut bytes) = (source.open()?, Vec::new());
                source.parse(|notices| {
                    file.read_to_end(&mut bytes)?;
                    read_region(&bytes[..], squares.options(), notices).or_else(|error| {
                        notices.clear();
                        read_triangles(&bytes[..], squares.options(), notices).or(Err(error))
                    })
                })?
            }
        };
        less(region, &squares.cut).map(Some)
    }
}

fn text_options(
    skip_rows: Option<u32>,
    skip_columns: Option<u32>,
    as_is: bool,
) -> RegionOptions<'static> {
    let [skip_rows, skip_columns] =
        [skip_rows, skip_columns].map(|count| count.unwrap_or(0) as usize);
    RegionOptions { skip_rows, skip_columns, as_is, ..RegionOptions::default() }
}

fn less(mut region: Region, cut: &[(usize, usize)]) -> Result<Region, Failure> {
    for (index, &(row, column)) in cut.iter().enumerate() {
        region.cut(row - 1, column - 1).map_err(|_| {
            let (rows, columns) = (region.height(), region.width());
            let found = match () {
                () if cut[..index].contains(&(row, column)) => "a cell that is already cut",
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
