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
pub mod cli;
mod control;
mod decimal;
pub mod domino;
#[cfg(feature = "cli")]
mod draw;
#[cfg(feature = "cli")]
mod export;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(feature = "cli")]
mod input;
#[cfg(all(feature = "cli", unix))]
mod judge;
mod memory;
pub mod spiral;
#[cfg(feature = "cli")]
#[cfg_attr(
    not(unix),
    allow(dead_code, unused_imports, reason = "some of it serves only the judge")
)]
mod tasks;
pub mod tetris;

pub use control::{Control, Stopped};

/// "1 row", "2 rows".
#[cfg(feature = "cli")]
fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
