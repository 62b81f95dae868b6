//! *klasy*: a window of a numbered spiral.

mod check;
mod explain;
mod generate;
mod input;
mod shrink;

use std::io::Write;

use gridproof_core::spiral::Spiral;
use gridproof_formats::Format;
use gridproof_formats::answers::spiral::write_window;
use gridproof_formats::input::{InputError, Words};
use gridproof_judge::{Answer, CheckError, Contest, Explanation, Probe, Result, Solved, Task};

use self::input::Input;

pub(super) struct Klasy;

impl Task for Klasy {
    fn solve(&self, input: &mut Words, format: Format, out: &mut dyn Write) -> Solved {
        let Input { n, heading, turn, x1, x2, y1, y2 } = Input::read(input)?;
        let window =
            Spiral::new(n, heading, turn).and_then(|spiral| spiral.window(x1..=x2, y1..=y2));
        write_window(&window.map_err(InputError::new)?, format, out)?;
        Ok(None)
    }

    fn check(&self, input: &mut Words, answer: &mut Answer) -> Result<String, CheckError> {
        check::check(&Input::read(input)?, answer)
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

    fn shrink(&self, failing: &mut Words, probe: &mut dyn Probe) -> Result<()> {
        shrink::shrink(Input::read(failing)?, probe)
    }

    fn explain(&self, input: &mut Words, _: &str, line: u64) -> Result<Explanation> {
        Ok(explain::explain(&Input::read(input)?, line))
    }
}
