//! One tiling, or why there is none.
//!
//! An exhaustive [`search`] serves small regions. A large one is covered cell by cell, and each dead end gets a [`repair`] by that search
//! in a small window. [`rounds`] gives each method, and the colourings, their turns.

mod repair;
mod rounds;
mod search;

pub use rounds::Answer;
pub(super) use rounds::answer;
#[cfg(test)]
pub(super) use rounds::cases;
pub(super) use search::{Outcome, Search};
