//! What a search is asked for: a [`decision`], its [`proof`], and each [`turn`] of best play.
//! The [`engine`] gives them for bitboards of any size.

mod decision;
mod engine;
mod lower_wells;
mod proof;
#[cfg(test)]
mod tests;
mod turn;

pub use decision::{Decision, Winner};
pub(crate) use engine::{Dealt, Engine, engine};
pub use turn::Turn;
