//! A game's rules, as the page's controls hold them.

use gridproof_core::tetris::{Deal, Goal, Moves, Piece, Rules, TopOut};
use gridproof_formats::input::{read_pieces, read_start};
use serde::Deserialize;

use crate::budget::{printed, word};
use crate::reply::Failure;

/// The words are the program's.
#[derive(Clone, Deserialize, PartialEq)]
pub(crate) struct Question {
    width: usize,
    height: usize,
    pieces: String,
    drawn: String,
    start: String,
    goal: String,
    deal: String,
    preview: usize,
    top: String,
    moves: String,
    hold: bool,
}

pub(crate) fn moves_named(name: &str) -> Moves {
    match name {
        "drop" => Moves::Drop,
        "slide" => Moves::Slide,
        _ => Moves::Srs,
    }
}

impl Question {
    pub(super) fn read(&self, notices: &mut Vec<String>) -> Result<Rules, Failure> {
        let mut pieces = Piece::list(&self.pieces)?;
        if !self.drawn.is_empty() {
            let drawn = read_pieces(&self.drawn, notices);
            pieces.extend(drawn.map_err(|error| Failure::of("the drawn pieces", error))?);
        }
        let is_after = self.top == "after-clear";
        let rules = Rules::new(self.width, self.height, pieces)?
            .with_preview(self.preview)?
            .with_moves(moves_named(&self.moves))?
            .with_hold(self.hold)
            .with_goal(if self.goal == "line" { Goal::Line } else { Goal::Survive })
            .with_deal(if self.deal == "bag" { Deal::Bag } else { Deal::Any })
            .with_top_out(if is_after { TopOut::AfterClear } else { TopOut::BeforeClear });
        if self.start.is_empty() {
            return Ok(rules);
        }
        let start = read_start(&self.start, self.width, notices);
        Ok(rules.with_start(start.map_err(|error| Failure::of("the start", error))?)?)
    }

    /// Refuses the game, with the program's command for it.
    pub(super) fn refuse(&self, cause: impl std::fmt::Display, verb: &str) -> Failure {
        let Self { width, height, preview, .. } = self;
        let mut command = format!("gridproof tetris {verb} --well {width}x{height}");
        let preview = preview.to_string();
        let flags = [
            ("pieces", &self.pieces, ""),
            ("goal", &self.goal, "survive"),
            ("deal", &self.deal, "any"),
            ("preview", &preview, "0"),
            ("top-out", &self.top, "before-clear"),
            ("moves", &self.moves, "drop"),
        ];
        for (flag, value, _) in flags.into_iter().filter(|(_, value, usual)| value != usual) {
            command += &format!(" --{flag} {}", word(value));
        }
        if self.hold {
            command += " --hold";
        }
        for (flag, drawing) in [("pieces-file", &self.drawn), ("start", &self.start)] {
            if !drawing.is_empty() {
                command += &format!(" --{flag} <({})", printed(drawing.lines()));
            }
        }
        Failure::too_large(cause, command)
    }
}
