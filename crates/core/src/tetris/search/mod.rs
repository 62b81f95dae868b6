//! Finds the value of a position. The [`solver`] runs a search for each side in turn, within the [`limits`].
//!
//! - The adversary's is a depth-limited [`minimax`] with a [`transposition_table`]. A [`counting`] argument sometimes replaces it.
//! - The player's looks for a [`closed_set`] of positions, in a [`portfolio`] of the real game and of restricted ones, such as in [`lanes`].
//!   For the goal line it is [`best_first`].

mod best_first;
mod closed_set;
mod counting;
mod lanes;
mod limits;
mod minimax;
mod portfolio;
mod solver;
#[cfg(test)]
mod tests;
mod transposition_table;

pub(crate) use counting::CountingBound;
pub(crate) use limits::Clock;
pub use limits::{Limit, Limits};
pub(crate) use minimax::{Minimax, Paused};
pub use solver::Value;
pub(crate) use solver::{PLAYERS_SHARE, Solver};
