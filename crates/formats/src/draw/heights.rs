//! A tiling's heights: each domino in the shade of its mean height, under contours.

use gridproof_core::domino::{Cover, Heights, Packing};

use super::canvas::{CHAR_WIDTH, Canvas, Frame, Label, Pen, Picture, Rect, squares};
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
/// The side that is aimed at. Text and contours grow in larger cells.
const WANTED_SIDE: f64 = 52.0;

pub fn heights_picture<'a>(
    packing: &'a Packing,
    heights: &'a Heights,
    style: Style,
) -> Picture<'a> {
    let (columns, rows) = (packing.width(), packing.height());
    let is_cell = |row, column| packing.cover(row, column) != Cover::Gap;
    // The mean of a cell's corners is the same for both halves of a domino.
    let mean = |(row, column)| {
        let corners = [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)];
        let corners = corners.iter().filter_map(|&(row, column)| heights.get(row, column));
        let sum: i64 = corners.map(i64::from).sum();
        if is_cell(row, column) { sum as f32 / 4.0 } else { f32::NAN }
    };
    let values = Vec::from_iter(squares(columns, rows).map(mean));
    // `min` and `max` pass over NaN.
    let [low, high] = [f32::min, f32::max].map(|pick| values.iter().copied().fold(f32::NAN, pick));
    let [low, high] = [low, high].map(|end| if end.is_nan() { 0.0 } else { f64::from(end) });
    let bar = ColourBar::spanning(Ramp::Height, low, high, ((high - low) / 20.0).max(2.0));
    // Contours are those of an average over `radius` cells each way.
    let longest = columns.max(rows);
    let radius = if longest > LONGEST_WITH_EXACT_CONTOURS { longest.div_ceil(64) } else { 0 };
    let mut caption = format!("Heights, with a contour at each multiple of {}.", bar.step);
    if radius > 0 {
        caption += &format!(" Contours follow the mean over {0} by {0} cells.", 2 * radius + 1);
    }
    let plain = Plan::plain(columns, rows, &is_cell);
    let plan = Plan { wanted_side: WANTED_SIDE, bar: Some(bar), caption: vec![caption], ..plain };
    let means = Field { columns, rows, values };
    Sheet::new(plan, style).picture(move |sheet, canvas| {
        let ink = |row, column| match means.at(row, column) {
            mean if mean.is_nan() => Ink::PAPER,
            mean => bar.ink(mean.into()),
        };
        paint_tiles(canvas, packing, sheet.frame, outline(sheet, radius == 0), &ink);
        let widest = 4.0 * sheet.size_in_cell(WANTED_SIDE);
        let width = (sheet.side() / 12.0).min(widest).max(sheet.text_size);
        canvas.layer(sheet.frame, Some(Pen { ink: Ink::TEXT, width }));
        let line = |from, to| canvas.line(from, to);
        match radius {
            0 => means.borders(bar.step as f32, line),
            _ => means.averaged(radius).level_lines(bar.step as f32, line),
        }
        if sheet.side() >= NUMBERED_SIDE {
            paint_numbers(heights, sheet, canvas);
        }
    })
}

/// Outlines are light or thin, and leave the bold lines to the contours.
fn outline(sheet: &Sheet, has_exact_contours: bool) -> Option<Pen> {
    let is_chosen = sheet.style.outlines.is_some();
    let pen = sheet.outline().filter(|_| is_chosen || has_exact_contours)?;
    let usual = if sheet.side() >= NUMBERED_SIDE { Ink::TEXT } else { Ink::JOINT };
    let ink = if is_chosen { pen.ink } else { usual };
    Some(Pen { ink, width: if ink == Ink::TEXT { 0.4 * pen.width } else { pen.width } })
}

fn paint_numbers(heights: &Heights, sheet: &Sheet, canvas: &mut dyn Canvas) {
    let size = sheet.size_in_cell(WANTED_SIDE);
    canvas.layer(Frame::PAGE, None);
    for (row, column) in squares(heights.columns(), heights.rows()) {
        let Some(height) = heights.get(row, column) else { continue };
        let (place, text) = (sheet.frame.on_page((column as f64, row as f64)), height.to_string());
        let width = (text.len() as f64 * CHAR_WIDTH + 4.0).max(16.0);
        canvas.rect(Rect::around(place, width * size, 16.0 * size), Ink::JOINT);
        canvas.label(Label::centred(place, size, Ink::TEXT, text));
    }
}
