//! *Mini Tetris*: never lose in a 3 × 4 well.

mod adversary;
mod check;
mod explain;
mod generate;
mod graders;
mod input;

use std::io::Write;

use gridproof_core::tetris::{Figure, MiniPlayer, Move, TopOut};
use gridproof_formats::Format;
use gridproof_formats::input::{InputError, Words};
use gridproof_formats::json::write_json_array;
use gridproof_judge::{
    Answer, CheckError, Contest, Explanation, Grader, Language, Probe, Result, Solved, Task,
};

use self::input::{Input, read_count, read_type, read_types};

pub(super) struct Tetris(pub(super) TopOut);

impl Task for Tetris {
    fn solve(&self, input: &mut Words, format: Format, out: &mut dyn Write) -> Solved {
        if format.image().is_some() {
            return Err(gridproof_formats::WriteError::NoPicture.into());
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
            write_json_array(out, types, |out, figure| {
                let Move { position, rotation, .. } = play(figure);
                write!(out, "{{\"position\":{position},\"rotation\":{rotation}}}")
            })?;
            out.write_all(b"}\n")?;
            return Ok(None);
        }
        for _ in 0..count {
            let Move { position, rotation, .. } = play(read_type(input)?);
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

    fn contest(&self) -> &'static Contest {
        &generate::CONTEST
    }

    fn tests(&self, group: usize) -> Vec<String> {
        generate::tests(group).iter().map(Input::to_string).collect()
    }

    fn classify(&self, input: &mut Words) -> Result<(String, usize), InputError> {
        let input = Input::read(input)?;
        let Input(types) = &input;
        let n = types.len();
        if !(1..=generate::MOST_FIGURES).contains(&n) {
            let message = format_args!("found n = {n}, expected 1 to 1000, as in the contest");
            return Err(InputError::new(message));
        }
        let is_one_type = types.iter().all(|&figure| figure == types[0]);
        Ok((input.to_string(), if is_one_type { usize::from(types[0]) - 1 } else { 3 }))
    }

    fn shrink(&self, failing: &mut Words, probe: &mut dyn Probe) -> Result<()> {
        adversary::shrink(self.0, Input::read(failing)?.0, probe)
    }

    fn explain(&self, input: &mut Words, output: &str, _: u64) -> Result<Explanation> {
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

    fn attack(&self, probe: &mut dyn Probe) -> Result<()> {
        adversary::attack(self.0, usize::MAX, probe).map(drop)
    }
}
