//! A region by its name in a link: `8x8`, `aztec-20`, `hexagon-3-4-5`, `contest-7-17-25-40`, `blank` or `drawn-WxH-BITS`.

use gridproof_core::domino::{CutBoard, Region};
use gridproof_formats::input::{RegionOptions, read_region};
use gridproof_formats::wording::quoted;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::call::Call;
use crate::failure::{Failure, file_word};
use crate::packed::{pack, unpack};

/// Any region of this size fits a link, and its picture a canvas.
const MOST_SQUARES: u64 = 1 << 22;
const LONGEST_SIDE: u64 = 1 << 14;
/// The name under which the page saves a region.
const FILE: &str = "region.txt";

pub(crate) struct Named {
    pub(crate) region: Region,
    pub(crate) contest: Option<CutBoard>,
    /// What names it to the program.
    pub(crate) arguments: String,
}

impl Named {
    pub(crate) fn parse(name: &str) -> Result<Self, Failure> {
        let unknown = || {
            let expected = "a name such as 8x8, aztec-20, hexagon-3-4-5 or contest-7-17-25-40";
            Failure::new(format_args!("found the region {}, expected {expected}", quoted(name)))
        };
        let number = |text: &str| text.parse::<u32>().map(u64::from).map_err(|_| unknown());
        let size = |text: &str| {
            let (width, height) = text.split_once('x').ok_or_else(unknown)?;
            Ok::<_, Failure>((number(width)?, number(height)?))
        };
        let numbers = |text: &str| text.split('-').map(number).collect::<Result<Vec<_>, _>>();
        let plain = |region, arguments| Ok(Self { region, contest: None, arguments });
        match name.split_once('-').unwrap_or((name, "")) {
            ("blank", "") => plain(Region::empty(1, 1)?, FILE.into()),
            ("aztec", order) => {
                let order = number(order)?;
                let arguments = format!("--aztec {order}");
                fit_page((2 * order, 2 * order), "domino", &arguments)?;
                plain(Region::aztec(order as usize)?, arguments)
            }
            ("hexagon", sides) => {
                let [a, b, c] = numbers(sides)?[..] else { return Err(unknown()) };
                let arguments = format!("--hexagon {a},{b},{c}");
                let width = if a.min(b).min(c) == 0 { 0 } else { 2 * a + b + c - 1 };
                fit_page((width, b + c), "lozenge", &arguments)?;
                plain(Region::hexagon(a as u32, b as u32, c as u32)?, arguments)
            }
            ("contest", rest) => {
                let [side, a, b, c] = numbers(rest)?[..] else { return Err(unknown()) };
                Self::contest(side, [a, b, c])
            }
            ("drawn", rest) => {
                let (sides, bits) = rest.split_once('-').ok_or_else(unknown)?;
                let (width, height) = fit_page(size(sides)?, "domino", FILE)?;
                let len = Region::packed_len(width, height)?;
                let bits = unpack(bits, len).filter(|bits| bits.len() == len).ok_or_else(|| {
                    Failure::new("the region's cells are damaged; was the link cut short?")
                })?;
                plain(Region::from_packed_rows(width, height, bits), FILE.into())
            }
            _ => {
                let sides = size(name)?;
                let arguments = format!("--board {}x{}", sides.0, sides.1);
                let (width, height) = fit_page(sides, "domino", &arguments)?;
                plain(Region::rectangle(width, height)?, arguments)
            }
        }
    }

    fn contest(side: u64, cuts: [u64; 3]) -> Result<Self, Failure> {
        let contest = Some(CutBoard::new(side as u32, cuts).map_err(Failure::new)?);
        let cuts = cuts.map(|cell| (((cell - 1) / side) as usize, ((cell - 1) % side) as usize));
        let flags = cuts.map(|(row, column)| format!(" --cut {},{}", row + 1, column + 1));
        let arguments = format!("--board {side}x{side}{}", flags.concat());
        let (side, _) = fit_page((side, side), "domino", &arguments)?;
        let mut region = Region::rectangle(side, side)?;
        cuts.into_iter().try_for_each(|(row, column)| region.cut(row, column))?;
        Ok(Self { region, contest, arguments })
    }
}

fn fit_page(
    (width, height): (u64, u64),
    game: &str,
    arguments: &str,
) -> Result<(usize, usize), Failure> {
    // What the program refuses too gets no command.
    let fit = |side: u64| usize::try_from(side).unwrap_or(usize::MAX);
    Region::packed_len(fit(width), fit(height))?;
    if width == 0 || height == 0 {
        return Err(Failure::new("found a side of 0, expected at least 1"));
    }
    if width.max(height) > LONGEST_SIDE || width * height > MOST_SQUARES {
        return Err(Failure::too_large(
            format_args!(
                "found {width} × {height} squares, and the page shows up to {MOST_SQUARES}, with {LONGEST_SIDE} along a side"
            ),
            format!("gridproof {game} tile {arguments} --output tiling.png"),
        ));
    }
    Ok((width as usize, height as usize))
}

