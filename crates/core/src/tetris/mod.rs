//! Tetris against an adversary: who wins, with a proof for either side.
//!
//! ```
//! # use gridproof_core as gridproof;
//! use gridproof::Control;
//! use gridproof::tetris::{Limits, Piece, Rules, Winner};
//!
//! let rules = Rules::new(4, 3, Piece::list("mini")?)?;
//! let mut decision = rules.decide(&Limits::default(), &Control::new());
//! assert_eq!((decision.winner(), decision.loses_on()), (Some(Winner::Adversary), Some(9)));
//! let proof: String = decision.proof()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`MiniPlayer`] plays the contest's game. [`PerfectClear`] finds the queues that can clear a field.

mod bitboard;
mod clear;
mod decide;
mod evaluation;
#[cfg(test)]
mod naive;
mod play;
mod rules;
mod search;

pub use clear::{Chance, ClearError, Draw, PerfectClear, Solution, Step};
pub use decide::{Decision, Turn, Winner};
pub use play::{Figure, MiniPlayer, session};
pub use rules::{Deal, Goal, Move, Moves, Piece, Rules, RulesError, TopOut};
pub use search::{Limit, Limits};
