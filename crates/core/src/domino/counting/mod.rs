//! Counts tilings exactly. The [`total`] is a product over the components. Each one's count is its Kasteleyn
//! [`determinant`], and [`method`] picks the way to it:
//!
//! - product [`formulas`] for rectangles and Aztec diamonds;
//! - a [`sweep`] of Gaussian elimination modulo each of enough primes, which follows a [`plan`] and keeps only a [`front`];
//! - Dixon's [`lifting`] for large components with no weights, which needs few sweeps, and a [`replay`] of one for each digit;
//! - [`bareiss`](super::dissection::bareiss)'s elimination in whole numbers for thin ones.

mod determinant;
mod formulas;
mod front;
mod lifting;
mod method;
mod plan;
mod replay;
mod sweep;
#[cfg(test)]
mod tests;
mod total;

pub(crate) use determinant::Determinant;
pub(crate) use sweep::Residue;
