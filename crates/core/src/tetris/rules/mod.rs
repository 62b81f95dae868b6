//! What a game is, with no search in it: its [`definition`] and the [`options`] in that, each [`piece`] and its [`shape`]
//! in one rotation, tables of [`kicks`], and the [`error`] for rules that make no game.

mod definition;
mod error;
mod kicks;
mod options;
mod piece;
mod shape;

pub use definition::{Move, Rules};
pub(crate) use error::MOST_PIECES;
pub use error::RulesError;
pub use kicks::{Kicks, KicksError, tetromino};
pub(crate) use kicks::{LETTERS, Offset};
pub use options::{Deal, Goal, Moves, TopOut};
pub use piece::Piece;
pub(crate) use shape::{Shape, drawn, stack_height};
