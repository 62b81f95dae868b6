//! The arguments that make up a game's rules.

use std::path::PathBuf;

use gridproof_core::tetris::{Deal, Goal, Moves, TopOut};
use gridproof_jobs::tetris::Game;

use crate::arguments::queues::Given;
use crate::arguments::values::{name, named, parse_size};
use crate::io::source::Source;
use crate::process::failure::Failure;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RulesArguments {
    /// Columns and rows: up to 16 columns and 256 cells [default: 3x4]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    well: Option<(usize, usize)>,

    /// From I2,I3,L3,I,O,T,S,Z,J,L; or mini (I3,I2,L3), tetromino, pentomino [default: mini]
    #[arg(long, value_name = "LIST")]
    pieces: Option<String>,

    /// Any polyominoes, drawn as text with blank lines between them
    #[arg(long, value_name = "FILE")]
    pieces_file: Option<PathBuf>,

    /// Never lose, or clear one row before losing
    #[arg(long, default_value = name(Game::DEFAULT.goal), value_parser = named::<Goal>(&[]), ignore_case = true)]
    goal: Goal,

    /// The adversary deals any piece, or each piece once a round
    #[arg(long, default_value = name(Game::DEFAULT.deal), value_parser = named::<Deal>(&[]), ignore_case = true)]
    deal: Deal,

    /// The adversary has fixed, and the player sees, K pieces beyond the current one; up to 8
    #[arg(long, value_name = "K", default_value_t = Game::DEFAULT.preview, allow_negative_numbers = true)]
    preview: usize,

    /// A piece falls straight; may also step left and right; may also turn, with the Super Rotation System's kicks
    #[arg(long, default_value = name(Game::DEFAULT.moves), value_parser = named::<Moves>(&[]), ignore_case = true)]
    moves: Moves,

    /// Once a turn, the player may swap the piece for a held one
    #[arg(long)]
    hold: bool,

    /// Whether the height is tested before or after full rows vanish
    #[arg(long, default_value = name(Game::DEFAULT.top_out), value_parser = named::<TopOut>(&[]), ignore_case = true)]
    top_out: TopOut,

    /// The well at the start, as a fumen or a drawing whose last line is the bottom row [default: empty]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
}

impl RulesArguments {
    fn files(&self) -> impl Iterator<Item = (&'static str, Source<'_>)> {
        let start = self.start.as_deref().and_then(|start| Given::fumen(start).source());
        let files = [("pieces_file", self.pieces_file.as_ref().map(Source::at)), ("start", start)];
        files.into_iter().filter_map(|(parameter, source)| Some((parameter, source?)))
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        self.files().map(|file| file.1)
    }

    pub(crate) fn file_names(&self) -> Vec<(&'static str, String)> {
        self.files().map(|(parameter, source)| (parameter, source.name())).collect()
    }

    pub(crate) fn load(&self) -> Result<Game, Failure> {
        Source::require_one_stdin(self.sources())?;
        let Self { goal, deal, preview, moves, hold, top_out, .. } = *self;
        let (well, pieces) = (self.well.unwrap_or(Game::DEFAULT.well), self.pieces.clone());
        let pieces_file =
            self.pieces_file.as_ref().map(|path| Source::at(path).text()).transpose()?;
        let start = self.start.as_deref().map(|start| Given::fumen(start).text()).transpose()?;
        Ok(Game { well, pieces, pieces_file, goal, deal, preview, top_out, moves, hold, start })
    }
}