fn drawn_name(region: &Region) -> String {
    format!("drawn-{}x{}-{}", region.width(), region.height(), pack(region.packed_rows()))
}

/// The region as a file that the program reads.
pub(crate) fn drawing(region: &Region) -> Vec<u8> {
    let row = |row| {
        let mark = move |column| match region.lattice() {
            _ if !region.contains(row, column) => b'.',
            lattice if !lattice.is_triangular() => b'#',
            lattice if lattice.is_dark(row, column) => b'^',
            _ => b'v',
        };
        (0..region.width()).map(mark).chain([b'\n'])
    };
    (0..region.height()).flat_map(row).collect()
}

#[derive(Deserialize, TS)]
pub(crate) struct Stroke {
    region: String,
    /// As `(x, y)` from the box's top left square. They may lie outside the box.
    squares: Vec<(i32, i32)>,
    /// By default, the opposite of what the first square is.
    adds: Option<bool>,
}

/// The region after a stroke, in the least box that holds it, and that box's place in the old one.
#[derive(Serialize, TS)]
pub(crate) struct Painted {
    region: String,
    x: i64,
    y: i64,
    adds: bool,
}

pub(crate) fn paint(
    Stroke { region, squares, adds }: Stroke,
    _: &Call,
) -> Result<Painted, Failure> {
    let old = Named::parse(&region)?.region;
    let was_cell = |x: i64, y: i64| x >= 0 && y >= 0 && old.contains(y as usize, x as usize);
    let squares = Vec::from_iter(squares.into_iter().map(|(x, y)| (i64::from(x), i64::from(y))));
    let adds = adds.unwrap_or_else(|| squares.first().is_some_and(|&(x, y)| !was_cell(x, y)));
    let named = |region, x, y| Ok(Painted { region, x, y, adds });
    let changed = Vec::from_iter(squares.into_iter().filter(|&(x, y)| was_cell(x, y) != adds));
    if changed.is_empty() {
        return named(region, 0, 0);
    }

    let mut kept = old;
    for &(x, y) in changed.iter().filter(|_| !adds) {
        // A stroke may cross itself, and find the cell gone.
        let _ = kept.cut(y as usize, x as usize);
    }
    let added = if adds { &changed[..] } else { &[] };
    let row_ends = (0..kept.height()).flat_map(|row| {
        let mut cells = (0..kept.width()).filter(|&column| kept.contains(row, column));
        [cells.next(), cells.next_back()].into_iter().flatten().map(move |x| (x as i64, row as i64))
    });
    let (xs, ys): (Vec<_>, Vec<_>) = row_ends.chain(added.iter().copied()).unzip();
    let span = |all: &[i64]| Some((*all.iter().min()?, all.iter().max()? - all.iter().min()? + 1));
    let Some(((left, width), (top, height))) = span(&xs).zip(span(&ys)) else {
        return named("blank".into(), 0, 0);
    };
    let (width, height) =
        fit_page((width as u64, height as u64), "domino", FILE).map_err(|_| {
            Failure::new("that square is too far from the others for the page to show both")
        })?;
    let mut new = Region::from_fn(width, height, |row, column| {
        let (x, y) = (column as i64 + left, row as i64 + top);
        x >= 0 && y >= 0 && kept.contains(y as usize, x as usize)
    })?;
    added.iter().for_each(|&(x, y)| new.add_if(true, (y - top) as usize, (x - left) as usize));
    named(drawn_name(&new), left, top)
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RegionFile {
    name: String,
    cell: Option<String>,
    skip_rows: usize,
    skip_columns: usize,
    as_is: bool,
    block: Option<std::num::NonZeroUsize>,
    threshold: Option<u8>,
    invert: bool,
}

/// The region's name, and the reader's notices.
pub(crate) fn read(file: RegionFile, call: &Call) -> Result<(String, Vec<String>), Failure> {
    let RegionFile { name, cell, skip_rows, skip_columns, as_is, block, threshold, invert } = file;
    let (cell, block, mut notices) = (cell.as_deref(), block.map(usize::from), Vec::new());
    let options = RegionOptions { cell, skip_rows, skip_columns, as_is, block, threshold, invert };
    let region = read_region(&call.file[..], options, &mut notices)
        .map_err(|error| Failure::new(format_args!("{name}: {error}")))?;
    fit_page((region.width() as u64, region.height() as u64), "domino", &file_word(&name))?;
    Ok((drawn_name(&region), notices.iter().map(ToString::to_string).collect()))
}
