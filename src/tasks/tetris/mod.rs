//! *Mini Tetris*: never lose in a 3 × 4 well.

mod adversary;
mod check;
mod explain;
mod generate;
mod graders;

use std::fmt;
use std::io::Write;

use super::{
    Answer, CheckError, Contest, Explanation, Format, Grader, Halt, Language, Probe, SolveError,
    Task, write_json_array,
};
use crate::input::{InputError, Words};
use crate::tetris::{Figure, MiniPlayer, Move, TopOut};

pub(super) struct Tetris(pub(super) TopOut);

/// The figures' types.
struct Input(Vec<u8>);

impl Input {
    fn read(words: &mut Words) -> Result<Self, InputError> {
        let count = read_count(words)?;
        read_types(words, count).map(Self)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{}\n{}",
            self.0.len(),
            self.0.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
        )
    }
}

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
        check::check(&Input::read(input)?.0, self.0, answer)
    }

    fn materials(&self) -> super::Materials {
        super::materials::embed!("tetris")
    }

    fn contest(&self) -> &'static Contest {
        &generate::CONTEST
    }

    fn tests(&self, group: usize) -> Vec<String> {
        generate::tests(group).iter().map(Input::to_string).collect()
    }

    fn classify(&self, input: &mut Words) -> Result<(String, usize), InputError> {
        let input = Input::read(input)?;
        let Input(types) = &input;
        if !(1..=generate::MOST_FIGURES).contains(&types.len()) {
            return Err(InputError::new(format_args!(
                "found n = {}, expected 1 to 1000, as in the contest",
                types.len()
            )));
        }
        Ok((
            input.to_string(),
            if types.iter().all(|&figure| figure == types[0]) {
                usize::from(types[0]) - 1
            } else {
                3
            },
        ))
    }

    fn shrink(&self, failing: &mut Words, probe: &mut dyn Probe) -> Result<(), Halt> {
        adversary::shrink(self.0, Input::read(failing).map_err(|_| Halt)?, probe)
    }

    fn explain(&self, input: &mut Words, output: &str, _: u64) -> Result<Explanation, InputError> {
        Ok(explain::explain(self.0, &Input::read(input)?.0, output))
    }

    fn turns(&self, input: &str) -> Option<Vec<String>> {
        let mut turns: Vec<String> =
            input.split_whitespace().map(|word| format!("{word}\n")).collect();
        let opening = turns.drain(..turns.len().min(2)).collect();
        turns.insert(0, opening);
        Some(turns)
    }

    fn grader(&self, language: Language, uses: &dyn Fn(&str) -> bool) -> Option<Grader> {
        graders::grader(language, uses)
    }

    fn attack(&self, probe: &mut dyn Probe) -> Result<(), Halt> {
        adversary::attack(self.0, usize::MAX, probe).map(drop)
    }

    fn with_top_out(&self, top_out: TopOut) -> Option<&'static dyn Task> {
        Some(if top_out == TopOut::AfterClear {
            &Self(TopOut::AfterClear)
        } else {
            &Self(TopOut::BeforeClear)
        })
    }
}

fn read_types(words: &mut Words, count: u64) -> Result<Vec<u8>, InputError> {
    let types = (0..count).map(|_| read_type(words)).collect::<Result<_, _>>()?;
    words.finish()?;
    Ok(types)
}
