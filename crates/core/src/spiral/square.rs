//! A cell's number and a number's cell, in closed form.

use crate::named_enum::named_enum;

named_enum! {
    /// The direction of the walker's first step.
    pub enum Heading {
        /// Towards larger `y`.
        North,
        /// Towards larger `x`.
        East,
        /// Towards smaller `y`.
        South,
        /// Towards smaller `x`.
        West,
    }

    /// The side to which the walker turns.
    pub enum Turn {
        /// Clockwise.
        Right,
        /// Counter-clockwise.
        Left,
    }
}

/// A question about something that the spiral doesn't have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpiralError {
    /// The side is 0.
    #[error("found the side 0, expected 1 to 4294967295")]
    EmptySquare,
    /// A coordinate lies outside the square.
    #[error("found {axis} = {found}, expected 1 to {side}")]
    #[non_exhaustive]
    Outside {
        /// `'x'` or `'y'`.
        axis: char,
        /// The coordinate.
        found: u32,
        /// The square's side.
        side: u32,
    },
    /// A range ends before it starts.
    #[error("found the {axis} range {start}..{end}, expected the smaller end first")]
    #[non_exhaustive]
    ReversedRange {
        /// `'x'` or `'y'`.
        axis: char,
        /// The range's start.
        start: u32,
        /// The range's end.
        end: u32,
    },
    /// No cell holds the value.
    #[error("found the value {found}, expected 1 to {largest}")]
    #[non_exhaustive]
    NoSuchValue {
        /// The value.
        found: u64,
        /// The number of cells.
        largest: u64,
    },
}

/// A numbered square. It is a few bytes, whatever its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spiral {
    pub(super) side: u32,
    starts_east: bool,
    starts_north: bool,
    starts_vertically: bool,
    pub(super) outward: bool,
}

impl Spiral {
    /// The inward spiral on a square of side 1 to 2³² − 1.
    ///
    /// # Errors
    /// If `side` is 0.
    pub fn new(side: u32, heading: Heading, turn: Turn) -> Result<Self, SpiralError> {
        if side == 0 {
            return Err(SpiralError::EmptySquare);
        }
        // The walker starts with a border behind it, and another on the side it never turns to.
        let right = turn == Turn::Right;
        let (starts_east, starts_north) = match heading {
            Heading::North => (!right, false),
            Heading::East => (false, right),
            Heading::South => (right, true),
            Heading::West => (true, !right),
        };
        let starts_vertically = matches!(heading, Heading::North | Heading::South);
        Ok(Self { side, starts_east, starts_north, starts_vertically, outward: false })
    }

    /// The same path, numbered from the centre as in Ulam's spiral.
    ///
    /// ```
    /// # use gridproof_core as gridproof;
    /// # use gridproof::spiral::*;
    /// let ulam = Spiral::new(7, Heading::West, Turn::Right)?.outward();
    /// assert_eq!(ulam.at(4, 4)?, 1);
    /// # Ok::<(), SpiralError>(())
    /// ```
    #[must_use]
    pub fn outward(self) -> Self {
        Self { outward: true, ..self }
    }

    /// The square's side.
    pub fn side(&self) -> u32 {
        self.side
    }

    /// The number in a cell, in constant time.
    ///
    /// # Errors
    /// If the cell lies outside the square.
    #[inline]
    pub fn at(&self, x: u32, y: u32) -> Result<u64, SpiralError> {
        self.check_coordinate('x', x)?;
        self.check_coordinate('y', y)?;
        Ok(self.value(x.into(), y.into()))
    }

    /// The cell `(x, y)` that holds `value`, in constant time.
    ///
    /// # Errors
    /// If `value` is not from 1 to n².
    pub fn find(&self, value: u64) -> Result<(u32, u32), SpiralError> {
        let n = u64::from(self.side);
        if !(1..=n * n).contains(&value) {
            return Err(SpiralError::NoSuchValue { found: value, largest: n * n });
        }
        let value = self.renumber(value);
        // Ring k is the innermost whose square, of side n − 2k, holds all the cells from `value` on.
        let ring = (n - ((n * n - value).isqrt() + 1)) / 2;
        let leg = n - 1 - 2 * ring;
        let walked = value - 1 - 4 * ring * (n - ring);
        let (along, across) = if walked <= 2 * leg {
            (walked.min(leg), walked.saturating_sub(leg))
        } else {
            let back = 4 * leg - walked;
            (back.saturating_sub(leg), back.min(leg))
        };
        let (dx, dy) = if self.starts_vertically { (across, along) } else { (along, across) };
        let place = |from_far_side, offset| if from_far_side { n - ring - offset } else { ring + offset + 1 } as u32;
        Ok((place(self.starts_east, dx), place(self.starts_north, dy)))
    }

    pub(super) fn check_coordinate(&self, axis: char, found: u32) -> Result<(), SpiralError> {
        let outside = SpiralError::Outside { axis, found, side: self.side };
        if (1..=self.side).contains(&found) { Ok(()) } else { Err(outside) }
    }

    #[inline]
    pub(super) fn value(&self, x: u64, y: u64) -> u64 {
        let n = u64::from(self.side);
        let dx = if self.starts_east { n - x } else { x - 1 };
        let dy = if self.starts_north { n - y } else { y - 1 };
        let (along, across) = if self.starts_vertically { (dy, dx) } else { (dx, dy) };
        let ring = along.min(across).min(n - 1 - along.max(across));
        let distance = along + across - 2 * ring;
        let walked = if across <= along { distance } else { 4 * (n - 1 - 2 * ring) - distance };
        self.renumber(4 * ring * (n - ring) + walked + 1)
    }

    /// Converts between this spiral's numbering and the inward one, either way.
    #[inline]
    fn renumber(&self, value: u64) -> u64 {
        if self.outward { u64::from(self.side).pow(2) - value + 1 } else { value }
    }
}
