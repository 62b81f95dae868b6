//! The judge's reports, for people and for scripts.

mod counterexample;
pub mod solution;
pub mod stress;
pub mod table;
mod text;
