//! Portable bitmaps, plain (P1) and raw (P4). Memory follows the bytes that arrive, not the header.

use std::io::{BufRead, Read};

use gridproof_core::domino::Region;

use crate::input::error::InputError;
use crate::wording::quoted;

/// Tells a P1 file from a grid whose title starts with "P1".
pub(super) fn is_plain(text: &str) -> bool {
    let after_magic =
        text.trim_start().strip_prefix(['P', 'p']).and_then(|rest| rest.strip_prefix('1'));
    after_magic.is_some_and(|rest| {
        rest.starts_with([' ', '\t', '\n', '#'])
            && !rest.trim_start().starts_with(char::is_alphabetic)
    })
}

pub(super) fn read(mut source: impl BufRead) -> Result<Region, InputError> {
    let mut magic = [0; 2];
    source.read_exact(&mut magic)?;
    let (width, _) = read_size(&mut source, "width")?;
    let (height, end_of_header) = read_size(&mut source, "height")?;
    let len = Region::packed_len(width, height)?;
    let bits = match magic[1] {
        b'4' => read_raw(source, len, end_of_header)?,
        _ => read_plain(source, width, height)?,
    };
    Ok(Region::from_packed_rows(width, height, bits))
}

/// The next byte, with a comment read as the line break that ends it.
fn next_byte(source: &mut impl BufRead) -> Result<Option<u8>, InputError> {
    let byte = source.bytes().next().transpose()?;
    if byte == Some(b'#') {
        source.skip_until(b'\n')?;
        return Ok(Some(b'\n'));
    }
    Ok(byte)
}

/// A number of the header, and the space after it.
fn read_size(source: &mut impl BufRead, what: &str) -> Result<(usize, u8), InputError> {
    let mut word = Vec::new();
    let end = loop {
        match next_byte(source)? {
            Some(byte) if byte.is_ascii_whitespace() && word.is_empty() => {}
            Some(byte) if !byte.is_ascii_whitespace() && word.len() < 30 => word.push(byte),
            end => break end.unwrap_or(b'\n'),
        }
    };
    let word = String::from_utf8_lossy(&word);
    let found = if word.is_empty() { "the end of the file".to_owned() } else { quoted(&word) };
    let size = word.parse().ok().filter(|_| end.is_ascii_whitespace());
    Ok((
        size.ok_or_else(|| {
            InputError::new(format_args!(
                "PBM header: found {found}, expected the {what}, at most 1073741824"
            ))
        })?,
        end,
    ))
}

fn read_raw(source: impl BufRead, len: usize, end_of_header: u8) -> Result<Vec<u8>, InputError> {
    let mut bits = Vec::new();
    source.take(len as u64 + 16).read_to_end(&mut bits)?;
    // The format ends its header with one byte, but Windows programs write CRLF there.
    if end_of_header == b'\r' && bits.len() > len && bits[0] == b'\n' {
        bits.remove(0);
    }
    if bits.len() < len {
        return Err(InputError::new(format_args!(
            "the PBM file is cut off: found {} bytes of cells, expected {len}",
            bits.len()
        )));
    }
    if !matches!(bits[len..], [] | [b'\n'] | [b'\r', b'\n']) {
        return Err(InputError::new(format_args!(
            "found more data after the PBM file's {len} bytes of cells, expected its end"
        )));
    }
    bits.truncate(len);
    Ok(bits)
}

fn read_plain(
    mut source: impl BufRead,
    width: usize,
    height: usize,
) -> Result<Vec<u8>, InputError> {
    let mut next_mark = || loop {
        match next_byte(&mut source) {
            Ok(Some(byte)) if byte.is_ascii_whitespace() => {}
            other => return other,
        }
    };
    let mut bits = Vec::new();
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        let mark = next_mark()?;
        let Some(digit @ (b'0' | b'1')) = mark else {
            let found = mark.map_or("the end of the file".to_owned(), |byte| {
                quoted(&String::from_utf8_lossy(&[byte]))
            });
            return Err(InputError::new(format_args!(
                "PBM row {}, column {}: found {found}, expected 0 or 1",
                row + 1,
                column + 1
            )));
        };
        let earlier = if column % 8 == 0 { 0 } else { bits.pop().unwrap_or(0) };
        bits.push(earlier | (digit - b'0') << (7 - column % 8));
    }
    if next_mark()?.is_some() {
        return Err(InputError::new(format_args!(
            "found more data after the PBM file's {width} × {height} cells, expected its end"
        )));
    }
    Ok(bits)
}
