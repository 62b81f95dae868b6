//! Tetris with straight drops.

mod mini;
mod shape;
mod well;

pub use mini::{Figure, MiniPlayer, Move};
