//! The layout that pictures of a region share: panels, a colour bar on their right, and a caption below.

use gridproof_core::domino::Lattice;

use super::canvas::{
    CHAR_WIDTH, Canvas, Frame, LINE_HEIGHT, Label, MARGIN, Pen, Picture, Point, Rect,
};
use super::colour_bar::ColourBar;
use super::palette::Ink;
use super::style::{Outlines, Palette, Style};

/// The panels aim at this many pixels across.
const WANTED_SIZE: f64 = 1200.0;
/// Text grows with panels larger than this, so that it can be read when the picture is shrunk to a page.
const SIZE_OF_PLAIN_TEXT: f64 = 560.0;
/// A cell's usual side in pixels.
pub(super) const PLAIN_SIDE: f64 = 40.0;
/// A triangle has the room of a square if its side is so many times as long.
const TRIANGLE_SIDE: f64 = 1.5;

type IsCell<'a> = &'a dyn Fn(usize, usize) -> bool;

/// What a picture asks of its layout.
pub(super) struct Plan<'a> {
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) is_cell: IsCell<'a>,
    pub(super) lattice: Lattice,
    pub(super) has_second_panel: bool,
    /// A cell's side in pixels, if there is room and the style has no scale.
    pub(super) wanted_side: f64,
    pub(super) bar: Option<ColourBar>,
    pub(super) caption: Vec<String>,
}

impl<'a> Plan<'a> {
    /// One panel, with nothing beside or below it.
    pub(super) fn plain(columns: usize, rows: usize, is_cell: IsCell<'a>) -> Self {
        let (lattice, has_second_panel, bar, caption) = Default::default();
        Self {
            columns,
            rows,
            is_cell,
            lattice,
            has_second_panel,
            wanted_side: PLAIN_SIDE,
            bar,
            caption,
        }
    }
}

pub(super) struct Sheet {
    pub(super) style: Style,
    pub(super) frame: Frame,
    pub(super) second_frame: Option<Frame>,
    /// The size of the caption's and the bar's text.
    pub(super) text_size: f64,
    description: String,
    margin: f64,
    panels: Point,
    bar: Option<ColourBar>,
    caption: Vec<String>,
}

impl Sheet {
    pub(super) fn new(plan: Plan, style: Style) -> Self {
        let (extent, lattice) = (extent(&plan, style.turned), plan.lattice);
        let (across, down) = match plan.has_second_panel {
            false => (1.0, 1.0),
            true if extent.width > 2.0 * extent.height => (1.0, 2.0),
            true => (2.0, 1.0),
        };
        let fitting = (WANTED_SIZE / (extent.width * across).max(extent.height * down)).floor();
        // A triangle needs a longer side than a square for as much room.
        let wanted = plan.wanted_side * if lattice.is_triangular() { TRIANGLE_SIDE } else { 1.0 };
        let step_for = |side: f64| style.step_for(side, lattice);
        let step = match style.scale {
            Some(scale) => step_for(scale.into()),
            None => fitting.clamp(step_for(style.least_scale(lattice).into()), step_for(wanted)),
        };
        let (width, height) = (extent.width * step, extent.height * step);
        let margin = MARGIN.max((0.4 * step).round());
        let second =
            ((across - 1.0) * (width + 2.0 * margin), (down - 1.0) * (height + 2.0 * margin));
        let frame = |(x, y): Point| Frame {
            origin: (margin + x - extent.x * step, margin + y - extent.y * step),
            ..Frame::new(lattice, step, style.turned)
        };
        let panels = (second.0 + width, second.1 + height);
        let bulk = panels.0.max(panels.1).min(2.0 * panels.0.min(panels.1));
        let text_size = (bulk / SIZE_OF_PLAIN_TEXT).clamp(1.0, 16.0);
        let beside = plan.bar.as_ref().map_or(0.0, |bar| bar.width(text_size));
        let characters = (((panels.0 + beside) / (CHAR_WIDTH * text_size)) as usize).clamp(44, 110);
        let caption = (plan.caption.iter().filter(|_| !style.no_caption))
            .flat_map(|text| textwrap::wrap(text, characters))
            .map(String::from)
            .collect();
        Self {
            style,
            frame: frame((0.0, 0.0)),
            second_frame: plan.has_second_panel.then(|| frame(second)),
            text_size,
            description: plan.caption.join(" "),
            margin,
            panels,
            bar: plan.bar,
            caption,
        }
    }

