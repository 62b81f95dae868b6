//! A game's rules, as a user gives them.

use gridproof_core::tetris::{Deal, Goal, Moves, Piece, Rules, RulesError, TopOut};
use gridproof_formats::input::{InputError, read_pieces, read_start};
use gridproof_formats::wording::suggestion;
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::error::Error;

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Game {
    /// Columns and rows.
    pub well: (usize, usize),
    /// Names of pieces and of sets. With no pieces of either kind, they are the contest's.
    pub pieces: Option<String>,
    /// More pieces, drawn as text.
    pub pieces_file: Option<String>,
    pub goal: Goal,
    pub deal: Deal,
    pub preview: usize,
    pub top_out: TopOut,
    pub moves: Moves,
    pub hold: bool,
    /// The well at the start, drawn as text or as a fumen.
    pub start: Option<String>,
}

impl Game {
    /// Mini Tetris.
    pub const DEFAULT: Self = Self {
        well: (3, 4),
        pieces: None,
        pieces_file: None,
        goal: Goal::Survive,
        deal: Deal::Any,
        preview: 0,
        top_out: TopOut::BeforeClear,
        moves: Moves::Drop,
        hold: false,
        start: None,
    };

    pub fn rules(&self, context: &Context) -> Result<Rules, Error> {
        let (width, height) = self.well;
        let usual = if self.pieces_file.is_some() { "" } else { "mini" };
        let mut pieces = Piece::list(self.pieces.as_deref().unwrap_or(usual))?;
        if let Some(text) = &self.pieces_file {
            pieces.extend(context.read("pieces_file", |notices| read_pieces(text, notices))?);
        }
        let rules = Rules::new(width, height, pieces)?
            .with_preview(self.preview)?
            .with_moves(self.moves)?
            .with_hold(self.hold)
            .with_goal(self.goal)
            .with_deal(self.deal)
            .with_top_out(self.top_out);
        let Some(text) = &self.start else { return Ok(rules) };
        context.read("start", |notices| {
            rules.with_start(read_start(text, width, notices)?).map_err(InputError::new)
        })
    }
}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Self {
        match &error {
            RulesError::UnknownPiece(name) => {
                Self::input(format_args!("{error}{}", suggestion(name, Piece::names())))
            }
            _ => Self::input(error),
        }
    }
}
