//! `gridproof tetris decide`

use std::path::PathBuf;

use gridproof_core::tetris::Goal;
use gridproof_formats::answers::tetris::{decision_json, decision_text};
use gridproof_jobs::{Context, tetris};

use crate::arguments::budget::{Job, MemoryLimit};
use crate::arguments::rules::RulesArguments;
use crate::io::output::PlainOutput;
use crate::io::progress::{with_count, with_time};
use crate::process::failure::{Failure, Outcome};
use crate::process::interrupt;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof tetris decide --well 4x3
  gridproof tetris decide --well 5x6 --pieces S,Z,T,J --deal bag --proof loss.json
  gridproof tetris decide --well 6x6 --pieces tetromino --goal line

At a limit, or on Ctrl-C, it says what is known and exits with 3.")]
pub(crate) struct Decide {
    /// Write the winner's strategy to FILE, for `gridproof verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    #[command(flatten)]
    memory: MemoryLimit,

    #[command(flatten)]
    output: PlainOutput,

    #[command(flatten)]
    rules: RulesArguments,
}

impl Job for Decide {
    fn max_memory(&self) -> Option<u32> {
        self.memory.max_memory
    }

    fn file_names(&self) -> Vec<(&'static str, String)> {
        self.rules.file_names()
    }

    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let output = self.output.resolve(self.rules.sources())?;
        let proof_file = output.beside(self.proof.as_deref(), self.rules.sources())?;
        let game = self.rules.load()?;
        interrupt::stop_first(&context.control);

        let known = if game.goal == Goal::Line {
            "Searching: {human_pos} positions settled"
        } else {
            "Searching: the player survives at least {pos} pieces"
        };
        let mut decided =
            with_count(known, &context.control, || tetris::Decide(&game).run(context))?;
        let report = if output.is_json() {
            format!("{}\n", decision_json(&decided.decision))
        } else {
            let text = || decision_text(&decided.rules, &mut decided.decision, output.columns());
            with_time("Finding a line of play", text)
        };
        output.write(|out| Ok(out.write_all(report.as_bytes())?))?;
        if decided.decision.winner().is_none() {
            return Ok(Outcome::GaveUp);
        }
        if let Some(file) = proof_file {
            let proof = with_time("Writing the proof", || decided.proof())?;
            file.write(|out| Ok(out.write_all(proof.as_bytes())?))?;
        }
        Ok(Outcome::Answered)
    }
}
