//! The font of PNG and PDF pictures: Noto Sans, by Google, under the Apache License 2.0.

use std::sync::LazyLock;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::canvas::Label;
use super::characters::characters;

pub(super) const FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/font.ttf"));
pub(super) static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(FILE, 0).expect("the build made a font"));

/// A length in the font's units, as a share of its size.
pub(super) fn ems(units: impl Into<f64>) -> f64 {
    units.into() / f64::from(FACE.units_per_em())
}

pub(super) fn advance(glyph: u16) -> f64 {
    ems(FACE.glyph_hor_advance(GlyphId(glyph)).unwrap_or(0))
}

impl Label {
    pub(super) fn glyphs(&self) -> Vec<u16> {
        let text = self.after_minus().map_or(self.text.clone(), |rest| format!("−{rest}"));
        let glyph = |own| characters().find(|known| known.0 == own).map_or(0, |known| known.1);
        text.chars().map(glyph).collect()
    }

    pub(super) fn left(&self) -> f64 {
        let width = self.glyphs().into_iter().map(advance).sum::<f64>() * self.font_size();
        self.place.0 - if self.centred { width / 2.0 } else { 0.0 }
    }

    /// Calls `paint` with the column and the row of each pixel that the text touches, and the share of it that is covered.
    pub(super) fn rasterize(&self, mut paint: impl FnMut(i64, i64, f32)) {
        let (size, mut x, baseline) = (self.font_size(), self.left(), self.baseline().round());
        for glyph in self.glyphs() {
            // Room for any of the glyphs, with whole pixels at its corner.
            let (left, top) = ((x - size / 4.0).floor(), (baseline - size).floor());
            let side = (1.5 * size) as usize + 2;
            let mut outline = Outline {
                pixels: Rasterizer::new(side, side),
                origin: point((x - left) as f32, (baseline - top) as f32),
                scale: (ems(1) * size) as f32,
                last: Point::default(),
            };
            FACE.outline_glyph(GlyphId(glyph), &mut outline);
            outline.pixels.for_each_pixel_2d(|column, row, share| {
                if share > 0.004 {
                    paint(
                        left as i64 + i64::from(column),
                        top as i64 + i64::from(row),
                        share.min(1.0),
                    );
                }
            });
            x += advance(glyph) * size;
        }
    }
}

struct Outline {
    pixels: Rasterizer,
    origin: Point,
    scale: f32,
    last: Point,
}

impl Outline {
    fn at(&self, x: f32, y: f32) -> Point {
        point(self.origin.x + x * self.scale, self.origin.y - y * self.scale)
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.last = self.at(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.pixels.draw_line(self.last, self.at(x, y));
        self.move_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.pixels.draw_quad(self.last, self.at(x1, y1), self.at(x, y));
        self.move_to(x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.pixels.draw_cubic(self.last, self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.move_to(x, y);
    }

    /// The parser has already led the outline back to its start.
    fn close(&mut self) {}
}
