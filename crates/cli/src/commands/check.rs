//! `gridproof check`

use std::path::PathBuf;

use gridproof_judge::{Answer, CheckError, Task, verdict_json};

use crate::arguments::values::task_parser;
use crate::io::output::PlainOutput;
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof check szachownica board.in board.out
  ./my-solution < window.in | gridproof check klasy window.in -

Exit codes: 0 the output is right; 1 it is wrong; 2 the input is bad, or a file can't be read.")]
pub(crate) struct Check {
    /// The task
    #[arg(value_parser = task_parser(), ignore_case = true)]
    task: &'static dyn Task,

    /// The task's input, or - for standard input
    input: PathBuf,

    /// The output to judge [default: standard input]
    #[arg(value_name = "OUTPUT")]
    judged: Option<PathBuf>,

    /// A model answer: not needed and not read, but testing tools pass one
    answer: Option<PathBuf>,

    #[command(flatten)]
    output: PlainOutput,
}

impl Check {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let (input, judged) = (Source::at(&self.input), Source::new(self.judged.as_deref()));
        if input.is_stdin() && judged.is_stdin() {
            return Err(Failure::new(
                "found standard input as both INPUT and OUTPUT, expected a file for one of them",
            ));
        }
        let model = self.answer.as_deref().map(Source::at);
        let output = self.output.resolve([input, judged].into_iter().chain(model))?;
        let mut words = input.words()?;
        let verdict = match Answer::new(judged.words()?)
            .and_then(|mut answer| self.task.check(&mut words, &mut answer))
        {
            Ok(shown) => Ok(shown),
            Err(CheckError::Wrong(fault)) => Err(fault),
            Err(CheckError::Input(error)) => return Err(input.blame(error)),
            Err(CheckError::UnreadableAnswer(error)) => return Err(judged.blame(error)),
        };
        let text = verdict
            .as_ref()
            .map_or_else(|fault| format!("WRONG: {fault}"), |shown| format!("OK: {shown}"));
        output.write_line(text, verdict_json(&verdict))?;
        Ok(if verdict.is_ok() { Outcome::Answered } else { Outcome::Wrong })
    }
}
