//! `gridproof solve`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use gridproof_judge::{SolveError, Task};

use crate::arguments::values::task_parser;
use crate::io::output::TaskOutput;
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome, notice};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 5 POLNOC PRAWO 2 4 2 3 | gridproof solve klasy
  echo 7 17 25 40 | gridproof solve szachownica
  gridproof solve tetris figures.in --output moves.out")]
pub(crate) struct Solve {
    /// The task
    #[arg(value_parser = task_parser(), ignore_case = true)]
    task: &'static dyn Task,

    /// The task's input [default: standard input]
    input: Option<PathBuf>,

    #[command(flatten)]
    output: TaskOutput,
}

impl Solve {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let source = Source::new(self.input.as_deref());
        let output = self.output.resolve([source])?;
        let mut words = source.words()?;
        let mut remark = None;
        output.write(|out| {
            remark =
                self.task.solve(&mut words, output.format, out).map_err(|error| match error {
                    SolveError::Input(error) => source.blame(error),
                    SolveError::Write(error) => error.into(),
                })?;
            Ok(())
        })?;
        if let Some(remark) = remark.filter(|_| io::stderr().is_terminal()) {
            notice(remark);
        }
        Ok(Outcome::Answered)
    }
}
