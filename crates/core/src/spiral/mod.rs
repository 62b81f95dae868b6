//! Square spirals: the number in a cell, the cell of a number, and windows of any size.
//!
//! # Why a cell takes constant time
//!
//! Measure a cell from the starting corner: `along` the first heading, and `across` it. In these
//! coordinates all eight spirals are one:
//!
//! ```text
//!          along →
//! across   1  2  3  4  5
//!   ↓     16 17 18 19  6
//!         15 24 25 20  7
//!         14 23 22 21  8
//!         13 12 11 10  9
//! ```
//!
//! A cell k steps from the nearest border lies on ring k. The rings outside it hold
//! n² − (n − 2k)² = 4k(n − k) cells. On its ring, the cell is `along + across − 2k` steps from the
//! ring's first cell: forwards if it lies on or above the diagonal, and backwards otherwise.

mod square;
#[cfg(test)]
mod tests;
mod window;

pub use square::{Heading, Spiral, SpiralError, Turn};
pub use window::Window;