    /// A square's side in pixels, or that of one with as much room as a triangle.
    pub(super) fn side(&self) -> f64 {
        self.frame.side()
            * if self.frame.lattice.is_triangular() { 2.0 / TRIANGLE_SIDE } else { 1.0 }
    }

    /// The pen for outlines. Unless the style says, there is one where cells are large enough to spare it.
    pub(super) fn outline(&self) -> Option<Pen> {
        self.outline_or(Outlines::Light)
    }

    pub(super) fn outline_or(&self, in_colour: Outlines) -> Option<Pen> {
        let usual = match self.style.palette {
            _ if self.side() < 5.0 => Outlines::None,
            Palette::Grey => Outlines::Dark,
            _ => in_colour,
        };
        let width = (self.side() / 10.0).min(2.0).max(self.side() / 40.0);
        match self.style.outlines.unwrap_or(usual) {
            Outlines::Dark => Some(Pen { ink: Ink::TEXT, width: 0.75 * width }),
            Outlines::Light => Some(Pen { ink: Ink::JOINT, width }),
            Outlines::None => None,
        }
    }

    /// The size of text in a cell, which is 1 in a cell of `plain_side` pixels.
    pub(super) fn size_in_cell(&self, plain_side: f64) -> f64 {
        (self.side() / plain_side).max(1.0)
    }

    /// The panels and the bar.
    fn body(&self) -> Point {
        self.bar.as_ref().map_or(self.panels, |bar| {
            let height = bar.height(self.panels.1, self.text_size);
            let width = self.panels.0 + self.margin - MARGIN + bar.width(self.text_size);
            (width, self.panels.1.max(height))
        })
    }

    fn size(&self) -> (usize, usize) {
        let (mut width, mut height) = self.body();
        if let Some(longest) = self.caption.iter().map(String::len).max() {
            width = width.max(longest as f64 * CHAR_WIDTH * self.text_size);
            height += self.margin + self.caption.len() as f64 * LINE_HEIGHT * self.text_size;
        }
        ((width + 2.0 * self.margin).ceil() as usize, (height + 2.0 * self.margin).ceil() as usize)
    }

    pub(super) fn picture<'a>(self, panels: impl Fn(&Self, &mut dyn Canvas) + 'a) -> Picture<'a> {
        let (size, style, description) = (self.size(), self.style, self.description.clone());
        let paint = Box::new(move |canvas: &mut dyn Canvas| {
            panels(&self, canvas);
            self.paint_bar_and_caption(canvas);
        });
        Picture { size, style, description, paint }
    }

    fn paint_bar_and_caption(&self, canvas: &mut dyn Canvas) {
        let Self { margin, text_size, panels, .. } = *self;
        if let Some(bar) = &self.bar {
            let height = bar.height(panels.1, text_size);
            let (x, y) =
                (2.0 * margin - MARGIN + panels.0, margin + (panels.1 - height).max(0.0) / 2.0);
            bar.paint(canvas, (x, y), height, text_size);
        }
        for (index, line) in self.caption.iter().enumerate() {
            let y = 2.0 * margin + self.body().1 + (index as f64 + 0.5) * LINE_HEIGHT * text_size;
            canvas.label(Label::starting((margin, y), text_size, line));
        }
    }
}

/// What a panel spans, in steps. A turned one is cut down to its cells, or a diamond would fill only half of it.
fn extent(plan: &Plan, turned: bool) -> Rect {
    let frame = Frame::new(plan.lattice, 1.0, turned);
    if !turned {
        let (width, height) =
            frame.corner((plan.rows, plan.lattice.corner_columns(plan.columns) - 1));
        return Rect { x: 0.0, y: 0.0, width, height };
    }
    let (mut least, mut most) = ((f64::MAX, f64::MAX), (f64::MIN, f64::MIN));
    for row in 0..plan.rows {
        let mut cells = (0..plan.columns).filter(|&column| (plan.is_cell)(row, column));
        for column in [cells.next(), cells.next_back()].into_iter().flatten() {
            for (x, y) in frame.corners(row, column).map(|corner| frame.on_page(corner)) {
                (least, most) = ((least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y)));
            }
        }
    }
    if least.0 > most.0 {
        return Rect::of_cells(0, 0, 0, 0);
    }
    Rect { x: least.0, y: least.1, width: most.0 - least.0, height: most.1 - least.1 }
}
