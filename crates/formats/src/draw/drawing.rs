//! The canvas of the vector formats: shapes, sorted by layer and ink.

use std::collections::BTreeMap;

use super::canvas::{Canvas, Cells, Frame, Label, Pen, Picture, Point, Rect, median};
use super::palette::{Ink, Rgb};
use super::style::Style;

/// A printed picture shrinks to this many points, about 12 × 17 cm, unless it has a scale.
const TEXT_BLOCK: Point = (340.0, 480.0);
const POINTS_A_PIXEL: f64 = 0.75;
/// Larger grids become bitmaps where the format has them. Shades merge into fewer shapes than dominoes do.
const MOST_SHADED_CELLS: usize = 1 << 14;
const MOST_PLAIN_CELLS: usize = 1 << 20;

pub(super) enum Shape {
    Rect(Rect),
    Polygon(Vec<Point>),
}

pub(super) struct Bitmap {
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) inks: Vec<u8>,
}

pub(super) struct Layer {
    pub(super) frame: Frame,
    pub(super) pen: Option<Pen>,
    pub(super) fills: BTreeMap<Ink, Vec<Shape>>,
    pub(super) lines: Vec<[Point; 2]>,
    pub(super) bitmap: Option<Bitmap>,
}

impl Layer {
    /// Whether its shapes fill an area together, so that soft edges would show as seams.
    pub(super) fn is_seamless(&self) -> bool {
        let is_of_cells = |shape: &Shape| match shape {
            Shape::Rect(_) => true,
            Shape::Polygon(corners) => self.frame.lattice.is_triangular() && corners.len() == 4,
        };
        self.fills.values().flatten().all(is_of_cells)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Medium {
    Screen,
    Print { has_bitmaps: bool },
}

pub(super) struct Drawing {
    pub(super) size: Point,
    pub(super) layers: Vec<Layer>,
    /// They lie above all layers.
    pub(super) labels: Vec<Label>,
    pub(super) style: Style,
    medium: Medium,
}

impl Drawing {
    pub(super) fn of(picture: &Picture, medium: Medium) -> Self {
        let ((width, height), style) = (picture.size, picture.style);
        let size = (width as f64, height as f64);
        let mut drawing = Self { size, layers: Vec::new(), labels: Vec::new(), style, medium };
        drawing.layer(Frame::PAGE, None);
        if !style.transparent {
            drawing.rect(Rect::of_cells(0, 0, width, height), Ink::PAPER);
        }
        (picture.paint)(&mut drawing);
        drawing.layers.retain(|layer| {
            !layer.fills.is_empty() || !layer.lines.is_empty() || layer.bitmap.is_some()
        });
        drawing
    }

    pub(super) fn rgb(&self, ink: Ink) -> Rgb {
        // On a printed page, tinted paper would show as a box.
        let is_white = self.medium != Medium::Screen && matches!(ink, Ink::PAPER | Ink::JOINT);
        if is_white { Ink::WHITE } else { ink }.rgb(self.style.palette)
    }

    /// A pixel's size in print, in points.
    pub(super) fn pixel(&self) -> f64 {
        let fitting = (TEXT_BLOCK.0 / self.size.0).min(TEXT_BLOCK.1 / self.size.1);
        if self.style.scale.is_some() { POINTS_A_PIXEL } else { fitting.min(POINTS_A_PIXEL) }
    }

    fn top(&mut self) -> &mut Layer {
        self.layers.last_mut().expect("a drawing starts with a layer")
    }

    /// Runs that repeat from row to row become one rectangle.
    fn merge(&mut self, cells: Cells, left_out: Ink) {
        let mut open = Vec::new();
        for row in 0..=cells.rows {
            let runs = if row < cells.rows { cells.runs(row) } else { Vec::new() };
            let mut next = Vec::from_iter(runs.into_iter().map(|run| (run, row)));
            for (run @ (column, length, ink), top) in open {
                match next.binary_search_by_key(&run, |below| below.0) {
                    Ok(below) => next[below].1 = top,
                    Err(_) if ink == left_out => {}
                    Err(_) => self.rect(Rect::of_cells(top, column, length, row - top), ink),
                }
            }
            open = next;
        }
    }
}

impl Canvas for Drawing {
    fn layer(&mut self, frame: Frame, pen: Option<Pen>) {
        let (fills, lines, bitmap) = Default::default();
        self.layers.push(Layer { frame, pen, fills, lines, bitmap });
    }

    fn rect(&mut self, rect: Rect, ink: Ink) {
        self.top().fills.entry(ink).or_default().push(Shape::Rect(rect));
    }

    fn polygon(&mut self, corners: &[Point], ink: Ink) {
        self.top().fills.entry(ink).or_default().push(Shape::Polygon(corners.to_vec()));
    }

    fn line(&mut self, from: Point, to: Point) {
        self.top().lines.push([from, to]);
    }

    fn cells(&mut self, frame: Frame, cells: Cells) {
        let Cells { columns, rows, ink } = cells;
        let inks =
            Vec::from_iter((0..columns * rows).map(|at| ink.at(at / columns, at % columns).0));
        let Some(median) = median(inks.iter().copied().map(Ink)) else { return };
        self.layer(frame, None);
        let most = if median.is_shade() { MOST_SHADED_CELLS } else { MOST_PLAIN_CELLS };
        if self.medium == (Medium::Print { has_bitmaps: true }) && inks.len() > most {
            self.top().bitmap = Some(Bitmap { columns, rows, inks });
            return;
        }
        // Viewers let what is under two shapes show at their seam, so that must be a like colour.
        let ink = |row: usize, column: usize| Ink(inks[row * columns + column]);
        let ground = |row, column| if ink(row, column) == Ink::PAPER { Ink::PAPER } else { median };
        self.merge(Cells { ink: &ground, ..cells }, Ink::PAPER);
        if median.is_shade() && self.medium != Medium::Screen {
            self.layer(frame, None);
            self.merge(Cells { ink: &|row, column| ink(row, column).coarse(), ..cells }, median);
            self.layer(frame, None);
            self.merge(Cells { ink: &ink, ..cells }, Ink::PAPER);
        } else {
            self.layer(frame, None);
            self.merge(Cells { ink: &ink, ..cells }, median);
        }
    }

    fn label(&mut self, label: Label) {
        self.labels.push(label);
    }
}

/// A length or a place, without the digits that no one could see.
pub(super) fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}
