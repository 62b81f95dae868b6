//! What a picture is painted with.

use std::f64::consts::SQRT_2;

use super::palette::Ink;
use super::style::Style;

/// Text of size 1 fits this pitch and line height, in pixels, in every format.
pub(super) const CHAR_WIDTH: f64 = 9.0;
pub(super) const LINE_HEIGHT: f64 = 18.0;
pub(super) const MARGIN: f64 = 16.0;

/// Rightwards and downwards.
pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub struct Rect {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Rect {
    pub(super) fn of_cells(row: usize, column: usize, columns: usize, rows: usize) -> Self {
        Self { x: column as f64, y: row as f64, width: columns as f64, height: rows as f64 }
    }

    pub(super) fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self { x: x - width / 2.0, y: y - height / 2.0, width, height }
    }

    pub(super) fn centre(self) -> Point {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub(super) fn grown(self, by: f64) -> Self {
        Self::around(self.centre(), self.width + 2.0 * by, self.height + 2.0 * by)
    }

    pub(super) fn corners(self) -> [Point; 4] {
        let Self { x, y, width, height } = self;
        [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    }
}

/// Where a grid lies on the page.
#[derive(Clone, Copy, PartialEq)]
pub struct Frame {
    pub(super) origin: Point,
    /// How far right a step along a row goes. It is whole, so that all cells get the same pixels.
    pub(super) step: f64,
    pub(super) turned: bool,
}

impl Frame {
    pub(super) const PAGE: Self = Self { origin: (0.0, 0.0), step: 1.0, turned: false };

    pub(super) fn side(self) -> f64 {
        if self.turned { self.step * SQRT_2 } else { self.step }
    }

    pub(super) fn on_page(self, (x, y): Point) -> Point {
        let (x, y) = if self.turned { (x - y, x + y) } else { (x, y) };
        (self.origin.0 + x * self.step, self.origin.1 + y * self.step)
    }
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub(super) ink: Ink,
    /// In pixels.
    pub(super) width: f64,
}

/// An ink for each row and column.
pub(super) trait Inks {
    fn at(&self, row: usize, column: usize) -> Ink;

    /// A row's first inks, in one call: a call for each cell would be most of the work of a large picture.
    fn write_row(&self, row: usize, inks: &mut [u8]) {
        for (column, ink) in inks.iter_mut().enumerate() {
            *ink = self.at(row, column).0;
        }
    }
}

impl<F: Fn(usize, usize) -> Ink> Inks for F {
    #[inline]
    fn at(&self, row: usize, column: usize) -> Ink {
        self(row, column)
    }
}

/// Each row and column of a box, in reading order.
pub(super) fn squares(columns: usize, rows: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// A grid of inks, in which [`Ink::PAPER`] is a gap.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) ink: &'a dyn Inks,
}

impl Cells<'_> {
    /// As a layer of their own, each cell with its outline if there is a pen.
    pub(super) fn paint(self, canvas: &mut dyn Canvas, frame: Frame, outline: Option<Pen>) {
        if outline.is_none() {
            return canvas.cells(frame, self);
        }
        canvas.layer(frame, outline);
        for (row, column) in squares(self.columns, self.rows) {
            match self.ink.at(row, column) {
                Ink::PAPER => {}
                ink => canvas.rect(Rect::of_cells(row, column, 1, 1), ink),
            }
        }
    }

    /// Each stretch of one ink in a row, as its first column and its length. Gaps are left out.
    pub(super) fn runs(&self, row: usize) -> Vec<(usize, usize, Ink)> {
        let mut runs: Vec<(usize, usize, Ink)> = Vec::new();
        for column in 0..self.columns {
            match (self.ink.at(row, column), runs.last_mut()) {
                (Ink::PAPER, _) => {}
                (ink, Some(run)) if run.2 == ink && run.0 + run.1 == column => run.1 += 1,
                (ink, _) => runs.push((column, 1, ink)),
            }
        }
        runs
    }
}

/// One line of ASCII.
pub struct Label {
    /// On the page: the middle of the text, or of its left end.
    pub(super) place: Point,
    pub(super) centred: bool,
    /// At least 1.
    pub(super) size: f64,
    pub(super) ink: Ink,
    pub(super) text: String,
}

impl Label {
    pub(super) fn centred(place: Point, size: f64, ink: Ink, text: impl ToString) -> Self {
        Self { place, centred: true, size, ink, text: text.to_string() }
    }

    pub(super) fn starting(place: Point, size: f64, text: &str) -> Self {
        Self { place, centred: false, size, ink: Ink::TEXT, text: text.to_owned() }
    }

    /// In pixels.
    pub(super) fn font_size(&self) -> f64 {
        15.0 * self.size
    }

    pub(super) fn baseline(&self) -> f64 {
        self.place.1 + 0.35 * self.font_size()
    }

    /// What follows a negative number's sign.
    pub(super) fn after_minus(&self) -> Option<&str> {
        self.text.strip_prefix('-').filter(|rest| !rest.is_empty())
    }
}

pub trait Canvas {
    /// Starts a layer above the others. Its shapes are measured in the frame, and are painted in any order.
    fn layer(&mut self, frame: Frame, pen: Option<Pen>);

    /// Fills a rectangle, and draws its border with the layer's pen.
    fn rect(&mut self, rect: Rect, ink: Ink);

    /// Fills a convex polygon, in a layer with no pen.
    fn polygon(&mut self, corners: &[Point], ink: Ink);

    /// Draws with the layer's pen.
    fn line(&mut self, from: Point, to: Point);

    /// Paints a grid, as a layer of its own on bare paper.
    fn cells(&mut self, frame: Frame, cells: Cells);

    /// No later shape may cover it.
    fn label(&mut self, label: Label);
}

/// Laid out, and ready to be painted in any format.
pub struct Picture<'a> {
    /// Width and height in pixels.
    pub(super) size: (usize, usize),
    pub(super) style: Style,
    /// What it shows, for those who can't see it.
    pub(super) description: String,
    pub(super) paint: Paint<'a>,
}

type Paint<'a> = Box<dyn Fn(&mut dyn Canvas) + 'a>;
