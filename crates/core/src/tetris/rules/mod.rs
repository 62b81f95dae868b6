//! What a game is, with no search in it: its [`definition`] and the [`options`] in that, each [`piece`] and its [`shape`]
//! in one rotation, the [`kicks`] of the Super Rotation System, and the [`error`] for rules that make no game.

mod definition;
mod error;
pub(crate) mod kicks;
mod options;
mod piece;
mod shape;

pub use definition::{Move, Rules};
pub(crate) use error::MOST_PIECES;
pub use error::RulesError;
pub(crate) use kicks::Offset;
pub use options::{Deal, Goal, Moves, TopOut};
pub use piece::Piece;
pub(crate) use shape::{Shape, drawn};
