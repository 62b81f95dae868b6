//! Colourings: numbers on the cells that no tiling can add up to.
//!
//! A tiling solves the covering [`equations`] in zeros and ones. A colouring without a modulus exists just when they have no solution
//! in numbers ≥ 0, which the [`simplex`] method decides. One with a modulus exists just when they have none in whole numbers of any
//! sign, which the [`hermite`] form decides. [`periodic`] patterns are tried first, since they are what a person finds, and serve
//! boards of any size. The [`argument`] puts a colouring in the plainest terms.

mod argument;
mod equations;
mod find;
mod hermite;
mod periodic;
mod simplex;

pub use argument::{Argument, Colouring, Covers, Shading};
pub(super) use find::{MOST_SOLVED, by_area, of_dominoes, plainest, shading};
