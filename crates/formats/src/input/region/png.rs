//! PNG pictures, decoded a row at a time. A dark and opaque pixel is a cell.

use std::io::{Cursor, Read};

use gridproof_core::domino::Region;
use png::{Decoder, DecodingError, Transformations};

use crate::input::error::InputError;

/// Each pass of an interlaced picture: its first column and row, and the steps between them.
const ADAM7: [(usize, usize, usize, usize); 7] = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
    (0, 1, 1, 2),
];

pub(super) fn read(mut source: impl Read) -> Result<Region, InputError> {
    // The size is judged from the header, before the rest of the file is read.
    let mut file = Vec::new();
    source.by_ref().take(33).read_to_end(&mut file)?;
    let (width, height) = Decoder::new(Cursor::new(&file)).read_header_info()?.size();
    let (width, height) = (width as usize, height as usize);
    Region::packed_len(width, height)?;
    source.read_to_end(&mut file)?;
    // Deflate shrinks nothing by more than 1032 times.
    if width.div_ceil(8) * height > file.len().saturating_mul(1032) {
        return Err(InputError::new(format_args!(
            "the PNG file is cut off: {} bytes can't hold {width} × {height} pixels",
            file.len()
        )));
    }

    let mut decoder = Decoder::new(Cursor::new(&file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info()?;
    let samples = reader.output_color_type().0.samples();
    let passes = if reader.info().interlaced { &ADAM7[..] } else { &[(0, 0, 1, 1)] };
    let mut region = Region::empty(width, height)?;
    for &(left, top, across, down) in passes.iter().filter(|pass| pass.0 < width) {
        for row in (top..height).step_by(down) {
            let pixels = reader
                .next_row()?
                .ok_or_else(|| InputError::new("the PNG file has too few rows"))?;
            for (pixel, column) in
                pixels.data().chunks_exact(samples).zip((left..width).step_by(across))
            {
                region.add_if(is_dark_and_opaque(pixel), row, column);
            }
        }
    }
    reader.finish()?;
    Ok(region)
}

fn is_dark_and_opaque(pixel: &[u8]) -> bool {
    let luma = match *pixel {
        [red, green, blue, ..] => {
            (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
        }
        _ => pixel[0].into(),
    };
    luma < 128 && (pixel.len() % 2 == 1 || pixel[pixel.len() - 1] >= 128)
}

impl From<DecodingError> for InputError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(_) => Self::new("the PNG file is cut off"),
            DecodingError::LimitsExceeded => {
                Self::new("found a PNG row or chunk of more than 64 MiB, expected less")
            }
            error => Self::new(format_args!("the PNG file is damaged: {error}")),
        }
    }
}
