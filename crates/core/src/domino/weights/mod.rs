//! The weights of the edges: one exact [`weight`], the periodic [`tables`] that give one to every domino, the weight of a tiling's [`volume`],
//! and the [`product`] of many.

mod product;
mod tables;
#[cfg(test)]
mod tests;
mod volume;
mod weight;

pub(crate) use product::Product;
pub use tables::Weights;
pub(crate) use volume::Q;
pub use weight::{Weight, WeightError};
