//! `gridproof tetris decide`

use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::MemoryLimit;
use super::rules::RulesArguments;
use crate::cli::output::Output;
use crate::cli::progress::watched;
use crate::cli::values::parse_seconds;
use crate::cli::{Failure, Outcome, interrupt};
use crate::draw::wells_in_bands;
use crate::tetris::{Decision, Goal, Limits, Rules, Turn, Winner};
use crate::{Control, counted};

/// A game that goes on for ever is shown for this many pieces, and any other for at most ten times as many.
const SAMPLE_TURNS: usize = 12;

/// Find who wins: the player, or an adversary who deals the pieces
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof tetris decide --well 4x3
  gridproof tetris decide --well 5x6 --pieces S,Z,T,J --deal bag --proof loss.json
  gridproof tetris decide --well 6x6 --pieces tetromino --goal line

At a limit, or on Ctrl-C, it says what is known and exits with 3.")]
pub(in crate::cli) struct Decide {
    /// Write the winner's strategy to FILE, for `gridproof verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Give up after this long
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true)]
    max_seconds: Option<Duration>,

    #[command(flatten)]
    memory: MemoryLimit,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    rules: RulesArguments,
}

impl Decide {
    pub(super) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        let rules = self.rules.load()?;
        let wants_json = self.output.wants_json()?;
        let proof_file = self.proof.map(Output::to_file);
        if let Some(file) = &proof_file {
            file.check_differs_from(&self.output)?;
        }
        proof_file.iter().chain([&self.output]).try_for_each(Output::check_writable)?;
        interrupt::stop_first(control);

        let limits = Limits { time: self.max_seconds, memory: self.memory.bytes() };
        let known = if rules.goal == Goal::Line {
            "{human_pos} positions settled"
        } else {
            "the player survives at least {pos} pieces"
        };
        let follow = |bar: &indicatif::ProgressBar| bar.set_position(control.progress().0);
        let mut decision = watched(&format!("Searching: {known} {{elapsed}}"), follow, || {
            rules.decide(&limits, control)
        });

        let report = if wants_json {
            let winner = decision.winner().map_or("undecided", |winner| {
                if winner == Winner::Player { "player" } else { "adversary" }
            });
            let (loses_on, survives) = (decision.loses_on(), decision.survives_at_least());
            let reason = decision.limit().map(|limit| limit.to_string());
            format!(
                "{}\n",
                json!({"winner": winner, "loses_on": loses_on, "survives_at_least": survives, "reason": reason})
            )
        } else {
            let most_turns = if rules.goal == Goal::Survive && decision.loses_on().is_none() {
                SAMPLE_TURNS
            } else {
                10 * SAMPLE_TURNS
            };
            let turns = watched(
                "Finding a line of play {elapsed}",
                |_| (),
                || decision.best_play(most_turns),
            );
            let columns = self.output.terminal().map_or(100, |terminal| terminal.columns);
            format!("{}\n{}", verdict(&rules, &decision), line_of_play(&rules, &turns, columns))
        };
        self.output.write(|out| Ok(out.write_all(report.as_bytes())?))?;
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

fn verdict(rules: &Rules, decision: &Decision) -> String {
    if let Some(limit) = decision.limit() {
        let known = decision.survives_at_least().map(|pieces| {
            format!(" The player survives at least {}.", counted(pieces.into(), "piece", "pieces"))
        });
        return format!("The game is undecided: {limit}.{}", known.unwrap_or_default());
    }
    match (decision.winner(), rules.goal, decision.loses_on()) {
        (Some(Winner::Player), Goal::Line, _) => {
            "The player wins: a row can always be cleared.".to_owned()
        }
        (Some(Winner::Player), ..) => {
            "The player wins: there is a way to survive for ever.".to_owned()
        }
        (.., Some(fatal)) => {
            format!("The adversary wins: under best play, the player loses on piece {fatal}.")
        }
        _ => "The adversary wins: it can stop every row from being cleared.".to_owned(),
    }
}

fn line_of_play(rules: &Rules, turns: &[Turn], columns: usize) -> String {
    let Some(last) = turns.last() else { return String::new() };
    let name = |turn: &Turn| rules.pieces()[turn.piece].name();
    let wells: Vec<_> = turns
        .iter()
        .zip(1..)
        .map(|(turn, number)| (format!("{number}: {}", name(turn)), &turn.picture[..]))
        .collect();
    let ending = if last.chosen.is_none() {
        format!("\nPiece {}, {}, fits nowhere.\n", turns.len(), name(last))
    } else {
        String::new()
    };
    format!(
        "\nA line of best play; @ is the new piece:\n{}{ending}",
        wells_in_bands(&wells, rules.height as usize, columns)
    )
}
