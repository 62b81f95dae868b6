//! Domino shuffling on Aztec diamonds: after Elkies, Kuperberg, Larsen and Propp, and with weights after Propp's
//! "Generalized domino-shuffling". It takes n³ steps for order n. It subtracts no weights, so its errors don't grow with their spread.
//!
//! The diamond of order n holds n × n *blocks* of 2 × 2 cells, and each domino is one side of one block:
//!
//! ```text
//!        . a a .        Block (i, j) has its top left cell in row i + j and column n − 1 + j − i.
//!        b a a c        Here a is (0, 0), and b, c and d overlap it and each other:
//!        b d d c        (1, 0), (0, 1) and (1, 1).
//!        . d d .
//! ```
//!
//! To grow a tiling by one order, look at it in the larger diamond's blocks. A block with two dominoes loses both.
//! A single domino moves to the block's other side. A block with none gets two: flat with its *bias*, else upright.
//!
//! [`biases`] follow from the weights' [`ratios`]. [`shuffling`] draws a tiling with them, and [`probabilities`] gives every domino's.
//! The total weight comes from [`condensation`]. The biases would give it too, but with errors that grow with the order.

pub(crate) mod biases;
pub(crate) mod condensation;
mod probabilities;
mod ratios;
pub(crate) mod shuffling;

pub(crate) use biases::Biases;
pub(crate) use probabilities::{chances, cost};
