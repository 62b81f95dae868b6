//! Tetris against an adversary: who wins, with a proof for either side.
//!
//! ```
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
//! [`MiniPlayer`] plays the contest's game.

mod bits;
mod closed_set;
mod dealer;
mod decision;
mod engine;
mod forcing;
mod game;
mod mini;
mod piece;
mod proof;
mod rules;
#[cfg(feature = "cli")]
pub(crate) mod session;
mod shape;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod weights;

pub use decision::{Decision, Limit, Limits, Turn, Winner};
pub use mini::{Figure, MiniPlayer};
pub use piece::Piece;
pub use rules::{Deal, Goal, Rules, RulesError, TopOut};

/// Where a piece is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The leftmost column of the rotated piece, from 0.
    pub position: u8,
    /// Quarter turns counter-clockwise, 0 to 3.
    pub rotation: u8,
}
