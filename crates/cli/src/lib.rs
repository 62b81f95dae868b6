//! The program: arguments, files, progress and exit codes.
//!
//! **This crate is internal.** Only what the crate `gridproof` exports is promised.

mod allocator;
mod arguments;
mod check;
mod destination;
mod domino;
mod export;
mod failure;
mod interrupt;
mod judge;
mod machine;
mod manual;
mod output;
mod progress;
mod region;
mod seed;
mod solve;
mod source;
mod spiral;
mod statement;
mod stress;
mod style;
mod tetris;
mod values;
mod verify;
mod weights;
#[cfg(unix)]
mod workplace;

pub use allocator::GivingUp;
pub use arguments::main;
pub use machine::{free_memory, search_memory};
