//! The numbers that elimination runs on, and dense matrices of them.

pub(super) mod euclid;
pub(super) mod long;
pub(super) mod matrix;
pub(super) mod modular;
pub(super) mod number;
pub(super) mod pair;
pub(super) mod scaled;
#[cfg(test)]
mod tests;
pub(super) mod whole;
