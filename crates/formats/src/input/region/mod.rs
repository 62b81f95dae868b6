//! Reads a region from a picture or from text. The content decides which, not the name.

pub(super) mod fields;
pub(super) mod grid;
mod labels;
mod list;
pub(super) mod marks;
mod picture;
mod remarks;
mod rows;
mod size;
mod spaces;

use std::io::Read;

use gridproof_core::domino::Region;

use self::marks::Marks;
use super::error::{InputError, Notices, Parsed, refuse};
use super::text::read_text;

/// What the user has said about a file.
#[derive(Clone, Copy, Default)]
pub struct RegionOptions<'a> {
    /// The marks of a text that are cells.
    pub cell: Option<&'a str>,
    pub skip_rows: usize,
    pub skip_columns: usize,
    /// Nothing in the file is to be left out.
    pub as_is: bool,
    /// The side of a cell in a picture, in pixels.
    pub block: Option<usize>,
    /// The grey, from 0 to 255, that parts a picture's dark pixels from its light ones.
    pub threshold: Option<u8>,
    /// A picture's other pixels are the cells.
    pub invert: bool,
}

/// Whatever is left out or assumed goes to `notices`.
pub fn read_region(
    mut source: impl Read,
    options: RegionOptions,
    notices: Notices,
) -> Parsed<Region> {
    let (RegionOptions { cell, skip_rows, skip_columns, block, .. }, mut start) =
        (options, Vec::new());
    source.by_ref().take(4).read_to_end(&mut start)?;
    let whole = start.as_slice().chain(source);
    let foreign = |found| refuse!("found {found}, expected PBM, PGM, PNG or text");
    let picture = match start[..] {
        [0x89, b'P', b'N', b'G'] => picture::read_png(whole, block, notices),
        [b'P', b'4' | b'5', b' ' | 9..=13 | b'#', ..] => picture::read_raw(whole, block, notices),
        [b'P', b'3' | b'6' | b'7', b'\n' | b'\r', ..] => foreign("a colour Netpbm picture"),
        [0xFF, 0xD8, 0xFF, _] | [b'G', b'I', b'F', b'8'] => foreign("a JPEG or GIF picture"),
        [b'P', b'K', 3, 4] | [0xD0, 0xCF, 0x11, _] => foreign("a workbook (save a sheet as CSV)"),
        [0x93, b'N', b'U', b'M'] => foreign("a binary NumPy array (save it with numpy.savetxt)"),
        _ => match read_text(whole)? {
            text if picture::is_plain(&text) => picture::read_plain(&text, block, notices),
            _ if block.is_some() => refuse!("found text, but --block is for pictures"),
            text => return read_written(&text, options, notices),
        },
    };
    if picture.is_ok() && (cell.is_some() || skip_rows > 0 || skip_columns > 0) {
        return refuse!("found a picture, but --cell, --skip-rows and --skip-columns are for text");
    }
    picture
}

fn read_written(text: &str, options: RegionOptions, notices: Notices) -> Parsed<Region> {
    #[derive(serde::Deserialize)]
    struct Proof {
        tiling: Vec<String>,
    }
    let is_proof = text.trim_start().starts_with('{') && text.contains("\"gridproof.domino/");
    let mut proofs = serde_json::Deserializer::from_str(text).into_iter::<Proof>();
    let tiling = is_proof.then(|| proofs.next()).flatten().transpose().map_err(InputError::new)?;
    let tiling = tiling.map(|proof| proof.tiling.join("\n"));
    notices.extend(
        (is_proof && proofs.next().is_some()).then(|| "skipped all but the first tiling".into()),
    );
    let tiles = (is_proof || text.starts_with("Tiled with ")).then_some("<>^v#");
    let lines =
        Vec::from_iter(fields::lines(tiling.as_deref().unwrap_or(text)).skip(options.skip_rows));
    grid::read(
        &lines,
        options.skip_columns,
        options.cell.or(tiles).map_or(Marks::Usual, Marks::Chosen),
        notices,
    )
}
