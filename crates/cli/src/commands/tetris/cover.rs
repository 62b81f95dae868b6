//! `gridproof tetris cover`

use std::path::PathBuf;

use gridproof_jobs::{Context, tetris};

use crate::arguments::budget::{Job, MemoryLimit};
use crate::arguments::queues::{Given, QueueArguments};
use crate::io::output::PlainOutput;
use crate::io::progress::with_bar;
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome};

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  gridproof tetris cover v115@vhFRQJUGJKJJvMJTNJGBJ --queue '*p7' --mirror

PATTERN is written as for tetris clear.")]
pub(crate) struct Cover {
    /// A fumen with a piece on each page, or a file with one on each line
    #[arg(value_name = "SETUP", required = true)]
    setups: Vec<PathBuf>,

    #[command(flatten)]
    queues: QueueArguments,

    /// Add each setup's mirror image
    #[arg(long)]
    mirror: bool,

    #[command(flatten)]
    memory: MemoryLimit,

    #[command(flatten)]
    output: PlainOutput,
}

impl Job for Cover {
    fn max_memory(&self) -> Option<u32> {
        self.memory.max_memory
    }

    fn file_names(&self) -> Vec<(&'static str, String)> {
        self.queues.file_names()
    }

    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let setups = || self.setups.iter().map(|setup| Given::fumen(setup));
        let sources = || setups().filter_map(Given::source).chain(self.queues.sources());
        Source::require_one_stdin(sources())?;
        let (output, (queue, kicks)) = (self.output.resolve(sources())?, self.queues.load()?);
        let request = tetris::Cover {
            setups: setups().map(Given::text).collect::<Result<_, _>>()?,
            queue: queue.ok_or_else(|| Failure::new("found no queues; give --queue"))?,
            moves: self.queues.moves,
            kicks,
            hold: self.queues.hold() != Some(false),
            mirror: self.mirror,
        };
        let answer = with_bar("Trying the queues", &context.control, || request.run(context))?;
        output.finish(|out| {
            if output.is_json() {
                writeln!(out, "{}", answer.json())
            } else {
                answer.write_text(out)
            }
        })
    }
}
