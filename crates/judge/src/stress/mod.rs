//! Compares a solution with a reference on a generator's inputs, and makes a failing one small.

mod arguments;
mod generator;
mod hook;
mod hunt;
mod loops;
mod minimise;
mod panel;
mod passes;
mod plan;
mod quick_start;
mod race;
pub mod report;
mod rewrite;
mod seeds;
mod session;
mod shrinker;
mod size;
mod tape;

pub use plan::{Findings, Plan};
pub use session::stress;
