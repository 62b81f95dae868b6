//! The program: arguments, files, progress and exit codes.
//!
//! **This crate is internal.** Only what the crate `gridproof` exports is promised.

mod arguments;
mod commands;
mod io;
mod process;

pub use commands::main;
pub use gridproof_jobs::Allocator;
pub use process::crash::GIVING_UP;
