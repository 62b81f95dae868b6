//! The process as a whole: its memory, its signals and its exit code.

pub(crate) mod crash;
pub(crate) mod failure;
pub(crate) mod interrupt;
#[cfg(unix)]
pub(crate) mod workplace;
