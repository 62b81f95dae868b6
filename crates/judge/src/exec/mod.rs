//! Runs a program under limits.

pub(crate) mod context;
pub mod launcher;
pub(crate) mod limits;
mod processes;
pub(crate) mod program;
pub(crate) mod verdict;
