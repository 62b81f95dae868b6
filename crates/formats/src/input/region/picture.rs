//! PNG, PBM and PGM pictures, and which of their pixels are cells.

use std::io::{Cursor, Read};

use gridproof_core::domino::Region;
use image::ImageDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::pnm::PnmDecoder;
use num_integer::gcd;

use crate::input::error::{Notices, Parsed, refuse};

type Block = Option<usize>;

pub(super) fn read_png(mut source: impl Read, block: Block, notices: Notices) -> Parsed<Region> {
    let mut file = Vec::new();
    source.read_to_end(&mut file)?;
    let decoder = PngDecoder::new(Cursor::new(&file))?;
    if !file.windows(8).rev().any(|chunk| chunk == b"IEND\xAE\x42\x60\x82") {
        return refuse!("the picture is cut off");
    }
    // Deflate shrinks nothing by more than 1032 times, and a pixel may take one bit.
    in_blocks(decode(decoder, None, 8 * 1032 * file.len() as u64, notices)?, block, true, notices)
}

/// Tells a plain PBM or PGM file from a grid whose title starts with "P1".
pub(super) fn is_plain(text: &str) -> bool {
    let Some((magic, rest)) = text.trim_start().split_once([' ', '\t', '\n', '#']) else {
        return false;
    };
    ["P1", "P2", "p1"].contains(&magic)
        && (text.trim_start()[2..].starts_with('#')
            || !rest.trim_start().starts_with(char::is_alphabetic))
}

pub(super) fn read_plain(text: &str, block: Block, notices: Notices) -> Parsed<Region> {
    // Comments may stand among the pixels too.
    let lines =
        text.trim_start()[1..].lines().flat_map(|line| line.split('#').take(1).chain(["\n"]));
    let file: String = ["P"].into_iter().chain(lines).collect();
    let mut rest = file.as_bytes();
    let region = decode_netpbm(&mut rest, block, notices)?;
    match rest.trim_ascii() {
        [] => {}
        more if more.iter().all(|byte| b"01 \t\n".contains(byte)) => return refuse!("{MORE_DATA}"),
        _ => notices.push("skipped the text after the picture".to_owned().into()),
    }
    Ok(region)
}

const MORE_DATA: &str = "found more data after the picture's last cell, expected its end";

/// Memory follows the bytes that arrive, not the header.
pub(super) fn read_raw(mut source: impl Read, block: Block, notices: Notices) -> Parsed<Region> {
    let (mut start, mut raster) = (Vec::new(), Vec::new());
    source.by_ref().take(1 << 20).read_to_end(&mut start)?;
    let (rest, header) = PnmDecoder::new(&start[..])?.into_inner();
    let (width, height) = (header.width() as usize, header.height() as usize);
    let (packed, grey) = (Region::packed_len(width, height)?, header.as_graymap());
    let len = grey.map_or(packed, |grey| width * height * (1 + usize::from(grey.maxwhite > 255)));
    let head = &start[..start.len() - rest.len()];
    rest.chain(source).take(len as u64 + 16).read_to_end(&mut raster)?;
    // The format ends its header with one byte, but Windows programs write CRLF there.
    raster.drain(..usize::from(head.ends_with(b"\r") && raster.len() > len && raster[0] == b'\n'));
    match raster.get(len..) {
        None => {
            return refuse!(
                "the picture is cut off: found {} bytes of cells, expected {len}",
                raster.len()
            );
        }
        Some([] | [b'\n'] | [b'\r', b'\n']) => raster.truncate(len),
        Some(_) => return refuse!("{MORE_DATA}"),
    }
    if grey.is_some() {
        return decode_netpbm(&mut &[head, &raster].concat()[..], block, notices);
    }
    // A bitmap's rows are a region's own, so a billion cells need no more than their bits.
    in_blocks(Region::from_packed_rows(width, height, raster), block, false, notices)
}

fn decode_netpbm(file: &mut &[u8], block: Block, notices: Notices) -> Parsed<Region> {
    let (len, decoder) = (file.len() as u64, PnmDecoder::new(file)?);
    let white = decoder.header().maximal_sample();
    in_blocks(decode(decoder, Some(white), len, notices)?, block, white > 1, notices)
}

