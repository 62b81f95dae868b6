//! *szachownica*: dominoes on an odd board with three cells cut out.

mod check;
mod generate;
mod shrink;

use std::fmt;
use std::io::Write;

use super::{
    Answer, CheckError, Contest, Explanation, Format, Halt, Probe, SolveError, Task,
    write_json_array,
};
use crate::domino::CutBoard;
use crate::draw::{PackingPicture, write_image};
use crate::input::{InputError, Words};

pub(super) struct Szachownica;

#[derive(Clone, Copy)]
struct Input {
    n: u32,
    cuts: [u64; 3],
}

impl Input {
    fn read(words: &mut Words) -> Result<Self, InputError> {
        let n: u32 = words.number("the odd side n", 3..=1_000_001)?;
        if n.is_multiple_of(2) {
            return Err(InputError::at(
                words.word_place(),
                format_args!("found the even side {n}, expected an odd one"),
            ));
        }
        let mut cuts = [0; 3];
        for (index, what) in ["the first cut cell", "the second cut cell", "the third cut cell"]
            .into_iter()
            .enumerate()
        {
            let cell = words.number(what, 1..=u64::from(n).pow(2))?;
            if cuts.contains(&cell) {
                let message =
                    format_args!("found the cell {cell} again, expected three different cells");
                return Err(InputError::at(words.word_place(), message));
            }
            cuts[index] = cell;
        }
        words.finish()?;
        Ok(Self { n, cuts })
    }

    fn why_no_tiling(&self) -> String {
        let odd_cuts = self.cuts.iter().filter(|&cell| cell % 2 == 1).count() as u64;
        let cells = u64::from(self.n).pow(2);
        let (odd, even) = (cells.div_ceil(2) - odd_cuts, cells / 2 - (3 - odd_cuts));
        format!(
            "Each domino covers one odd-numbered and one even-numbered cell, but the cuts leave {odd} odd and {even} even."
        )
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { n, cuts: [a, b, c] } = self;
        writeln!(f, "{n} {a} {b} {c}")
    }
}

impl Task for Szachownica {
    fn name(&self) -> &'static str {
        "szachownica"
    }

    fn summary(&self) -> &'static str {
        "Dominoes on an odd board with three cells cut out. Input: n a b c"
    }

    fn solve(
        &self,
        input: &mut Words,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<Option<String>, SolveError> {
        let input = Input::read(input)?;
        let board = CutBoard::new(input.n, input.cuts).map_err(InputError::new)?;
        if let Some(image) = format.image() {
            image.admit(input.n.into(), input.n.into())?;
            let packing = board.packing().map_err(InputError::new)?;
            write_image(&PackingPicture::new(&packing).numbered(), image, out)?;
            return Ok(None);
        }
        let tiling = board.tile();
        match (format == Format::Json, &tiling) {
            (false, Some(tiling)) => tiling.write_text(out)?,
            (false, None) => out.write_all(b"NIE\n")?,
            (true, Some(tiling)) => {
                out.write_all(b"{\"tiling\":")?;
                write_json_array(out, tiling.dominoes(), |out, (first, second)| {
                    write!(out, "[{first},{second}]")
                })?;
                out.write_all(b"}\n")?;
            }
            (true, None) => out.write_all(b"{\"tiling\":null}\n")?,
        }
        Ok(tiling.is_none().then(|| input.why_no_tiling()))
    }

    fn check(&self, input: &mut Words, answer: &mut Answer) -> Result<String, CheckError> {
        check::check(&Input::read(input)?, answer)
    }

    fn materials(&self) -> super::Materials {
        super::materials::embed!("szachownica")
    }

    fn contest(&self) -> &'static Contest {
        &generate::CONTEST
    }

    fn tests(&self, _: usize) -> Vec<String> {
        generate::tests().iter().map(Input::to_string).collect()
    }

    fn classify(&self, input: &mut Words) -> Result<(String, usize), InputError> {
        match Input::read(input)? {
            input @ Input { n: ..=49, .. } => Ok((input.to_string(), 0)),
            Input { n, .. } => Err(InputError::new(format_args!(
                "found n = {n}, expected at most 49, as in the contest"
            ))),
        }
    }

    fn shrink(&self, failing: &mut Words, probe: &mut dyn Probe) -> Result<(), Halt> {
        shrink::shrink(Input::read(failing).map_err(|_| Halt)?, probe)
    }

    fn explain(&self, input: &mut Words, _: &str, _: u64) -> Result<Explanation, InputError> {
        /// Larger boards are not drawn.
        const LARGEST_DRAWN: u32 = 11;
        let input = Input::read(input)?;
        let board = CutBoard::new(input.n, input.cuts).map_err(InputError::new)?;
        if board.tile().is_none() {
            return Ok(Explanation {
                expected: Some("NIE".to_owned()),
                picture: input.why_no_tiling() + "\n",
            });
        }
        let mut picture = String::new();
        if input.n <= LARGEST_DRAWN {
            picture += "The cells' numbers, and one of the tilings:\n";
            let (n, width) = (u64::from(input.n), input.n.pow(2).to_string().len() + 1);
            let label = |cell: u64| {
                format!(
                    "{:>width$}",
                    if input.cuts.contains(&cell) { ".".to_owned() } else { cell.to_string() }
                )
            };
            for (tiles, row) in
                board.packing().map_err(InputError::new)?.to_string().lines().zip(0..)
            {
                picture += &format!(
                    "{}    {tiles}\n",
                    (1..=n).map(|column| label(row * n + column)).collect::<String>()
                );
            }
        }
        Ok(Explanation { expected: None, picture })
    }
}
