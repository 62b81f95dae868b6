//! Runs a program under limits.

pub(crate) mod context;
mod failure;
pub mod launcher;
pub(crate) mod limits;
mod processes;
pub(crate) mod program;
