//! The questions about Tetris: who wins a game, a live game, perfect clears and setups.

mod clear;
mod cover;
mod decide;
mod game;
mod live_game;
mod play;

pub use clear::{Clear, Cleared, Lists, patterns};
pub use cover::Cover;
pub use decide::{Decide, Decided};
pub use game::Game;
pub use live_game::{Action, LiveGame};
pub use play::{OpponentKind, Play};
