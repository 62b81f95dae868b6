//! *szachownica*: dominoes on an odd board with three cells cut out.

mod check;

use std::io::Write;

use super::{Answer, CheckError, Format, SolveError, Task, write_json_array};
use crate::domino::CutBoard;
use crate::draw::{PackingPicture, write_image};
use crate::input::{InputError, Words};

pub(super) struct Szachownica;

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
}
