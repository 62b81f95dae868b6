//! A request for each question, which owns its defaults, its validation, its admission and its run.
//!
//! The program, the Python package and the page each turn their user's words into a request, call its `run` with a
//! [`Context`], and show the answer or the [`Error`]. So they can't disagree.
//!
//! **This crate is internal.** Only what the crate `gridproof` exports is promised.

#![allow(
    missing_docs,
    reason = "internal: an item has a comment where its name doesn't say it all"
)]

mod admission;
mod allocator;
mod context;
mod deadline;
pub mod domino;
mod error;
mod machine;
pub mod polyomino;
pub mod spiral;
pub mod tetris;
mod verify;

pub use allocator::{Allocator, Ask};
pub use context::{Budget, Context, Listener};
pub use error::{Error, Kind};
pub use verify::Verify;
