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

mod bits;
mod clear;
mod closed_set;
mod counting;
mod dealer;
mod decision;
mod engine;
mod error;
mod falling;
mod forcing;
mod game;
mod instinct;
mod kicks;
mod limits;
mod mini;
mod moves;
#[cfg(test)]
mod moves_tests;
#[cfg(test)]
mod naive_game;
mod piece;
mod proof;
mod replies;
mod rules;
#[doc(hidden)]
pub mod session;
#[cfg(test)]
mod session_tests;
mod shape;
mod solver;
mod state;
mod strategies;
mod table;
#[cfg(test)]
mod tests;
mod turn;
mod untidiness;
mod weights;

pub use clear::{Chance, ClearError, Draw, PerfectClear, Solution, Step};
pub use decision::{Decision, Winner};
pub use error::RulesError;
pub use limits::{Limit, Limits};
pub use mini::{Figure, MiniPlayer};
pub use moves::Moves;
pub use piece::Piece;
pub use rules::{Deal, Goal, Move, Rules, TopOut};
pub use turn::Turn;
