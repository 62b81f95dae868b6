//! Writes long runs of numbers in decimal at close to the speed of copying their bytes.
//!
//! Converting numbers one by one costs a chain of multiplications each. The numbers of a run are
//! related, so most of that work can be shared: see [`counting`] and [`quadratic`].

#[cfg(target_arch = "x86_64")]
mod avx2;
mod counting;
pub(crate) mod quadratic;
#[cfg(test)]
mod tests;
pub(crate) mod writer;
