//! PBM and PGM, plain and raw, as pbm(5) and pgm(5) describe them.

use std::io::Read;

use gridproof_core::domino::Region;

use super::pixels::Pixels;
use crate::input::error::{InputError, Notices, Parsed, refuse};

/// Tells a plain PBM or PGM file from a grid whose title starts with "P1".
pub fn is_plain(text: &str) -> bool {
    let Some(("P1" | "P2" | "p1", rest)) = text.split_at_checked(2) else { return false };
    rest.starts_with([' ', '\t', '\n', '#']) && !rest.trim_start().starts_with(char::is_alphabetic)
}

/// Memory follows the bytes that arrive, not the header.
pub fn read(source: &mut dyn Read, pixels: &mut Pixels, notices: Notices) -> Parsed<()> {
    let mut file = Vec::new();
    source.take(1 << 20).read_to_end(&mut file)?;
    let (is_bitmap, is_raw, mut rest) = (b"14".contains(&file[1]), file[1] > b'2', &file[2..]);
    let (width, height) = (number(&mut rest, ANY)?, number(&mut rest, ANY)?);
    let packed = Region::packed_len(width, height)?;
    let white = if is_bitmap { 1 } else { number(&mut rest, ANY)? };
    if !(1..=65535).contains(&white) {
        return refuse!("the picture is damaged: found {white} for white, expected 1 to 65535");
    }
    (pixels.width, pixels.height, pixels.white) = (width, height, white as u16);
    let sample_len = if white > 255 { 2 } else { 1 };
    let len = if is_bitmap { packed } else { width * height * sample_len };
    // The header ends with one byte, but Windows programs write CRLF there.
    skip_comment(&mut rest);
    let has_crlf = rest.starts_with(b"\r\n");
    file.drain(..file.len() - rest.len().saturating_sub(1));
    source.take(if is_raw { len as u64 + 4 } else { u64::MAX }).read_to_end(&mut file)?;
    file.drain(..usize::from(has_crlf && file.len() > len));
    if is_raw && file.len() < len {
        let found = file.len();
        return refuse!("the picture is cut off: found {found} bytes of cells, expected {len}");
    }

    // A raw bitmap's rows are a region's own, so a billion cells need no more than their bits.
    let (is_packed, mut row) = (is_raw && is_bitmap, Vec::new());
    let mut rest = &file[if is_packed { len } else { 0 }..];
    for _ in (0..height).filter(|_| !is_packed) {
        for _ in 0..width {
            let sample = match is_raw.then(|| rest.split_off(..sample_len)).flatten() {
                Some(bytes) => bytes.iter().fold(0, |high, &low| high << 8 | usize::from(low)),
                None => number(&mut rest, if is_bitmap { 1 } else { ANY })?,
            };
            if sample > white {
                return refuse!("the picture is damaged: found {sample}, expected at most {white}");
            }
            // In a bitmap, 1 is black.
            row.push(sample as u16 ^ u16::from(is_bitmap));
        }
        pixels.push(row.drain(..).map(|grey| [grey, grey, grey, white as u16]));
    }
    // Anything may follow a plain picture, but more pixels show that its size is wrong.
    match if is_raw { rest } else { rest.trim_ascii() } {
        [] | b"\n" | b"\r\n" => {}
        [first, ..] if !is_raw && !first.is_ascii_digit() => {
            notices.push("skipped the text after the picture".into())
        }
        _ => return refuse!("found more data after the picture's last cell, expected its end"),
    }
    if is_packed {
        file.truncate(len);
        pixels.planes[0] = file;
    }
    Ok(())
}

const ANY: usize = usize::MAX;

/// The next number, of at most so many digits.
fn number(rest: &mut &[u8], digits: usize) -> Parsed<usize> {
    while let [b' ' | 9..=13 | b'#', ..] = rest {
        skip_comment(rest);
        rest.split_off_first();
    }
    let (number, after) =
        rest.split_at(rest.iter().take(digits).take_while(|own| own.is_ascii_digit()).count());
    let fault = if rest.is_empty() { "the picture is cut off" } else { "the picture is damaged" };
    *rest = after;
    String::from_utf8_lossy(number).parse().map_err(|_| InputError::new(fault))
}

/// A comment may start anywhere, even straight after a number. The line's end is no part of it.
fn skip_comment(rest: &mut &[u8]) {
    if rest.starts_with(b"#") {
        *rest = &rest[rest.iter().take_while(|byte| !b"\r\n".contains(byte)).count()..];
    }
}
