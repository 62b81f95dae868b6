//! The arguments that make up a game's rules.

use std::path::PathBuf;

use clap::ValueEnum;
use gridproof_core::tetris::{Deal, Goal, Piece, Rules, RulesError};
use gridproof_formats::input::{read_pieces, read_start};
use gridproof_formats::wording::suggestion;

use crate::arguments::values::{MovesName, TopOutName, parse_size};
use crate::io::source::Source;
use crate::process::failure::Failure;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RulesArguments {
    /// Columns and rows: up to 16 columns and 256 cells
    #[arg(long, value_name = "WxH", default_value = "3x4", value_parser = parse_size)]
    well: (usize, usize),

    /// From I2,I3,L3,I,O,T,S,Z,J,L; or mini (I3,I2,L3), tetromino, pentomino [default: mini]
    #[arg(long, value_name = "LIST")]
    pieces: Option<String>,

    /// Any polyominoes, drawn as text with blank lines between them
    #[arg(long, value_name = "FILE")]
    pieces_file: Option<PathBuf>,

    /// Never lose, or clear one row before losing
    #[arg(long, default_value = "survive", ignore_case = true)]
    goal: GoalName,

    /// The adversary deals any piece, or each piece once a round
    #[arg(long, default_value = "any", ignore_case = true)]
    deal: DealName,

    /// The adversary has fixed, and the player sees, K pieces beyond the current one; up to 8
    #[arg(long, value_name = "K", default_value_t = 0, allow_negative_numbers = true)]
    preview: usize,

    /// How a piece may move on its way down
    #[arg(long, default_value = "drop", ignore_case = true)]
    moves: MovesName,

    /// Once a turn, the player may swap the piece for a held one
    #[arg(long)]
    hold: bool,

    /// Whether the height is tested before or after full rows vanish
    #[arg(long, default_value = "before-clear", ignore_case = true)]
    top_out: TopOutName,

    /// The well at the start, drawn as text; its last line is the bottom row [default: empty]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum GoalName {
    Survive,
    Line,
}

#[derive(Clone, Copy, ValueEnum)]
enum DealName {
    Any,
    Bag,
}

impl RulesArguments {
    pub(crate) fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        self.pieces_file.iter().chain(&self.start).map(|path| Source::new(Some(path)))
    }

    pub(crate) fn load(&self) -> Result<Rules, Failure> {
        let names =
            self.pieces.as_deref().unwrap_or(if self.pieces_file.is_some() { "" } else { "mini" });
        let mut pieces = Piece::list(names).map_err(|error| match &error {
            RulesError::UnknownPiece(name) => {
                Failure::new(format_args!("{error}{}", suggestion(name, Piece::names())))
            }
            _ => Failure::new(error),
        })?;
        if let Some(path) = &self.pieces_file {
            let source = Source::new(Some(path));
            let text = source.text()?;
            pieces.extend(source.parse(|notices| read_pieces(&text, notices))?);
        }
        let (width, height) = self.well;
        let rules = Rules::new(width, height, pieces)
            .and_then(|rules| rules.with_preview(self.preview))
            .and_then(|rules| rules.with_hold(self.hold).with_moves(self.moves.into()))
            .map_err(Failure::new)?;
        let goal = match self.goal {
            GoalName::Survive => Goal::Survive,
            GoalName::Line => Goal::Line,
        };
        let deal = match self.deal {
            DealName::Any => Deal::Any,
            DealName::Bag => Deal::Bag,
        };
        let rules = rules.with_goal(goal).with_deal(deal).with_top_out(self.top_out.into());
        let Some(path) = &self.start else { return Ok(rules) };
        let source = Source::new(Some(path));
        let text = source.text()?;
        rules
            .with_start(source.parse(|notices| read_start(&text, width, notices))?)
            .map_err(|error| source.blame(error))
    }
}
