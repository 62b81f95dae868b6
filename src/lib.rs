//! Exact answers for three games on a grid.
//!
//! - [`spiral`]: any cell, value or window of a numbered square spiral.
//! - [`domino`]: a largest packing of dominoes on any region, with its proof; counts and uniform samples.
//! - [`tetris`]: who wins any small Tetris, with a proof for either side.
//!
//! The engines take values and return values. They open no files and print nothing. Long work takes
//! a [`Control`]. With `default-features = false`, the crate leaves out the program and its dependencies.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use gridproof_cli as cli;
#[doc(inline)]
pub use gridproof_core::{Control, Stopped, domino, spiral, tetris};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
