//! Tetris against an adversary, and perfect clears.
//!
//! The rooms, of which each uses only earlier ones: `rules`, `bitboard` (positions and moves), `evaluation` (heuristics), `search`,
//! `decide` (decisions and proofs) and `play` (live games). `clear` is a search of its own, and shares only the first two.

mod bitboard;
mod clear;
mod decide;
mod evaluation;
#[cfg(test)]
mod naive;
mod play;
mod rules;
mod search;

pub use clear::{
    Builders, Chance, ClearError, Coverage, Draw, Minimal, PerfectClear, Setup, Solution, Step,
};
pub use decide::{Decision, Turn, Winner};
pub use play::{Figure, MiniPlayer, session};
pub use rules::{
    Deal, Goal, Kicks, KicksError, Move, Moves, Piece, Rules, RulesError, TopOut, tetromino,
};
pub use search::{Limit, Limits};
