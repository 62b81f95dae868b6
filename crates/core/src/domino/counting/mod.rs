//! Counts tilings exactly. The [`total`] is a product over the components. Each one's count is its Kasteleyn
//! [`determinant`], and [`method`] picks the way to it:
//!
//! - product formulas for a [`rectangle`], and [`macmahon`]'s for hexagons and Aztec diamonds;
//! - [`condensation`](super::aztec::condensation) for diamonds whose weights repeat;
//! - a [`sweep`] of Gaussian elimination modulo each of enough primes, which follows a [`plan`] and keeps only a [`front`];
//! - Dixon's [`lifting`] for large components with no weights, which needs few sweeps, and a [`replay`] of one for each digit;
//! - [`bareiss`](super::dissection::bareiss)'s elimination in whole numbers for thin ones, or a [`multifrontal`] one modulo a number.

mod determinant;
mod front;
mod lifting;
mod macmahon;
mod method;
mod multifrontal;
mod plan;
mod rectangle;
mod replay;
mod sweep;
#[cfg(test)]
mod tests;
mod total;

pub(crate) use determinant::Determinant;
pub(crate) use method::Formula;
pub(crate) use sweep::Residue;
