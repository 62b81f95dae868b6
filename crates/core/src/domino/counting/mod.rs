//! Counts a part's tilings: Kasteleyn's determinant modulo enough primes for Hadamard's bound, and
//! then the Chinese remainder theorem.

pub(super) mod integers;
pub(super) mod plan;
pub(super) mod residues;
pub(super) mod ring;
pub(super) mod sweep;
#[cfg(test)]
mod tests;
pub(super) mod total;
