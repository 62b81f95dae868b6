//! The formats of pictures, and their limits.

use std::io::{self, Write};

use super::canvas::Picture;
use super::style::{Outlines, Shown, Style};
use super::{pdf, raster, svg, tikz};

/// However thin, a picture still has its margins and its caption.
const LONGEST_SIDE: u64 = 1 << 17;
const MOST_PIXELS: u64 = 1 << 29;
/// In pixels. Neither TeX's lengths nor PDF's pages go much further.
const LONGEST_PRINTED_SIDE: u64 = 16_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Svg,
    Png,
    Pdf,
    Tikz,
}

impl ImageFormat {
    /// Refuses a picture that viewers could not open.
    pub fn admit(self, columns: u64, rows: u64) -> Result<(), TooLarge> {
        self.admit_styled(columns, rows, Style::default())
    }

    pub fn admit_styled(self, columns: u64, rows: u64, style: Style) -> Result<(), TooLarge> {
        let has_bars = style.shown == Some(Shown::Each);
        let has_outlines = style.outlines.is_some_and(|outlines| outlines != Outlines::None);
        let (most, advice) = match self {
            Self::Tikz if has_bars => (10_000, "a TikZ picture with --show each; try PDF"),
            Self::Svg | Self::Pdf if has_bars => {
                (1 << 16, "a vector picture with --show each; try PNG")
            }
            Self::Pdf if has_outlines => (1 << 20, "a PDF picture with outlines; try PNG"),
            Self::Tikz => (360_000, "a TikZ picture; try PDF"),
            Self::Svg => (1 << 20, "an SVG picture; try PNG"),
            Self::Pdf => (1 << 26, "a PDF picture; try PNG"),
            Self::Png => (1 << 27, "a PNG picture"),
        };
        TooLarge::unless_within(columns, rows, most, advice)?;
        let step = style.step_for(style.scale.unwrap_or(style.least_scale()).into()) as u64;
        let (across, down) =
            if style.turned { (columns + rows, columns + rows) } else { (columns, rows) };
        self.admit_pixels(across * step, down * step, style)
    }

    fn admit_pixels(self, width: u64, height: u64, style: Style) -> Result<(), TooLarge> {
        let has_fixed_size = self == Self::Tikz || (self == Self::Pdf && style.scale.is_some());
        let limit = match self {
            Self::Png if width.saturating_mul(height) > MOST_PIXELS => {
                format!("{MOST_PIXELS} in a PNG picture")
            }
            _ if has_fixed_size && width.max(height) > LONGEST_PRINTED_SIDE => {
                format!("{LONGEST_PRINTED_SIDE} along a side of a PDF or TikZ picture")
            }
            _ => return Ok(()),
        };
        let advice = if style.scale > Some(1) { "; give a smaller --scale" } else { "" };
        Err(TooLarge(format!("found {width} × {height} pixels, expected at most {limit}{advice}")))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct TooLarge(String);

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
        Err(Self(format!("found {columns} × {rows} cells, expected at most {most} {what}")))
    }
}

/// A picture can still prove too large here, by what lies beside its grid or by its detail.
pub fn write_image(
    picture: &dyn Picture,
    format: ImageFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (width, height) = picture.size();
    format.admit_pixels(width as u64, height as u64, picture.style()).map_err(io::Error::other)?;
    match format {
        ImageFormat::Svg => svg::write(picture, out),
        ImageFormat::Png => raster::write_png(picture, out),
        ImageFormat::Pdf => pdf::write(picture, out),
        ImageFormat::Tikz => match tikz::source(picture) {
            Some(source) => out.write_all(source.as_bytes()),
            None => Err(io::Error::other(
                "the picture has more shapes than TeX's memory holds; try PDF",
            )),
        },
    }
}
