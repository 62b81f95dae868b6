//! The weights of the edges: one exact [`weight`], the periodic [`tables`] that give one to every domino, and the [`product`] of many.

mod product;
mod tables;
#[cfg(test)]
mod tests;
mod weight;

pub(crate) use product::Product;
pub use tables::Weights;
pub use weight::{Weight, WeightError};
