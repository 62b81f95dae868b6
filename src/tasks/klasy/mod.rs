//! *klasy*: a window of a numbered spiral.

mod check;
mod explain;
mod generate;
mod shrink;

use std::fmt;
use std::io::Write;

use super::{
    Answer, CheckError, Contest, Explanation, Format, Halt, Probe, SolveError, Task,
    write_json_array,
};
use crate::draw::{WindowPicture, write_image};
use crate::input::{InputError, Words};
use crate::spiral::{Heading, Spiral, Turn, Window};

const HEADINGS: [([&str; 2], Heading); 4] = [
    (["POLNOC", "NORTH"], Heading::North),
    (["WSCHOD", "EAST"], Heading::East),
    (["POLUDNIE", "SOUTH"], Heading::South),
    (["ZACHOD", "WEST"], Heading::West),
];
const TURNS: [([&str; 2], Turn); 2] =
    [(["PRAWO", "RIGHT"], Turn::Right), (["LEWO", "LEFT"], Turn::Left)];

pub(super) struct Klasy;

#[derive(Clone, Copy, PartialEq)]
struct Input {
    n: u32,
    heading: Heading,
    turn: Turn,
    x1: u32,
    x2: u32,
    y1: u32,
    y2: u32,
}

impl Input {
    fn read(words: &mut Words) -> Result<Self, InputError> {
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
    fn spirals() -> impl Iterator<Item = Self> {
        let kinds = TURNS.into_iter().flat_map(|turn| HEADINGS.map(|heading| (heading.1, turn.1)));
        kinds.map(|(heading, turn)| Self { n: 1, heading, turn, x1: 1, x2: 1, y1: 1, y2: 1 })
    }

    /// The same spiral with another side and window.
    fn framed(self, n: u32, (x1, x2): (u32, u32), (y1, y2): (u32, u32)) -> Self {
        Self { n, x1, x2, y1, y2, ..self }
    }

    /// The same spiral with another side, and a window of up to this size in the middle.
    fn centred(self, n: u32, width: u32, height: u32) -> Self {
        let range = |len: u32| ((n - len.min(n)) / 2 + 1, (n - len.min(n)) / 2 + len.min(n));
        self.framed(n, range(width), range(height))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { n, heading, turn, x1, x2, y1, y2 } = *self;
        writeln!(
            f,
            "{n} {} {}\n{x1} {x2} {y1} {y2}",
            HEADINGS[heading as usize].0[0], TURNS[turn as usize].0[0]
        )
    }
}

impl Task for Klasy {
    fn name(&self) -> &'static str {
        "klasy"
    }

    fn summary(&self) -> &'static str {
        "A window of a numbered spiral. Input: n HEADING TURN x1 x2 y1 y2"
    }

    fn solve(
        &self,
        input: &mut Words,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<Option<String>, SolveError> {
        let Input { n, heading, turn, x1, x2, y1, y2 } = Input::read(input)?;
        let window =
            Spiral::new(n, heading, turn).and_then(|spiral| spiral.window(x1..=x2, y1..=y2));
        write_window(&window.map_err(InputError::new)?, format, out)?;
        Ok(None)
    }

    fn check(&self, input: &mut Words, answer: &mut Answer) -> Result<String, CheckError> {
        check::check(&Input::read(input)?, answer)
    }

    fn materials(&self) -> super::Materials {
        super::materials::embed!("klasy")
    }

    fn contest(&self) -> &'static Contest {
        &generate::CONTEST
    }

    fn tests(&self, group: usize) -> Vec<String> {
        generate::tests(group).iter().map(Input::to_string).collect()
    }

    fn classify(&self, input: &mut Words) -> Result<(String, usize), InputError> {
        let input @ Input { n, x1, x2, y1, y2, .. } = Input::read(input)?;
        let group = generate::LARGEST_SIDES
            .iter()
            .position(|&largest| (2..=largest).contains(&n) && (x2 - x1) * (y2 - y1) <= 1_000_000);
        let bounds = "found an input outside the contest's bounds, expected 2 <= n <= 5000 and (x2 - x1) * (y2 - y1) <= 1000000";
        Ok((input.to_string(), group.ok_or_else(|| InputError::new(bounds))?))
    }

    fn shrink(&self, failing: &mut Words, probe: &mut dyn Probe) -> Result<(), Halt> {
        shrink::shrink(Input::read(failing).map_err(|_| Halt)?, probe)
    }

    fn explain(&self, input: &mut Words, _: &str, line: u64) -> Result<Explanation, InputError> {
        Ok(explain::explain(&Input::read(input)?, line))
    }
}

pub(crate) fn write_window(
    window: &Window,
    format: Format,
    out: &mut dyn Write,
) -> Result<(), SolveError> {
    match format.image() {
        Some(image) => write_image(&WindowPicture::new(window)?, image, out)?,
        None if format == Format::Json => {
            out.write_all(b"{\"rows\":")?;
            write_json_array(out, window.rows(), |out, row| {
                write_json_array(out, row, |out, value| write!(out, "{value}"))
            })?;
            out.write_all(b"}\n")?;
        }
        None => window.write_text(out)?,
    }
    Ok(())
}
