//! The PNG canvas: a palette index for each pixel, under the text.

use std::io::{self, Write};
use std::ops::Range;

use super::canvas::{Canvas, Cells, Frame, Label, Pen, Picture, Point, Rect};
use super::palette::{Ink, colour_table};

pub(super) fn write_png(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let ((width, height), style) = (picture.size, picture.style);
    let (pixels, text) = (vec![Ink::PAPER.0; width * height], Vec::new());
    let mut raster = Raster { width, height, pixels, text, frame: Frame::PAGE, pen: None };
    (picture.paint)(&mut raster);

    let (mut file, colours) = (Vec::new(), colour_table(style.palette));
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    // The soft edges of letters need more colours than a palette has.
    if raster.text.is_empty() {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(&colours);
        if style.transparent {
            // The paper is the first ink, and those not listed are opaque.
            encoder.set_trns(vec![0]);
        }
    } else {
        encoder.set_color(png::ColorType::Rgba);
    }
    // A picture has few colours in long runs, so filtering would only add noise.
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_text_chunk("Description".into(), picture.description.clone())?;
    let mut writer = encoder.write_header()?;
    if raster.text.is_empty() {
        writer.write_image_data(&raster.pixels)?;
    } else {
        let mut stream = writer.stream_writer()?;
        raster.write_colours(&colours, style.transparent, &mut stream)?;
        stream.finish()?;
    }
    writer.finish()?;
    out.write_all(&file)
}

struct Raster {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
    /// A pixel's index, an ink, and the share of the pixel that a letter covers with it.
    text: Vec<(u32, Ink, f32)>,
    frame: Frame,
    pen: Option<Pen>,
}

/// The pixels whose middles lie in a stretch. The nudge settles ties alike, whatever the rounding.
fn covered(from: f64, to: f64, limit: usize) -> Range<usize> {
    let pixel = |edge: f64| ((edge + 0.499) as i64).clamp(0, limit as i64) as usize;
    pixel(from)..pixel(to).max(pixel(from))
}

impl Raster {
    /// As red, green, blue and opacity.
    fn write_colours(
        &mut self,
        colours: &[u8],
        is_clear: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut table = [[u8::MAX; 4]; 256];
        table
            .iter_mut()
            .zip(colours.chunks(3))
            .for_each(|(own, rgb)| own[..3].copy_from_slice(rgb));
        table[usize::from(Ink::PAPER.0)][3] *= u8::from(!is_clear);
        self.text.sort_unstable_by_key(|dot| dot.0);
        let (mut text, mut line) = (self.text.iter().peekable(), Vec::new());
        for (row, inks) in self.pixels.chunks(self.width).enumerate() {
            line.clear();
            line.extend(inks.iter().map(|&ink| table[usize::from(ink)]));
            while let Some(&(at, ink, share)) =
                text.next_if(|dot| dot.0 as usize / self.width == row)
            {
                let (pixel, colour) =
                    (&mut line[at as usize % self.width], table[usize::from(ink.0)]);
                if pixel[3] == 0 {
                    pixel[..3].copy_from_slice(&colour[..3]);
                }
                for (level, own) in pixel.iter_mut().zip(colour) {
                    *level =
                        (f32::from(*level) * (1.0 - share) + f32::from(own) * share + 0.5) as u8;
                }
            }
            out.write_all(line.as_flattened())?;
        }
        Ok(())
    }

    fn fill_row(&mut self, y: usize, columns: Range<usize>, ink: Ink) {
        self.pixels[y * self.width..][columns].fill(ink.0);
    }

    fn fill_rect(&mut self, rect: Rect, ink: Ink) {
        let corners = rect.corners().map(|corner| self.frame.on_page(corner));
        if self.frame.slant != 0.0 {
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
        let on_page = Vec::from_iter(corners.iter().map(|&corner| self.frame.on_page(corner)));
        self.fill_convex(&on_page, ink);
        corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .for_each(|(&from, &to)| self.line(from, to));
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
            if frame.slant != 0.0 {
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
        let (width, height) = (self.width as i64, self.height as i64);
        label.rasterize(|x, y, share| {
            if (0..width).contains(&x) && (0..height).contains(&y) {
                self.text.push(((y * width + x) as u32, label.ink, share));
            }
        });
    }
}
