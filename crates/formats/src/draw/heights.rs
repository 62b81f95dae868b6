//! Heights: each domino or cell in the shade of its mean height, under contours.

use gridproof_core::domino::{Cover, Heights, Lattice, Packing, Region};

use super::canvas::{CHAR_WIDTH, Canvas, Cells, Frame, Label, Pen, Picture, Point, Rect, squares};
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

struct Surface<'a> {
    lattice: Lattice,
    columns: usize,
    rows: usize,
    is_cell: Box<dyn Fn(usize, usize) -> bool + 'a>,
    height: Box<dyn Fn(usize, usize) -> Option<f64> + 'a>,
    /// `None` if the heights are a mean.
    packing: Option<&'a Packing>,
}

pub fn heights_picture<'a>(
    packing: &'a Packing,
    heights: &'a Heights,
    style: Style,
) -> Picture<'a> {
    let (lattice, columns, rows) = (packing.lattice(), packing.width(), packing.height());
    let is_cell = Box::new(|row, column| packing.cover(row, column) != Cover::Gap);
    let height = Box::new(|row, column| heights.get(row, column).map(f64::from));
    picture(Surface { lattice, columns, rows, is_cell, height, packing: Some(packing) }, style)
}

pub fn mean_heights_picture<'a>(
    region: &'a Region,
    height: impl Fn(usize, usize) -> Option<f64> + 'a,
    style: Style,
) -> Picture<'a> {
    let (lattice, columns, rows) = (region.lattice(), region.width(), region.height());
    let is_cell = Box::new(|row, column| region.contains(row, column));
    picture(
        Surface { lattice, columns, rows, is_cell, height: Box::new(height), packing: None },
        style,
    )
}

fn picture(surface: Surface<'_>, style: Style) -> Picture<'_> {
    let Surface { lattice, columns, rows, packing, .. } = surface;
    // The mean of a cell's corners is the same for both halves of a domino.
    let mean = |(row, column)| {
        let corners = lattice.corners(row, column).filter_map(|at| (surface.height)(at.0, at.1));
        let (sum, count) =
            corners.fold((0.0, 0.0), |(sum, count), height| (sum + height, count + 1.0));
        if (surface.is_cell)(row, column) { (sum / count) as f32 } else { f32::NAN }
    };
    let values = Vec::from_iter(squares(columns, rows).map(mean));
    // `min` and `max` pass over NaN.
    let seen = [f32::min, f32::max].map(|pick| values.iter().copied().fold(f32::NAN, pick));
    let seen = seen.map(|end| if end.is_nan() { 0.0 } else { f64::from(end) });
    let bar = ColourBar::new(Ramp::Height, style.range, seen, |length| (length / 20.0).max(2.0));
    // A fixed bar may be far shorter than the heights' own range, and its step would make a mesh.
    let step = bar.step.max(ColourBar::new(Ramp::Height, None, seen, |length| length / 100.0).step);
    // A tiling's contours are those of an average over `radius` cells each way.
    let longest = columns.max(rows);
    let is_hazy = packing.is_some() && longest > LONGEST_WITH_EXACT_CONTOURS;
    let radius = if is_hazy { longest.div_ceil(64) } else { 0 };
    let name = if packing.is_some() { "Heights" } else { "Mean heights" };
    let mut caption = format!("{name}, with a contour at each multiple of {step}.");
    if radius > 0 {
        caption += &format!(" Contours follow the mean over {0} by {0} cells.", 2 * radius + 1);
    }
    let plain = Plan::plain(columns, rows, &surface.is_cell);
    let plan =
        Plan { lattice, wanted_side: WANTED_SIDE, bar: Some(bar), caption: vec![caption], ..plain };
    let means = Field { columns, rows, values };
    Sheet::new(plan, style).picture(move |sheet, canvas| {
        let (frame, has_numbers) = (sheet.frame, sheet.side() >= NUMBERED_SIDE);
        let ink = |row, column| match means.at(row, column) {
            mean if mean.is_nan() => Ink::PAPER,
            mean => bar.ink(mean.into()),
        };
        match packing {
            Some(packing) => paint_tiles(canvas, packing, frame, outline(sheet, radius == 0), &ink),
            None => {
                Cells { columns, rows, ink: &ink }.paint(canvas, frame, outline(sheet, has_numbers))
            }
        }
        let widest = 4.0 * sheet.size_in_cell(WANTED_SIDE);
        let width = (sheet.side() / 12.0).min(widest).max(sheet.text_size);
        canvas.layer(frame, Some(Pen { ink: Ink::TEXT, width }));
        if packing.is_some() && radius == 0 {
            means.borders(frame, step as f32, |from, to| canvas.line(from, to));
        } else {
            // A triangle reaches over two columns of corners.
            let place = |(x, y): Point| frame.at((x + f64::from(lattice.is_triangular()) / 2.0, y));
            let smooth = means.averaged(radius.max(lattice.is_triangular().into()));
            smooth.level_lines(step as f32, |from, to| canvas.line(place(from), place(to)));
        }
        if has_numbers {
            paint_numbers(&surface, sheet, canvas);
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

fn paint_numbers(surface: &Surface, sheet: &Sheet, canvas: &mut dyn Canvas) {
    let size = sheet.size_in_cell(WANTED_SIDE);
    canvas.layer(Frame::PAGE, None);
    for corner in squares(surface.lattice.corner_columns(surface.columns), surface.rows + 1) {
        let Some(height) = (surface.height)(corner.0, corner.1) else { continue };
        let text = ((10.0 * height).round() / 10.0 + 0.0).to_string();
        let place = sheet.frame.on_page(sheet.frame.corner(corner));
        let width = (text.len() as f64 * CHAR_WIDTH + 4.0).max(16.0);
        canvas.rect(Rect::around(place, width * size, 16.0 * size), Ink::JOINT);
        canvas.label(Label::centred(place, size, Ink::TEXT, text));
    }
}
