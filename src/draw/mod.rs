//! Pictures of what the engines return: text, SVG and PNG.
//!
//! A [`Picture`] paints rectangles and text on a [`Canvas`], so it is written once for both formats.

mod packing;
mod packing_text;
mod palette;
mod raster;
mod svg;
mod wells;
mod window;

use std::io::{self, Write};

pub(crate) use packing::PackingPicture;
pub(crate) use packing_text::{PackingText, Terminal};
use palette::Ink;
pub(crate) use wells::wells_in_bands;
pub(crate) use window::WindowPicture;

/// Text is set in a font of this pitch and line height, in pixels.
const CHAR_WIDTH: usize = 9;
const LINE_HEIGHT: usize = 18;
const MARGIN: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageFormat {
    Svg,
    Png,
}

impl ImageFormat {
    /// Refuses a picture that viewers could not open.
    pub(crate) fn admit(self, columns: u64, rows: u64) -> Result<(), TooLarge> {
        let (most, advice) = match self {
            Self::Svg => (1 << 20, "an SVG picture; try PNG"),
            Self::Png => (1 << 27, "a PNG picture"),
        };
        TooLarge::unless_within(columns, rows, most, advice)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("found {columns} × {rows} cells, expected at most {most} in {what}")]
pub(crate) struct TooLarge {
    columns: u64,
    rows: u64,
    most: u64,
    what: &'static str,
}

impl TooLarge {
    fn unless_within(columns: u64, rows: u64, most: u64, what: &'static str) -> Result<(), Self> {
        // A thin picture still has its margins and its caption.
        let fits = columns * rows <= most && columns.max(rows) <= 1 << 17;
        if fits {
            Ok(())
        } else {
            Err(Self { columns, rows, most: most.min(columns.min(rows) << 17), what })
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Rect {
    x: usize,
    y: usize,
    width: usize,
    height: usize,
}

impl Rect {
    fn inset(self, by: usize) -> Self {
        Self {
            x: self.x + by,
            y: self.y + by,
            width: self.width - 2 * by,
            height: self.height - 2 * by,
        }
    }
}

pub(crate) trait Canvas {
    fn fill(&mut self, rect: Rect, ink: Ink);

    /// One line of ASCII, from its top left corner.
    fn text(&mut self, x: usize, y: usize, text: &str, ink: Ink);

    fn centred_text(&mut self, within: Rect, text: &str, ink: Ink) {
        let x = within.x + within.width.saturating_sub(text.len() * CHAR_WIDTH) / 2;
        self.text(x, within.y + within.height.saturating_sub(LINE_HEIGHT) / 2, text, ink);
    }
}

pub(crate) trait Picture {
    /// Width and height in pixels.
    fn size(&self) -> (usize, usize);

    /// What the picture shows, for those who can't see it.
    fn description(&self) -> String;

    fn paint(&self, canvas: &mut dyn Canvas);
}

pub(crate) fn write_image(
    picture: &dyn Picture,
    format: ImageFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        ImageFormat::Svg => svg::write(picture, out),
        ImageFormat::Png => raster::write_png(picture, out),
    }
}

/// Breaks a sentence into lines of at most `width` characters, where its words allow.
fn wrap(sentence: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= width => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
