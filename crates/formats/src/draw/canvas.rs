//! What a picture is painted with.

use gridproof_core::domino::Lattice;

use super::palette::Ink;
use super::style::Style;

/// Text of size 1 fits this pitch and line height, in pixels, in every format.
pub(super) const CHAR_WIDTH: f64 = 9.0;
pub(super) const LINE_HEIGHT: f64 = 18.0;
pub(super) const MARGIN: f64 = 16.0;

/// A row of triangles is so high, in halves of their sides.
const SQRT_3: f64 = 1.732_050_807_568_877_2;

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

/// Where a grid lies on the page. Its unit is the width of a column: a square's side, or half a triangle's.
#[derive(Clone, Copy, PartialEq)]
pub struct Frame {
    pub(super) origin: Point,
    /// How far right a step along a row goes. For squares it is whole, so that all get the same pixels.
    pub(super) step: f64,
    /// How far down it goes.
    pub(super) slant: f64,
    pub(super) lattice: Lattice,
}

impl Frame {
    pub(super) const PAGE: Self =
        Self { origin: (0.0, 0.0), step: 1.0, slant: 0.0, lattice: Lattice::SQUARE };

    /// Squares turn by 45°, and triangles by 30°.
    pub(super) fn new(lattice: Lattice, step: f64, is_turned: bool) -> Self {
        let (step, slant) = match (is_turned, lattice.is_triangular()) {
            (false, _) => (step, 0.0),
            (true, false) => (step, step),
            (true, true) => (step * SQRT_3 / 2.0, step / 2.0),
        };
        Self { step, slant, lattice, ..Self::PAGE }
    }

    /// The unit, in pixels.
    pub(super) fn side(self) -> f64 {
        self.step.hypot(self.slant)
    }

    pub(super) fn on_page(self, (x, y): Point) -> Point {
        let Self { origin, step, slant, .. } = self;
        (origin.0 + (x * step - y * slant), origin.1 + (x * slant + y * step))
    }

    /// A place in columns and rows of corners, in the frame's unit.
    pub(super) fn at(self, (x, y): Point) -> Point {
        (x, if self.lattice.is_triangular() { y * SQRT_3 } else { y })
    }

    pub(super) fn corner(self, (row, column): (usize, usize)) -> Point {
        self.at((column as f64, row as f64))
    }

    pub(super) fn corners(self, row: usize, column: usize) -> impl Iterator<Item = Point> {
        self.lattice.corners(row, column).map(move |corner| self.corner(corner))
    }

    pub(super) fn centre(self, row: usize, column: usize) -> Point {
        let sum = |(x, y, count): (f64, f64, f64), at: Point| (x + at.0, y + at.1, count + 1.0);
        let (x, y, count) = self.corners(row, column).fold((0.0, 0.0, 0.0), sum);
        (x / count, y / count)
    }

    /// The ends of the side between two cells.
    pub(super) fn between(self, first: (usize, usize), second: (usize, usize)) -> [Point; 2] {
        let is_shared =
            |corner: &_| self.lattice.corners(second.0, second.1).any(|own| own == *corner);
        let mut shared = self.lattice.corners(first.0, first.1).filter(is_shared);
        [(); 2].map(|()| self.corner(shared.next().expect("the cells touch")))
    }

    /// Round so many triangles side by side, from this one on.
    pub(super) fn trapezium(self, row: usize, column: usize, len: usize) -> [Point; 4] {
        let [start, end] =
            [column, column + len - 1].map(|at| usize::from(self.lattice.is_dark(row, at)));
        let (right, below) = (column + len, row + 1);
        [
            (row, column + start),
            (row, right + 1 - end),
            (below, right + end),
            (below, column + 1 - start),
        ]
        .map(|corner| self.corner(corner))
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

/// The middle one of the inks that are no gaps.
pub(super) fn median(inks: impl Iterator<Item = Ink>) -> Option<Ink> {
    let mut counts = [0usize; 256];
    inks.filter(|&ink| ink != Ink::PAPER).for_each(|ink| counts[usize::from(ink.0)] += 1);
    let (half, mut passed) = (counts.iter().sum::<usize>() / 2, 0);
    (0..=u8::MAX).map(Ink).find(|ink| {
        passed += counts[usize::from(ink.0)];
        passed > half
    })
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
        let is_triangular = frame.lattice.is_triangular();
        if outline.is_none() {
            return if is_triangular && !canvas.takes_triangles() {
                self.paint_runs(canvas, frame)
            } else {
                canvas.cells(frame, self)
            };
        }
        canvas.layer(frame, outline);
        for (row, column) in squares(self.columns, self.rows) {
            match self.ink.at(row, column) {
                Ink::PAPER => {}
                ink if is_triangular => {
                    canvas.polygon(&Vec::from_iter(frame.corners(row, column)), ink)
                }
                ink => canvas.rect(Rect::of_cells(row, column, 1, 1), ink),
            }
        }
    }

    /// Viewers let what is under two shapes show at their seam, so the triangles first get a ground in one of their own inks.
    fn paint_runs(self, canvas: &mut dyn Canvas, frame: Frame) {
        let all = squares(self.columns, self.rows).map(|(row, column)| self.ink.at(row, column));
        let Some(median) = median(all) else { return };
        let ground =
            |row, column| if self.ink.at(row, column) == Ink::PAPER { Ink::PAPER } else { median };
        for (cells, left_out) in [(Cells { ink: &ground, ..self }, Ink::PAPER), (self, median)] {
            canvas.layer(frame, None);
            for row in 0..self.rows {
                for (column, len, ink) in
                    cells.runs(row).into_iter().filter(|run| run.2 != left_out)
                {
                    canvas.polygon(&frame.trapezium(row, column, len), ink);
                }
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

    /// The same for a convex polygon.
    fn polygon(&mut self, corners: &[Point], ink: Ink);

    /// Draws with the layer's pen.
    fn line(&mut self, from: Point, to: Point);

    /// Paints a grid of squares, as a layer of its own on bare paper.
    fn cells(&mut self, frame: Frame, cells: Cells);

    /// No later shape may cover it.
    fn label(&mut self, label: Label);

    /// Whether `cells` may be given a grid of triangles.
    fn takes_triangles(&self) -> bool {
        false
    }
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
