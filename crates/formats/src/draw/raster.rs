//! The PNG canvas: a palette index for each pixel.

use std::io::{self, Write};
use std::ops::Range;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::ascii::FONT_9X18;
use embedded_graphics::prelude::OriginDimensions;

use super::canvas::{
    CHAR_WIDTH, Canvas, Cells, Frame, LINE_HEIGHT, Label, Pen, Picture, Point, Rect,
};
use super::palette::{Ink, colour_table};

pub(super) fn write_png(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let ((width, height), style) = (picture.size, picture.style);
    let pixels = vec![Ink::PAPER.0; width * height];
    let mut raster = Raster { width, height, pixels, frame: Frame::PAGE, pen: None };
    (picture.paint)(&mut raster);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colour_table(style.palette));
    if style.transparent {
        // The paper is the first ink, and those not listed are opaque.
        encoder.set_trns(vec![0]);
    }
    // Differences between palette indices mean nothing, so filtering would only add noise.
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_text_chunk("Description".into(), picture.description.clone())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&raster.pixels)?;
    writer.finish()?;
    out.write_all(&file)
}

struct Raster {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
    frame: Frame,
    pen: Option<Pen>,
}

/// The pixels whose middles lie in a stretch. The nudge settles ties alike, whatever the rounding.
fn covered(from: f64, to: f64, limit: usize) -> Range<usize> {
    let pixel = |edge: f64| ((edge + 0.499) as i64).clamp(0, limit as i64) as usize;
    pixel(from)..pixel(to).max(pixel(from))
}

impl Raster {
    fn fill_row(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        self.pixels[y * self.width..][columns].fill(ink.0);
    }

    fn fill_rect(&mut self, rect: Rect, ink: Ink) {
        let corners = rect.corners().map(|corner| self.frame.on_page(corner));
        if self.frame.turned {
            return self.fill_convex(&corners, ink);
        }
        let [(left, top), _, (right, bottom), _] = corners;
        let columns = covered(left, right, self.width);
        covered(top, bottom, self.height).for_each(|y| self.fill_row(y, columns.clone(), ink));
    }

    /// The corners are on the page.
    fn fill_convex(&mut self, corners: &[Point], ink: Ink) {
        let widen = |(least, most): Point, value: f64| (least.min(value), most.max(value));
        let (top, bottom) = corners.iter().map(|at| at.1).fold((f64::MAX, f64::MIN), widen);
        for y in covered(top, bottom, self.height) {
            let middle = y as f64 + 0.501;
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let (left, right) = sides
                .filter(|(from, to)| (from.1 < middle) != (to.1 < middle))
                .map(|(from, to)| from.0 + (to.0 - from.0) * (middle - from.1) / (to.1 - from.1))
                .fold((f64::MAX, f64::MIN), widen);
            // A second nudge, or the first would put ties back on the diagonals.
            self.fill_row(y, covered(left - 0.01, right - 0.01, self.width), ink);
        }
    }
}

impl Canvas for Raster {
    fn layer(&mut self, frame: Frame, pen: Option<Pen>) {
        self.frame = frame;
        self.pen = pen.map(|pen| Pen { width: pen.width.round().max(1.0), ..pen });
    }

    fn rect(&mut self, rect: Rect, ink: Ink) {
        let Some(pen) = self.pen else { return self.fill_rect(rect, ink) };
        let reach = pen.width / 2.0 / self.frame.side();
        self.fill_rect(rect.grown(reach), pen.ink);
        self.fill_rect(rect.grown(-reach), ink);
    }

    fn polygon(&mut self, corners: &[Point], ink: Ink) {
        let corners = Vec::from_iter(corners.iter().map(|&corner| self.frame.on_page(corner)));
        self.fill_convex(&corners, ink);
    }

    fn line(&mut self, from: Point, to: Point) {
        let Some(pen) = self.pen else { return };
        let (from, to) = (self.frame.on_page(from), self.frame.on_page(to));
        let (sine, cosine) = (to.1 - from.1).atan2(to.0 - from.0).sin_cos();
        let (x, y) = (cosine * pen.width / 2.0, sine * pen.width / 2.0);
        let corners = [
            (from.0 - x - y, from.1 - y + x),
            (from.0 - x + y, from.1 - y - x),
            (to.0 + x + y, to.1 + y - x),
            (to.0 + x - y, to.1 + y + x),
        ];
        self.fill_convex(&corners, pen.ink);
    }

    fn cells(&mut self, frame: Frame, cells: Cells) {
        self.layer(frame, None);
        let step = frame.step as usize;
        for row in 0..cells.rows {
            if frame.turned {
                for (column, length, ink) in cells.runs(row) {
                    self.fill_rect(Rect::of_cells(row, column, length, 1), ink);
                }
                continue;
            }
            let start =
                (frame.origin.1 as usize + row * step) * self.width + frame.origin.0 as usize;
            let line = start..start + cells.columns * step;
            let pixels = &mut self.pixels[line.clone()];
            cells.ink.write_row(row, &mut pixels[..cells.columns]);
            // From the right, so that no ink is overwritten before it is spread.
            for column in (0..cells.columns).rev().take_while(|_| step > 1) {
                let ink = pixels[column];
                pixels[column * step..][..step].fill(ink);
            }
            (1..step).for_each(|y| self.pixels.copy_within(line.clone(), start + y * self.width));
        }
    }

    fn label(&mut self, label: Label) {
        let (glyphs, zoom) = (Glyphs(label.text.chars().collect()), label.size.floor());
        let width = label.text.len() as f64 * CHAR_WIDTH * zoom;
        let left = (label.place.0 - if label.centred { width / 2.0 } else { 0.0 }) as usize;
        let top = (label.place.1 - LINE_HEIGHT * zoom / 2.0) as usize;
        for y in top..self.height.min(top + (LINE_HEIGHT * zoom) as usize) {
            for x in left..self.width.min(left + width as usize) {
                if glyphs.is_inked(x - left, y - top, zoom as usize) {
                    self.pixels[y * self.width + x] = label.ink.0;
                }
            }
        }
    }
}

/// A line of text in the bitmap font.
struct Glyphs(Vec<char>);

impl Glyphs {
    fn dot(&self, x: usize, y: usize) -> bool {
        let (width, height) = (CHAR_WIDTH as usize, LINE_HEIGHT as usize);
        let Some(&letter) = self.0.get(x / width).filter(|_| y < height) else { return false };
        // The font is one image, with its glyphs in rows.
        let (image, index) = (FONT_9X18.image, FONT_9X18.glyph_mapping.index(letter));
        let across = image.size().width as usize / width;
        let (x, y) = (index % across * width + x % width, index / across * height + y);
        image.pixel((x as i32, y as i32).into()).is_some_and(|dot| dot.is_on())
    }

    /// A pixel of the enlarged text. Dots that meet at a corner are joined by a slanting stroke.
    fn is_inked(&self, x: usize, y: usize, zoom: usize) -> bool {
        // The dot's nearer neighbour along an axis, and twice the distance to it.
        let nearer = |pixel: usize| match 2 * (pixel % zoom) + 1 {
            depth if depth < zoom => ((pixel / zoom).wrapping_sub(1), depth),
            depth => (pixel / zoom + 1, 2 * zoom - depth),
        };
        let ((beside, across), (above, down)) = (nearer(x), nearer(y));
        let (x, y) = (x / zoom, y / zoom);
        self.dot(x, y)
            || (across + down <= zoom
                && self.dot(beside, y)
                && self.dot(x, above)
                && !self.dot(beside, above))
    }
}
