//! Finds the value of a position. The [`solver`] runs a search for each side in turn, within the [`limits`].
//!
//! - The adversary's is a depth-limited [`minimax`] with a [`transposition_table`]. A [`counting`] argument sometimes replaces it.
//! - The player's looks for a [`closed_set`] of positions, in a [`portfolio`] of the real game and of restricted ones.

mod closed_set;
mod counting;
mod limits;
mod minimax;
mod portfolio;
mod solver;
mod transposition_table;

pub(crate) use counting::CountingBound;
pub(crate) use limits::Clock;
pub use limits::{Limit, Limits};
pub(crate) use minimax::{Minimax, Paused};
pub(crate) use solver::Solver;
pub use solver::Value;
