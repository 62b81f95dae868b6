//! Numbers as shades, and the bar that explains them.

use super::canvas::{CHAR_WIDTH, Canvas, Frame, LINE_HEIGHT, Label, Pen, Point, Rect};
use super::palette::{Ink, Ramp};
use super::style::Span;

// From left to right, in pixels at text size 1.
const GAP: f64 = 20.0;
const BAR: f64 = 16.0;
const TICK: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct ColourBar {
    ramp: Ramp,
    /// The numbers beside it are this one's multiples.
    pub(super) step: f64,
    low: f64,
    high: f64,
}

/// Rounding must not add a step, or lose one.
const SLACK: f64 = 1e-6;

impl ColourBar {
    /// It has the `fixed` ends, or else whole steps that take in the values `seen`. `least_step` is given its length; the step is the
    /// least of 1, 2 and 5 times a power of ten that is no less.
    pub(super) fn new(
        ramp: Ramp,
        fixed: Option<Span>,
        seen: [f64; 2],
        least_step: fn(f64) -> f64,
    ) -> Self {
        let [low, high] = fixed.map_or(seen, |span| span.0);
        let least =
            least_step(high - low).min(if fixed.is_some() { (high - low) / 4.0 } else { f64::MAX });
        let mut steps =
            (-4..10).flat_map(|power| [1.0, 2.0, 5.0].map(|lead| lead * 10f64.powi(power)));
        let step = steps.find(|step| step * (1.0 + SLACK) >= least).unwrap_or(1.0);
        let first = (low / step + SLACK).floor();
        let whole = [first, (high / step - SLACK).ceil().max(first + 1.0)].map(|end| end * step);
        let [low, high] = fixed.map_or(whole, |span| span.0);
        Self { ramp, step, low, high }
    }

    /// A value beyond an end gets that end's.
    pub(super) fn ink(&self, value: f64) -> Ink {
        self.ramp.ink(self.share(value))
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// From the bottom, each with its text.
    fn numbers(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10() - 0.01).ceil().max(0.0) as usize;
        let ticks = (self.low / self.step - SLACK).ceil() as i64
            ..=(self.high / self.step + SLACK).floor() as i64;
        ticks
            .map(|tick| tick as f64 * self.step)
            .map(move |value| (value, format!("{value:.decimals$}")))
    }

    /// With the gap on its left and the numbers on its right.
    pub(super) fn width(&self, text_size: f64) -> f64 {
        let longest = self.numbers().map(|number| number.1.len()).max().unwrap_or(0);
        (GAP + BAR + 2.0 * TICK + longest as f64 * CHAR_WIDTH) * text_size
    }

    pub(super) fn height(&self, panel_height: f64, text_size: f64) -> f64 {
        let least = self.numbers().count().max(6) as f64 * LINE_HEIGHT * text_size;
        panel_height.min(600.0 * text_size).max(least)
    }

    pub(super) fn paint(self, canvas: &mut dyn Canvas, corner: Point, height: f64, text_size: f64) {
        let (x, width) = ((corner.0 + GAP * text_size).round(), (BAR * text_size).round());
        // The end numbers are centred on the bar's ends.
        let inset = LINE_HEIGHT * text_size / 2.0;
        let (top, bottom) = ((corner.1 + inset).round(), (corner.1 + height - inset).round());
        let level = |share: f64| bottom - share.clamp(0.0, 1.0) * (bottom - top);
        canvas.layer(Frame::PAGE, None);
        let shades = f64::from(Ramp::SHADES - 1);
        for shade in (0..Ramp::SHADES).map(f64::from) {
            // Each reaches under the next, which hides the seam.
            let (y, end) = (level((shade + 2.5) / shades), level((shade - 0.5) / shades));
            canvas.rect(Rect { x, y, width, height: end - y }, self.ramp.ink(shade / shades));
        }
        canvas.layer(Frame::PAGE, Some(Pen { ink: Ink::TEXT, width: 0.7 * text_size }));
        let corners = Rect { x, y: top, width, height: bottom - top }.corners();
        (0..4).for_each(|side| canvas.line(corners[side], corners[(side + 1) % 4]));
        for (value, number) in self.numbers() {
            let y = level(self.share(value));
            canvas.line((x + width, y), (x + width + TICK * text_size, y));
            let place = (x + width + 2.0 * TICK * text_size, y);
            canvas.label(Label::starting(place, text_size, &number));
        }
    }
}
