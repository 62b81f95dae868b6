//! The formats of pictures, and their limits.

use std::io::{self, Write};

use gridproof_core::domino::Lattice;
use strum::VariantArray;

use super::canvas::{Frame, Picture};
use super::style::{Outlines, Shown, Style};
use super::{pdf, raster, svg, tikz};
use crate::message;
use crate::message::{Message, Parameter};

/// However thin, a picture still has its margins and its caption.
const LONGEST_SIDE: u64 = 1 << 17;
const MOST_PIXELS: u64 = 1 << 29;
/// In pixels. Neither TeX's lengths nor PDF's pages go much further.
const LONGEST_PRINTED_SIDE: u64 = 16_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ImageFormat {
    Svg,
    Png,
    Pdf,
    Tikz,
}

impl ImageFormat {
    /// Refuses, before any work, a picture that viewers could not open, or that could not show its style.
    pub fn check_size(
        self,
        [columns, rows]: [u64; 2],
        lattice: Lattice,
        style: Style,
    ) -> Result<(), BadSize> {
        if let Some(shown) = style.shown.filter(|shown| !shown.suits(lattice)) {
            let own = Shown::VARIANTS.iter().filter(|shown| shown.suits(lattice)).map(<&str>::from);
            let expected = format!(", expected one of {}", Vec::from_iter(own).join(", "));
            return Err(BadSize(message![
                "found ",
                Parameter::text("show", <&str>::from(shown)),
                expected
            ]));
        }
        if style.eight_colours && lattice.is_triangular() {
            return Err(BadSize(message![
                "found ",
                Parameter::on("eight_colours"),
                ", which is for dominoes"
            ]));
        }
        let has_bars = style.shown == Some(Shown::Each);
        let has_outlines = style.outlines.is_some_and(|outlines| outlines != Outlines::None);
        let with = |picture: &str, advice: &str| {
            let detail = match has_bars {
                true => Parameter::text("show", "each"),
                false => Parameter::named("outlines"),
            };
            message![picture, " picture with ", detail, advice]
        };
        let least = style.least_scale(lattice);
        if let Some(scale) = style.scale.filter(|&scale| self == Self::Png && scale < least) {
            let (found, expected) =
                (Parameter::set("scale", scale), format!(", expected at least {least} in "));
            return Err(BadSize(message!["found ", found, expected, with("a PNG", "")]));
        }
        let (most, advice) = match self {
            Self::Tikz if has_bars => (10_000, with("a TikZ", "; try PDF")),
            Self::Svg | Self::Pdf if has_bars => (1 << 16, with("a vector", "; try PNG")),
            Self::Pdf if has_outlines => (1 << 20, "a PDF picture with outlines; try PNG".into()),
            Self::Tikz => (360_000, "a TikZ picture; try PDF".into()),
            Self::Svg => (1 << 20, "an SVG picture; try PNG".into()),
            Self::Pdf if lattice.is_triangular() => {
                (1 << 22, "a PDF picture of triangles; try PNG".into())
            }
            Self::Pdf => (1 << 26, "a PDF picture; try PNG".into()),
            Self::Png => (MOST_PIXELS, "a PNG picture".into()),
        };
        BadSize::unless_within([columns, rows], most, advice)?;
        let step = style.step_for(style.scale.unwrap_or(least).into(), lattice);
        let frame = Frame::new(lattice, step, style.turned);
        let (x, y) = frame.at((columns as f64, rows as f64));
        self.check_pixels(frame.on_page((x, -y)).0 as u64, frame.on_page((x, y)).1 as u64, style)
    }

    fn check_pixels(self, width: u64, height: u64, style: Style) -> Result<(), BadSize> {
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
        let found = message![format!("found {width} × {height} pixels, expected at most {limit}")];
        let advice = message!["; give a smaller ", Parameter::named("scale")];
        Err(BadSize(if style.scale > Some(1) { found.and(advice) } else { found }))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadSize(pub Message);

impl BadSize {
    pub(super) fn unless_within(size: [u64; 2], most: u64, picture: Message) -> Result<(), Self> {
        let [columns, rows] = size;
        let side_is_too_long = columns.max(rows) > LONGEST_SIDE;
        let (most, what) = match columns * rows > most {
            _ if side_is_too_long && most > LONGEST_SIDE => {
                (LONGEST_SIDE, "along a side of a picture".into())
            }
            true => (most, message!["in ", picture]),
            false => return Ok(()),
        };
        let found = format!("found {columns} × {rows} cells, expected at most {most} ");
        Err(Self(message![found, what]))
    }
}

/// A picture can still prove too large here, by what lies beside its grid or by its detail.
pub fn write_image(picture: &Picture, format: ImageFormat, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = picture.size;
    format.check_pixels(width as u64, height as u64, picture.style).map_err(io::Error::other)?;
    match format {
        ImageFormat::Svg => svg::write(picture, out),
        ImageFormat::Png => raster::write_png(picture, out),
        ImageFormat::Pdf => pdf::write(picture, out),
        ImageFormat::Tikz => tikz::write(picture, out),
    }
}
