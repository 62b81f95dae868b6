//! *klasy*: a window of a numbered spiral.

mod check;

use std::io::Write;

use super::{Answer, CheckError, Format, SolveError, Task, write_json_array};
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
