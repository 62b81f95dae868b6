//! The questions about Tetris: who wins a game, a live game, and perfect clears.

mod clear;
mod decide;
mod game;
mod live_game;
mod play;

pub use clear::{Clear, Cleared};
pub use decide::{Decide, Decided};
pub use game::Game;
pub use live_game::{Action, LiveGame};
pub use play::{OpponentKind, Play};
