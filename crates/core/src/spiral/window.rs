//! Windows of a spiral, streamed.
//!
//! A row crosses the western sides of some rings, follows one ring from corner to corner, and
//! crosses the eastern sides on its way out:
//!
//! ```text
//! 31 56 | 57 | 58 59 60 | 61 | 40 11      west run, corner, middle run, corner, east run
//! ```
//!
//! Each ring is 8 cells shorter than the one around it, so the step of a west or east run changes
//! by 8. The middle run counts by one. A corner stands alone, because a ring may start there.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::square::{Spiral, SpiralError};
use crate::decimal::quadratic::Quadratic;
use crate::decimal::writer::DecimalWriter;

/// Narrower windows are cheaper cell by cell than cut into runs.
const NARROW: u32 = 16;

/// A rectangle of a spiral's cells, from [`Spiral::window`].
///
/// ```
/// # use gridproof_core as gridproof;
/// # use gridproof::spiral::*;
/// let window = Spiral::new(5, Heading::North, Turn::Right)?.window(2..=4, 2..=3)?;
/// let rows: Vec<Vec<u64>> = window.rows().map(Iterator::collect).collect();
/// assert_eq!(rows, [[18, 25, 22], [17, 24, 23]]);
///
/// let mut text = Vec::new();
/// window.write_text(&mut text)?;
/// assert_eq!(text, b"18 25 22\n17 24 23\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    spiral: Spiral,
    xs: RangeInclusive<u32>,
    ys: RangeInclusive<u32>,
}

impl Spiral {
    /// The cells in columns `xs` and rows `ys`. Nothing is computed until the window is read.
    ///
    /// # Errors
    /// If a range is reversed, or reaches outside the square.
    pub fn window(
        &self,
        xs: RangeInclusive<u32>,
        ys: RangeInclusive<u32>,
    ) -> Result<Window, SpiralError> {
        for (axis, range) in [('x', &xs), ('y', &ys)] {
            let (start, end) = (*range.start(), *range.end());
            self.check_coordinate(axis, start)?;
            self.check_coordinate(axis, end)?;
            if start > end {
                return Err(SpiralError::ReversedRange { axis, start, end });
            }
        }
        Ok(Window { spiral: *self, xs, ys })
    }
}

impl Window {
    /// The spiral that this is a window of.
    pub fn spiral(&self) -> Spiral {
        self.spiral
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.xs.end() - self.xs.start() + 1
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.ys.end() - self.ys.start() + 1
    }

    /// The rows, northernmost first, each from west to east. A cell takes constant time.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = u64>> {
        self.ys
            .clone()
            .rev()
            .map(move |y| self.xs.clone().map(move |x| self.spiral.value(x.into(), y.into())))
    }

    /// Writes the rows as lines of numbers with single spaces between them, in constant memory.
    /// It buffers by itself, and is many times as fast as formatting [`rows`](Self::rows).
    ///
    /// # Errors
    /// If `sink` fails.
    pub fn write_text(&self, mut sink: impl Write) -> io::Result<()> {
        self.write_rows(DecimalWriter::new(&mut sink))
    }

    fn write_rows(&self, mut out: DecimalWriter) -> io::Result<()> {
        for y in self.ys.clone().rev().map(u64::from) {
            if self.width() < NARROW {
                self.xs
                    .clone()
                    .try_for_each(|x| out.number(self.spiral.value(x.into(), y), b' '))?;
            } else {
                self.write_runs(y, &mut out)?;
            }
            out.end_line();
        }
        out.finish()
    }

    fn write_runs(&self, y: u64, out: &mut DecimalWriter) -> io::Result<()> {
        let n = u64::from(self.spiral.side);
        let ring = (y - 1).min(n - y);
        let bend = if self.spiral.outward { 8 } else { -8 };
        let mut x = u64::from(*self.xs.start());
        for run_end in [ring, ring + 1, n - ring - 1, n - ring, n] {
            let len = (run_end.min((*self.xs.end()).into()) + 1).saturating_sub(x);
            if len == 1 {
                out.number(self.spiral.value(x, y), b' ')?;
            } else if len > 1 {
                let first = self.spiral.value(x, y);
                let step = self.spiral.value(x + 1, y).wrapping_sub(first) as i64;
                if step.abs() == 1 {
                    out.count(first, len, step < 0, *b"  ")?;
                } else {
                    out.quadratic(Quadratic { first, step, bend }, len)?;
                }
            }
            x += len;
        }
        Ok(())
    }
}
