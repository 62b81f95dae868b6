//! Exact answers for three games on a grid.
//!
//! - [`spiral`]: any cell, value or window of a numbered square spiral.
//! - [`domino`]: dominoes on a board with cells cut out.
//! - [`tetris`]: a strategy that never loses at Mini Tetris.
//!
//! The engines take values and return values. They open no files and print nothing.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod decimal;
pub mod domino;
#[cfg(feature = "cli")]
mod input;
pub mod spiral;
#[cfg(feature = "cli")]
mod tasks;
pub mod tetris;
