//! *szachownica*: dominoes on an odd board with three cells cut out.

mod check;
mod generate;
mod input;
mod shrink;

use std::io::Write;

use gridproof_core::domino::{CutBoard, Lattice};
use gridproof_formats::draw::{Style, numbered_packing_picture, write_image};
use gridproof_formats::input::{InputError, Words};
use gridproof_formats::json::write_json_array;
use gridproof_formats::{Format, WriteError};
use gridproof_judge::{Answer, CheckError, Contest, Explanation, Probe, Result, Solved, Task};

use self::input::Input;

pub(super) struct Szachownica;

impl Task for Szachownica {
    fn solve(&self, input: &mut Words, format: Format, out: &mut dyn Write) -> Solved {
        let input = Input::read(input)?;
        let board = CutBoard::new(input.n, input.cuts).map_err(InputError::new)?;
        if let Some(image) = format.image() {
            let (side, style) = (input.n.into(), Style::default());
            image.check_size([side; 2], Lattice::SQUARE, style).map_err(WriteError::from)?;
            let packing = board.packing().map_err(InputError::new)?;
            write_image(&numbered_packing_picture(&packing, style), image, out)?;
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

    fn contest(&self) -> &'static Contest {
        &generate::CONTEST
    }

    fn tests(&self, _: usize) -> Vec<String> {
        generate::tests().iter().map(Input::to_string).collect()
    }

    fn classify(&self, input: &mut Words) -> Result<(String, usize), InputError> {
        let input @ Input { n, .. } = Input::read(input)?;
        let bounds = format_args!("found n = {n}, expected at most 49, as in the contest");
        if n <= 49 { Ok((input.to_string(), 0)) } else { Err(InputError::new(bounds)) }
    }

    fn shrink(&self, failing: &mut Words, probe: &mut dyn Probe) -> Result<()> {
        shrink::shrink(Input::read(failing)?, probe)
    }

    fn explain(&self, input: &mut Words, _: &str, _: u64) -> Result<Explanation> {
        /// Larger boards are not drawn.
        const LARGEST_DRAWN: u32 = 11;
        let input = Input::read(input)?;
        let board = CutBoard::new(input.n, input.cuts).map_err(InputError::new)?;
        if board.tile().is_none() {
            let picture = input.why_no_tiling() + "\n";
            return Ok(Explanation { expected: Some("NIE".to_owned()), picture });
        }
        let mut picture = String::new();
        if input.n <= LARGEST_DRAWN {
            picture += "The cells' numbers, and one of the tilings:\n";
            let (n, width) = (u64::from(input.n), input.n.pow(2).to_string().len() + 1);
            let packing = board.packing().map_err(InputError::new)?;
            for (tiles, row) in packing.to_string().lines().zip(0..) {
                for cell in row * n + 1..=(row + 1) * n {
                    let label = if input.cuts.contains(&cell) { "." } else { &cell.to_string() };
                    picture += &format!("{label:>width$}");
                }
                picture += &format!("    {tiles}\n");
            }
        }
        Ok(Explanation { expected: None, picture })
    }
}
