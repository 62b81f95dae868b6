//! Draws tilings at random. Each part gets the quickest method that suits it.

mod coupling;
mod cutting;
mod exact;
mod forest;
mod method;
pub(super) mod series;
#[cfg(test)]
mod tests;
