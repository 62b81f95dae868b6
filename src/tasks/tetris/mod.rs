//! *Mini Tetris*: never lose in a 3 × 4 well.

mod check;

use std::io::Write;

use super::{Answer, CheckError, Format, SolveError, Task, write_json_array};
use crate::input::{InputError, Words};
use crate::tetris::{Figure, MiniPlayer, Move};

pub(super) struct Tetris;

fn read_count(words: &mut Words) -> Result<u64, InputError> {
    words.number("the number of figures n", 0..=u64::MAX)
}

fn read_type(words: &mut Words) -> Result<u8, InputError> {
    words.number("a figure's type", 1..=3)
}

impl Task for Tetris {
    fn name(&self) -> &'static str {
        "tetris"
    }

    fn summary(&self) -> &'static str {
        "Never lose in a 3 × 4 well. Input: n, then n types from 1 to 3"
    }

    fn solve(
        &self,
        input: &mut Words,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<Option<String>, SolveError> {
        if format.image().is_some() {
            return Err(SolveError::NoPicture);
        }
        let count = read_count(input)?;
        let mut player = MiniPlayer::new();
        let mut play = |number: u8| {
            player.play(Figure::from_type(number.into()).expect("the type was checked"))
        };
        if format == Format::Json {
            // Half a JSON object is of no use, so the whole input is read first.
            let types = read_types(input, count)?;
            out.write_all(b"{\"moves\":")?;
            write_json_array(
                out,
                types.into_iter().map(play),
                |out, Move { position, rotation }| {
                    write!(out, "{{\"position\":{position},\"rotation\":{rotation}}}")
                },
            )?;
            out.write_all(b"}\n")?;
            return Ok(None);
        }
        for _ in 0..count {
            let Move { position, rotation } = play(read_type(input)?);
            out.write_all(&[b'0' + position, b' ', b'0' + rotation, b'\n'])?;
            // The other end of a pipe may be waiting for this move.
            if !input.has_word_ready() {
                out.flush()?;
            }
        }
        input.finish()?;
        Ok(None)
    }

    fn check(&self, input: &mut Words, answer: &mut Answer) -> Result<String, CheckError> {
        let count = read_count(input)?;
        check::check(&read_types(input, count)?, answer)
    }
}

fn read_types(words: &mut Words, count: u64) -> Result<Vec<u8>, InputError> {
    let types = (0..count).map(|_| read_type(words)).collect::<Result<_, _>>()?;
    words.finish()?;
    Ok(types)
}
