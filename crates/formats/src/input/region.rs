//! Reads a region from a picture, an array or text. The content decides which, not the name.

use std::io::Read;

use gridproof_core::domino::Region;
use unicode_segmentation::UnicodeSegmentation;

use super::error::{InputError, Notices, Parsed, refuse};
use super::marks::Marks;
use super::npy::{Array, Number};
use super::picture::{self, netpbm, pixels::Pixels, png};
use super::table::form::{Form, is_blank};
use super::table::{self, rows::Entries};
use super::text::read_text;
use crate::message;
use crate::message::Parameter;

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

impl RegionOptions<'_> {
    /// Fails if one was given that is for another kind of file.
    fn require_for(self, found: &str) -> Parsed<()> {
        let given = [
            ("cell", self.cell.is_some(), "text"),
            ("skip_rows", self.skip_rows > 0, "text"),
            ("skip_columns", self.skip_columns > 0, "text"),
            ("block", self.block.is_some(), "a picture"),
            ("threshold", self.threshold.is_some(), "a picture"),
            ("invert", self.invert, "a picture"),
        ];
        let misplaced = given.into_iter().find(|own| own.1 && own.2 != found);
        let Some((name, _, kind)) = misplaced else { return Ok(()) };
        Err(message!["found ", found, ", but ", Parameter::named(name), " is for ", kind].into())
    }
}

/// Whatever is left out or assumed goes to `notices`.
pub fn read_region(
    mut source: impl Read,
    options: RegionOptions,
    notices: Notices,
) -> Parsed<Region> {
    let (mut start, mut pixels) = (Vec::new(), Pixels::default());
    pixels.threshold = options.threshold;
    source.by_ref().take(4).read_to_end(&mut start)?;
    let whole: &mut dyn Read = &mut start.as_slice().chain(source);
    let foreign = |found| refuse!("found {found}, expected PBM, PGM, PNG, .npy or text");
    match start[..] {
        [0x89, b'P', b'N', b'G'] => png::read(whole, &mut pixels)?,
        [b'P', b'4' | b'5', b' ' | 9..=13 | b'#', _] => netpbm::read(whole, &mut pixels, notices)?,
        [0x93, b'N', b'U', b'M'] => return options.require_for("an array").and(read_mask(whole)),
        [b'P', b'3' | b'6' | b'7', b'\n' | b'\r', _] => foreign("a colour Netpbm picture")?,
        [0xFF, 0xD8, 0xFF, _] | [b'G', b'I', b'F', b'8'] => foreign("a JPEG or GIF picture")?,
        [b'%', b'P', b'D', b'F'] => foreign("a PDF")?,
        [b'P', b'K', 3, 4] | [0xD0, 0xCF, 0x11, _] => foreign("a workbook (save a sheet as CSV)")?,
        _ => match read_text(whole)? {
            text if !netpbm::is_plain(text.trim_start()) => {
                return read_written(&text, options, notices);
            }
            text => netpbm::read(&mut text.trim_start().as_bytes(), &mut pixels, notices)?,
        },
    }
    options.require_for("a picture")?;
    picture::cells(pixels, options.block, options.invert, notices)
}

fn read_mask(source: &mut dyn Read) -> Parsed<Region> {
    let array = Array::open(source)?;
    let (mut region, mut cell) = (Region::empty(array.columns, array.rows)?, None);
    array.each(|row, column, number| {
        if [Number::Whole(0), Number::Single(0.0), Number::Double(0.0)].contains(&number) {
            return Ok(());
        }
        region.add_if(true, row, column);
        match *cell.get_or_insert(number) {
            cell if cell == number => Ok(()),
            cell => refuse!("found {cell} and {number}, expected 0 and one more; save mask != 0"),
        }
    })?;
    Ok(region)
}

/// A drawing of `^` and `v`, or a tiling of lozenges. It has only the options that leave things out.
pub fn read_triangles(
    source: impl Read,
    options: RegionOptions,
    notices: Notices,
) -> Parsed<Region> {
    let text = read_text(source)?;
    let triangle = |mark| match mark {
        'L' | 'R' | 'B' => '^',
        'l' | 'r' | 'b' => 'v',
        other => other,
    };
    let drawn = |tiling: &str| String::from_iter(tiling.chars().map(triangle));
    let text = match (saved_tiling(&text, "lozenge", notices)?, text.split_once('\n')) {
        (Some(tiling), _) => drawn(&tiling),
        (None, Some((title, tiling))) if title.starts_with("Tiled with ") => {
            format!("{title}\n{}", drawn(tiling))
        }
        _ => text,
    };
    read_grid(&text, Marks::Triangles, options, notices)
}

fn read_written(text: &str, options: RegionOptions, notices: Notices) -> Parsed<Region> {
    options.require_for("text")?;
    let tiling = saved_tiling(text, "domino", notices)?;
    let title = text.lines().next().unwrap_or_default();
    let is_tiling =
        tiling.is_some() || title.starts_with("Tiled with ") && !title.contains("lozenge");
    let marks = options.cell.or(is_tiling.then_some("<>^v#")).map_or(Marks::Usual, Marks::Chosen);
    read_grid(tiling.as_deref().unwrap_or(text), marks, options, notices)
}

/// The rows of the first proof, if the text holds proofs about this piece.
fn saved_tiling(text: &str, piece: &str, notices: Notices) -> Parsed<Option<String>> {
    #[derive(serde::Deserialize)]
    struct Proof {
        tiling: Vec<String>,
    }
    let is_proof =
        text.trim_start().starts_with('{') && text.contains(&format!("\"gridproof.{piece}/"));
    let mut proofs = serde_json::Deserializer::from_str(text).into_iter::<Proof>();
    let proof = is_proof.then(|| proofs.next()).flatten().transpose().map_err(InputError::new)?;
    let has_more = is_proof && proofs.next().is_some();
    notices.extend(has_more.then(|| "skipped all but the first tiling".into()));
    Ok(proof.map(|proof| proof.tiling.join("\n")))
}

fn read_grid(text: &str, marks: Marks, options: RegionOptions, notices: Notices) -> Parsed<Region> {
    let lines = text.lines().skip(options.skip_rows).collect();
    let lines = less_columns(lines, options.skip_columns, marks);
    table::read(text, lines, &marks, options.as_is, notices)
}

/// Drops the first fields of a table, or the first characters of a drawing.
fn less_columns<'a>(lines: Vec<&'a str>, count: usize, marks: Marks) -> Vec<&'a str> {
    let middle = lines[lines.len() / 2..].iter().chain(&lines).find(|line| !is_blank(line));
    let Some(&middle) = middle.filter(|_| count > 0) else { return lines };
    let is_mark = |field: &str| marks.is_entry(field);
    let form = Form::all(&[middle], is_mark)[0];
    let is_drawn =
        !form.names(middle).all(is_mark) && middle.split_inclusive(|_| true).all(is_mark);
    if middle.contains(form.0) && !is_drawn {
        return form.cut(&form.rows(&lines).0, count);
    }
    let cut = |line: &'a str| &line[line.graphemes(true).take(count).map(str::len).sum()..];
    lines.into_iter().map(cut).collect()
}
