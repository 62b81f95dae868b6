//! `gridproof tetris decide`

use std::path::PathBuf;
use std::time::Duration;

use gridproof_core::Control;
use gridproof_core::tetris::{Goal, Limits};
use gridproof_formats::answers::tetris::{decision_json, decision_text};

use crate::arguments::memory_limit::MemoryLimit;
use crate::arguments::rules::RulesArguments;
use crate::arguments::values::parse_seconds;
use crate::io::destination::Destination;
use crate::io::output::PlainOutput;
use crate::io::progress::watched;
use crate::process::failure::{Failure, Outcome};
use crate::process::interrupt;

/// Find who wins: the player, or an adversary who deals the pieces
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

    /// Give up after this long
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true)]
    max_seconds: Option<Duration>,

    #[command(flatten)]
    memory: MemoryLimit,

    #[command(flatten)]
    output: PlainOutput,

    #[command(flatten)]
    rules: RulesArguments,
}

impl Decide {
    pub(super) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        let output = self.output.resolve(self.rules.sources())?;
        let proof_file = self.proof.as_deref().map(|path| Destination::new(Some(path)));
        if let Some(file) = proof_file {
            file.check_differs_from(output.destination)?;
            file.check(self.rules.sources())?;
        }
        let rules = self.rules.load()?;
        interrupt::stop_first(control);

        let mut limits = Limits::default();
        (limits.time, limits.memory) = (self.max_seconds, self.memory.bytes());
        let known = if rules.goal() == Goal::Line {
            "{human_pos} positions settled"
        } else {
            "the player survives at least {pos} pieces"
        };
        let follow = |bar: &indicatif::ProgressBar| bar.set_position(control.progress().0);
        let mut decision = watched(&format!("Searching: {known} {{elapsed}}"), follow, || {
            rules.decide(&limits, control)
        });

        let report = if output.is_json() {
            format!("{}\n", decision_json(&decision))
        } else {
            let columns = output.terminal.map_or(100, |terminal| terminal.columns);
            watched(
                "Finding a line of play {elapsed}",
                |_| (),
                || decision_text(&rules, &mut decision, columns),
            )
        };
        output.write(|out| Ok(out.write_all(report.as_bytes())?))?;
        if decision.winner().is_none() {
            return Ok(Outcome::GaveUp);
        }
        if let Some(file) = proof_file {
            let proof = watched("Writing the proof {elapsed}", |_| (), || decision.proof());
            let proof = proof.map_err(|limit| {
                Failure::GaveUp(format!("the game is decided, but there is no proof: {limit}"))
            })?;
            file.write(|out| Ok(out.write_all(proof.as_bytes())?))?;
        }
        Ok(Outcome::Answered)
    }
}
