//! The task's input.

use std::fmt;

use gridproof_core::spiral::{Heading, Turn};
use gridproof_formats::input::{InputError, Words};

const HEADINGS: [([&str; 2], Heading); 4] = [
    (["POLNOC", "NORTH"], Heading::North),
    (["WSCHOD", "EAST"], Heading::East),
    (["POLUDNIE", "SOUTH"], Heading::South),
    (["ZACHOD", "WEST"], Heading::West),
];
const TURNS: [([&str; 2], Turn); 2] =
    [(["PRAWO", "RIGHT"], Turn::Right), (["LEWO", "LEFT"], Turn::Left)];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Input {
    pub(super) n: u32,
    pub(super) heading: Heading,
    pub(super) turn: Turn,
    pub(super) x1: u32,
    pub(super) x2: u32,
    pub(super) y1: u32,
    pub(super) y2: u32,
}

impl Input {
    pub(super) fn read(words: &mut Words) -> Result<Self, InputError> {
        let n = words.number("the side n", 1..=u32::MAX)?;
        let heading = words.keyword("the heading", &HEADINGS)?;
        let turn = words.keyword("the turn", &TURNS)?;
        let x1 = words.number("the first column x1", 1..=n)?;
        let x2 = words.number("the last column x2 (not before x1)", x1..=n)?;
        let y1 = words.number("the first row y1", 1..=n)?;
        let y2 = words.number("the last row y2 (not before y1)", y1..=n)?;
        words.finish()?;
        Ok(Self { n, heading, turn, x1, x2, y1, y2 })
    }

    /// The eight spirals, each on a square of one cell.
    pub(super) fn spirals() -> impl Iterator<Item = Self> {
        let kinds = TURNS.into_iter().flat_map(|turn| HEADINGS.map(|heading| (heading.1, turn.1)));
        kinds.map(|(heading, turn)| Self { n: 1, heading, turn, x1: 1, x2: 1, y1: 1, y2: 1 })
    }

    /// The same spiral with another side and window.
    pub(super) fn framed(self, n: u32, (x1, x2): (u32, u32), (y1, y2): (u32, u32)) -> Self {
        Self { n, x1, x2, y1, y2, ..self }
    }

    /// The same spiral with another side, and a window of up to this size in the middle.
    pub(super) fn centred(self, n: u32, width: u32, height: u32) -> Self {
        let range = |len: u32| ((n - len.min(n)) / 2 + 1, (n - len.min(n)) / 2 + len.min(n));
        self.framed(n, range(width), range(height))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { n, heading, turn, x1, x2, y1, y2 } = *self;
        let (heading, turn) = (HEADINGS[heading as usize].0[0], TURNS[turn as usize].0[0]);
        writeln!(f, "{n} {heading} {turn}\n{x1} {x2} {y1} {y2}")
    }
}
