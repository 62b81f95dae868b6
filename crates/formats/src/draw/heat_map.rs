//! The chances of a region's dominoes, as colours.

use gridproof_core::domino::Region;

use super::canvas::{Canvas, MARGIN, Picture, Rect};
use super::palette::Ink;
use super::style::Style;

pub struct HeatMap<'a> {
    region: &'a Region,
    horizontal: &'a [f64],
    vertical: &'a [f64],
    side: usize,
}

impl<'a> HeatMap<'a> {
    /// The tables have the box's size, row by row. An entry belongs to a domino's left or upper cell.
    pub fn new(
        region: &'a Region,
        horizontal: &'a [f64],
        vertical: &'a [f64],
        style: Style,
    ) -> Self {
        let fitted = (1200 / region.width().max(region.height()).max(1)).clamp(1, 40);
        Self {
            region,
            horizontal,
            vertical,
            side: style.scale.map_or(fitted, |side| side as usize),
        }
    }
}

impl Picture for HeatMap<'_> {
    fn size(&self) -> (usize, usize) {
        (
            2 * MARGIN + self.region.width() * self.side,
            2 * MARGIN + self.region.height() * self.side,
        )
    }

    fn description(&self) -> String {
        "The chance of each cell's likeliest domino.".to_owned()
    }

    fn paint(&self, canvas: &mut dyn Canvas) {
        let (width, side) = (self.region.width(), self.side);
        for index in 0..width * self.region.height() {
            let (row, column) = (index / width, index % width);
            if self.region.contains(row, column) {
                let left = if column > 0 { self.horizontal[index - 1] } else { 0.0 };
                let above = if row > 0 { self.vertical[index - width] } else { 0.0 };
                let chance = self.horizontal[index].max(self.vertical[index]).max(left).max(above);
                let ink = [Ink::Blue, Ink::Sky, Ink::Orange, Ink::Yellow]
                    [((chance * 4.0) as usize).min(3)];
                let (x, y) = (MARGIN + column * side, MARGIN + row * side);
                canvas.fill(Rect { x, y, width: side, height: side }, ink);
            }
        }
    }
}
