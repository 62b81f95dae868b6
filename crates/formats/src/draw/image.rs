//! The formats of pictures, and their limits.

use std::io::{self, Write};

use super::canvas::Picture;
use super::{raster, svg};

/// However thin, a picture still has its margins and its caption.
const LONGEST_SIDE: u64 = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Svg,
    Png,
}

impl ImageFormat {
    /// Refuses a picture that viewers could not open.
    pub fn admit(self, columns: u64, rows: u64) -> Result<(), TooLarge> {
        let (most, advice) = match self {
            Self::Svg => (1 << 20, "an SVG picture; try PNG"),
            Self::Png => (1 << 27, "a PNG picture"),
        };
        TooLarge::unless_within(columns, rows, most, advice)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("found {columns} × {rows} cells, expected at most {most} {what}")]
pub struct TooLarge {
    columns: u64,
    rows: u64,
    most: u64,
    what: String,
}

impl TooLarge {
    pub(super) fn unless_within(
        columns: u64,
        rows: u64,
        most: u64,
        picture: &str,
    ) -> Result<(), Self> {
        let side_is_too_long = columns.max(rows) > LONGEST_SIDE;
        let (most, what) = match columns * rows > most {
            _ if side_is_too_long && most > LONGEST_SIDE => {
                (LONGEST_SIDE, "along a side of a picture".to_owned())
            }
            true => (most, format!("in {picture}")),
            false => return Ok(()),
        };
        Err(Self { columns, rows, most, what })
    }
}

pub fn write_image(
    picture: &dyn Picture,
    format: ImageFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        ImageFormat::Svg => svg::write(picture, out),
        ImageFormat::Png => raster::write_png(picture, out),
    }
}
