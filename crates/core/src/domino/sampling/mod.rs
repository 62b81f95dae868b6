//! Draws tilings exactly uniformly. Each part gets the quickest method that is exact for it.

mod coupling;
mod cutting;
pub(super) mod method;
pub(super) mod series;
#[cfg(test)]
mod tests;
