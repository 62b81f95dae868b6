//! The judge's reports, for people and for scripts.

pub(crate) mod counterexample;
pub mod solution;
pub mod table;
pub(crate) mod words;
