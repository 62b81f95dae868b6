//! Compares a solution with a reference on a generator's inputs, and makes a failing one small.

mod checker;
mod draws;
mod generator;
mod hooks;
mod minimise;
mod parallel;
mod run;
mod search;
mod seeds;
pub(crate) mod setup;

pub use run::stress;
pub use setup::{Findings, Setup};
