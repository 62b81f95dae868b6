//! What pictures hold, for a front end that zooms, and so must draw them itself.

use gridproof_core::domino::Packing;

use super::canvas::{Canvas, Cells, Frame, Label, Pen, Picture, Point, Rect, squares};
use super::packing::{Role, kinds_of, reason, verdict};
use super::palette::{Ink, colour_table};
use super::style::{Outlines, Palette, Shown, Style};

pub struct ScreenPacking {
    /// Row by row. Bits 0 to 2 are the `Cover`, 3 and 4 the domino's `Kind`; bit 5 marks the obstruction,
    /// and bit 6 its neighbours.
    pub squares: Vec<u8>,
    pub verdict: String,
    /// Why there is no tiling. It calls the obstruction red, and its neighbours blue.
    pub reason: Option<String>,
}

impl ScreenPacking {
    pub fn new(packing: &Packing) -> Self {
        let (kinds, is_tiling) = (kinds_of(packing), packing.uncovered() == 0);
        let square = |(row, column)| {
            let cover = packing.cover(row, column);
            let role = match (!is_tiling).then(|| Role::of(packing, row, column)).flatten() {
                Some(Role::Obstruction) => 1 << 5,
                Some(Role::Neighbour) => 1 << 6,
                _ => 0,
            };
            cover as u8 | kinds.of(cover, row, column).map_or(0, |kind| (kind as u8) << 3) | role
        };
        Self {
            squares: squares(packing.width(), packing.height()).map(square).collect(),
            verdict: verdict(packing),
            reason: (!is_tiling).then(|| reason(packing, "red", "blue")),
        }
    }
}

/// A heat map or a picture of heights, in its parts.
#[derive(Default)]
pub struct Shading {
    /// Each square's ink, row by row; 0 is a gap.
    pub inks: Vec<u8>,
    /// Each ink's red, green and blue.
    pub colours: Vec<u8>,
    /// Each stretch of a contour as x, y, x, y, in cells.
    pub contours: Vec<f32>,
    /// The colour bar's inks and its evenly spaced numbers, both from low to high.
    pub bar: Vec<u8>,
    pub ticks: Vec<String>,
    pub caption: String,
    is_on_grid: bool,
}

impl Shading {
    /// In this style a picture is one grid of inks, its contours and its colour bar.
    pub fn style() -> Style {
        Style {
            scale: Some(1),
            outlines: Some(Outlines::None),
            no_caption: true,
            shown: Some(Shown::Likeliest),
            ..Style::default()
        }
    }

    /// The picture must have [that style](Self::style).
    pub fn of(picture: &Picture) -> Self {
        let (colours, caption) = (colour_table(Palette::Default), picture.description.clone());
        let mut shading = Self { colours, caption, ..Self::default() };
        (picture.paint)(&mut shading);
        shading
    }
}

impl Canvas for Shading {
    fn layer(&mut self, frame: Frame, _: Option<Pen>) {
        self.is_on_grid = frame != Frame::PAGE;
    }

    fn rect(&mut self, _: Rect, ink: Ink) {
        self.bar.push(ink.0);
    }

    fn polygon(&mut self, _: &[Point], _: Ink) {}

    fn line(&mut self, from: Point, to: Point) {
        if self.is_on_grid {
            self.contours.extend([from.0, from.1, to.0, to.1].map(|place| place as f32));
        }
    }

    fn cells(&mut self, _: Frame, cells: Cells) {
        self.inks = vec![0; cells.columns * cells.rows];
        for (row, inks) in self.inks.chunks_mut(cells.columns.max(1)).enumerate() {
            cells.ink.write_row(row, inks);
        }
    }

    fn takes_triangles(&self) -> bool {
        true
    }

    fn label(&mut self, label: Label) {
        self.ticks.push(label.text);
    }
}

#[cfg(test)]
mod tests {
    use gridproof_core::domino::Region;

    use super::super::heat_map::heat_map;
    use super::*;

    #[test]
    fn a_heat_map_comes_apart_into_shades_that_its_bar_explains() {
        let horizontal = [1.0, 1.0, 0.0, 1.0, 1.0, 0.0].map(|tilings| tilings / 3.0);
        let vertical = [2.0, 1.0, 2.0, 0.0, 0.0, 0.0].map(|tilings| tilings / 3.0);
        let region = Region::rectangle(3, 2).unwrap();
        let shading = Shading::of(&heat_map(&region, &horizontal, &vertical, Shading::style()));
        let ticks = Vec::from_iter(shading.ticks.iter().map(|tick| tick.parse::<f64>().unwrap()));
        let thirds = shading.inks.iter().map(|ink| {
            let share = shading.bar.iter().position(|shade| shade == ink).unwrap() as f64 / 100.0;
            (3.0 * (ticks[0] + share * (ticks[ticks.len() - 1] - ticks[0]))).round()
        });
        assert!(thirds.eq([2.0, 1.0, 2.0, 2.0, 1.0, 2.0]));
        assert!(shading.contours.is_empty());
    }
}