/// `white` is the file's own value for it, where the decoder stretches that. The file has `room` for so many pixels.
fn decode(
    decoder: impl ImageDecoder,
    white: Option<u32>,
    room: u64,
    notices: Notices,
) -> Parsed<Region> {
    let [clear, zero, one, dark, light] = [1u8, 2, 4, 8, 16];
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    if Region::packed_len(width, height).map(|_| (width * height) as u64 > room)? {
        return refuse!("the picture is cut off: it can't hold {width} × {height} pixels");
    }
    let (colour, mut bytes) = (decoder.color_type(), vec![0; decoder.total_bytes() as usize]);
    decoder.read_image(&mut bytes)?;
    let (len, is_deep) =
        (colour.bytes_per_pixel().into(), colour.bytes_per_pixel() > colour.channel_count());
    let full = if is_deep { 65535 } else { 255 };
    let unit = white.map_or(1, |white| if white < 255 { 0 } else { (full + white / 2) / white });
    let kind = |pixel: &[u8]| {
        let deep = |at: usize| u16::from_ne_bytes([pixel[2 * at], pixel[2 * at + 1]]).into();
        let sample = |at: usize| -> u32 { if is_deep { deep(at) } else { pixel[at].into() } };
        let [red, green, blue] = [0, 1, 2].map(|at| sample(at * usize::from(colour.has_color())));
        match red.max(green).max(blue) {
            _ if colour.has_alpha()
                && 2 * sample(usize::from(colour.channel_count()) - 1) < full =>
            {
                clear
            }
            0 => zero,
            most if most == unit => one,
            _ if (299 * red + 587 * green + 114 * blue) / 500 <= full => dark,
            _ => light,
        }
    };
    let kinds: Vec<u8> = bytes.chunks_exact(len).map(kind).collect();
    let (cells, notice) = match kinds.iter().fold(0, |seen, kind| seen | kind) {
        seen if seen == clear | light => (light, None),
        seen if seen | zero == zero | one && seen != zero && seen != 0 => {
            (one, Some("its only values are 0 and 1, so 1 is a cell"))
        }
        seen if seen & (zero | one | dark) == 0 => {
            (0, Some("no pixel is dark, so there are no cells"))
        }
        _ => (zero | one | dark, None),
    };
    notices.extend(notice.map(String::from).map(crate::message::Message::from));
    Ok(Region::from_fn(width, height, |row, column| kinds[row * width + column] & cells != 0)?)
}

/// Takes each block of pixels as one cell; or if the picture `may_be_enlarged`, points out blocks that would do.
fn in_blocks(
    pixels: Region,
    block: Block,
    may_be_enlarged: bool,
    notices: Notices,
) -> Parsed<Region> {
    let (width, height, mut first, mut side) = (pixels.width(), pixels.height(), None, 0);
    let differs = |row, column: usize| {
        pixels.contains(row, column) != pixels.contains(row, column.wrapping_sub(1))
    };
    let rows = (0..=height).filter(|_| may_be_enlarged || block.is_some());
    for (row, column) in rows.flat_map(|row| (0..=width).map(move |column| (row, column))) {
        // The shape's outline turns at this corner.
        if side != 1 && differs(row, column) != differs(row.wrapping_sub(1), column) {
            let (top, left) = *first.get_or_insert((row, column));
            side = gcd(gcd(side, row - top), column.abs_diff(left));
        }
    }
    let Some(k) = block else {
        let notice = format!(
            "each pixel is read as a cell; --block {side} takes each block of {side} × {side} as one"
        );
        notices.extend(
            (side > 1 && pixels.cells() < width * height)
                .then_some(notice)
                .map(crate::message::Message::from),
        );
        return Ok(pixels);
    };
    if side % k != 0 {
        return refuse!("found --block {k}, but the shape's largest blocks are {side} × {side}");
    }
    let (top, left) = first.map_or((0, 0), |(top, left)| (top % k, left % k));
    let is_cell = |row, column| pixels.contains(top + row * k, left + column * k);
    Ok(Region::from_fn((width - left) / k, (height - top) / k, is_cell)?)
}
