//! A tiling's heights: each domino in the shade of its mean height, under contours.

use gridproof_core::domino::{Cover, Heights, Packing};

use super::canvas::{CHAR_WIDTH, Canvas, Cells, Frame, Label, Pen, Picture, Rect};
use super::colour_bar::ColourBar;
use super::contours::Field;
use super::packing::paint_tiles;
use super::palette::{Ink, Ramp};
use super::sheet::{Plan, Sheet};
use super::style::Style;

/// In a larger box, exact contours would be a haze of specks.
const LONGEST_WITH_EXACT_CONTOURS: usize = 64;
/// A cell of this many pixels has room for numbers at its corners.
const NUMBERED_SIDE: f64 = 44.0;

pub struct HeightsPicture<'a> {
    packing: &'a Packing,
    heights: &'a Heights,
    /// The mean of each cell's corners, which is the same for both halves of a domino.
    means: Field,
    /// Contours are those of an average over so many cells each way.
    radius: usize,
    bar: ColourBar,
    sheet: Sheet,
}

impl<'a> HeightsPicture<'a> {
    pub fn new(packing: &'a Packing, heights: &'a Heights, style: Style) -> Self {
        let (columns, rows) = (packing.width(), packing.height());
        let is_cell = |row, column| packing.cover(row, column) != Cover::Gap;
        let mean = |row, column| {
            let corners =
                [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)];
            let sum: i64 = corners
                .iter()
                .filter_map(|&(row, column)| heights.get(row, column))
                .map(i64::from)
                .sum();
            if is_cell(row, column) { sum as f32 / 4.0 } else { f32::NAN }
        };
        let values = Vec::from_iter(
            (0..rows).flat_map(|row| (0..columns).map(move |column| mean(row, column))),
        );
        // `min` and `max` pass over NaN.
        let [low, high] =
            [f32::min, f32::max].map(|pick| values.iter().copied().fold(f32::NAN, pick));
        let [low, high] = [low, high].map(|end| if end.is_nan() { 0.0 } else { f64::from(end) });
        let bar = ColourBar::spanning(Ramp::Height, low, high, ((high - low) / 20.0).max(2.0));
        let longest = columns.max(rows);
        let radius = if longest > LONGEST_WITH_EXACT_CONTOURS { longest.div_ceil(64) } else { 0 };
        let mut caption = format!("Heights, with a contour at each multiple of {}.", bar.step);
        if radius > 0 {
            caption += &format!(" Contours follow the mean over {0} by {0} cells.", 2 * radius + 1);
        }
        let plan = Plan {
            columns,
            rows,
            is_cell: &is_cell,
            has_second_panel: false,
            wanted_side: 52.0,
            bar: Some(bar),
            caption: vec![caption],
        };
        let means = Field { columns, rows, values };
        Self { packing, heights, means, radius, bar, sheet: Sheet::new(plan, style) }
    }

    fn paint_numbers(&self, canvas: &mut dyn Canvas) {
        let size = self.sheet.size_in_cell(52.0);
        canvas.layer(Frame::PAGE, None);
        for row in 0..=self.packing.height() {
            for column in 0..=self.packing.width() {
                let Some(height) = self.heights.get(row, column) else { continue };
                let (place, text) =
                    (self.sheet.frame.on_page((column as f64, row as f64)), height.to_string());
                let width = (text.len() as f64 * CHAR_WIDTH + 4.0).max(16.0);
                canvas.rect(Rect::around(place, width * size, 16.0 * size), Ink::JOINT);
                canvas.label(Label::centred(place, size, Ink::TEXT, text));
            }
        }
    }
}

impl Picture for HeightsPicture<'_> {
    fn size(&self) -> (usize, usize) {
        self.sheet.size()
    }

    fn style(&self) -> Style {
        self.sheet.style
    }

    fn description(&self) -> String {
        self.sheet.description.clone()
    }

    fn paint(&self, canvas: &mut dyn Canvas) {
        let Self { means, bar, sheet, .. } = self;
        let ink = |row, column| match means.at(row, column) {
            mean if mean.is_nan() => Ink::PAPER,
            mean => bar.ink(mean.into()),
        };
        // Outlines are light or thin, and leave the bold lines to the contours.
        let is_chosen = sheet.style.outlines.is_some();
        let outline = sheet.outline().filter(|_| is_chosen || self.radius == 0).map(|pen| {
            let usual = if sheet.side() >= NUMBERED_SIDE { Ink::TEXT } else { Ink::JOINT };
            let ink = if is_chosen { pen.ink } else { usual };
            Pen { ink, width: if ink == Ink::TEXT { 0.4 * pen.width } else { pen.width } }
        });
        let cells = Cells { columns: means.columns, rows: means.rows, ink: &ink };
        paint_tiles(canvas, self.packing, sheet.frame, outline, cells);
        let width = (sheet.side() / 12.0).min(4.0 * sheet.size_in_cell(52.0)).max(sheet.text_size);
        canvas.layer(sheet.frame, Some(Pen { ink: Ink::TEXT, width }));
        match self.radius {
            0 => means.borders(bar.step as f32, |from, to| canvas.line(from, to)),
            radius => means
                .averaged(radius)
                .level_lines(bar.step as f32, |from, to| canvas.line(from, to)),
        }
        if sheet.side() >= NUMBERED_SIDE {
            self.paint_numbers(canvas);
        }
        sheet.paint(canvas);
    }
}
