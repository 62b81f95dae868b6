//! PNG, a row at a time.

use std::io::{Cursor, Read};

use gridproof_core::domino::Region;
use png::{BitDepth, ColorType, Decoder, DecodingError, InterlaceInfo, Transformations};

use super::pixels::Pixels;
use crate::input::error::{InputError, Parsed, refuse};

pub fn read(source: &mut dyn Read, pixels: &mut Pixels) -> Parsed<()> {
    let mut file = Vec::new();
    source.read_to_end(&mut file)?;
    let mut decoder = Decoder::new(Cursor::new(&file));
    decoder.set_transformations(Transformations::EXPAND);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let (width, height) = (width as usize, height as usize);
    let (len, row_len) = (Region::packed_len(width, height)?, width.div_ceil(8));
    // Deflate shrinks nothing by more than 1032 times.
    let has_end = file.windows(8).rev().any(|chunk| chunk == b"IEND\xAE\x42\x60\x82");
    if len / 1032 > file.len() || !has_end {
        return refuse!("the picture is cut off");
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (kind, depth) = reader.output_color_type();
    let (white, sample_len) = if depth == BitDepth::Sixteen { (u16::MAX, 2) } else { (255, 1) };
    let colour = |pixel: &[u8]| {
        let byte = |at: usize| u16::from(pixel[at]);
        let sample = |at| if white > 255 { byte(2 * at) << 8 | byte(2 * at + 1) } else { byte(at) };
        match kind {
            ColorType::Grayscale => [sample(0), sample(0), sample(0), white],
            ColorType::GrayscaleAlpha => [0, 0, 0, 1].map(sample),
            ColorType::Rgba => [0, 1, 2, 3].map(sample),
            _ => [sample(0), sample(1), sample(2), white],
        }
    };
    (pixels.width, pixels.height, pixels.white) = (width, height, white);
    pixels.is_coloured = kind != ColorType::Grayscale;
    let (mut interlaced, mut above) = (None, Vec::new());
    while let Some(row) = reader.next_interlaced_row().map_err(damaged)? {
        // A large shape has many equal rows, which need not be sorted again.
        if interlaced.is_none() && row.data() == above {
            pixels.planes.iter_mut().for_each(|own| own.extend_from_within(own.len() - row_len..));
            continue;
        }
        row.data().clone_into(&mut above);
        pixels.push(row.data().chunks_exact(kind.samples() * sample_len).map(colour));
        // A row of an interlaced picture holds every so many pixels of one of its rows.
        if let InterlaceInfo::Adam7(pass) = row.interlace() {
            let planes = interlaced.get_or_insert_with(|| [vec![0; len], vec![0; len]]);
            for (plane, bits) in planes.iter_mut().zip(std::mem::take(&mut pixels.planes)) {
                png::expand_interlaced_row(plane, row_len, &bits, pass, 1);
            }
        }
    }
    interlaced.into_iter().for_each(|planes| pixels.planes = planes);
    Ok(())
}

fn damaged(error: DecodingError) -> InputError {
    let fault = if let DecodingError::IoError(_) = error { "cut off" } else { "damaged" };
    InputError::new(format_args!("the picture is {fault}: {error}"))
}
