//! Checks gridproof's proofs. It shares no code with the engines, and trusts nothing in a proof.
//! The formats are `gridproof.domino/1`, `gridproof.count/1`, `gridproof.lozenge/1`, `gridproof.lozenge-count/1`,
//! `gridproof.polyomino/1`, `gridproof.tetris/1` and `gridproof.tetris/2`.
//!
//! ```
//! let proof = r#"{"format": "gridproof.domino/1", "dominoes": 1, "uncovered": 0,
//!                 "tiling": ["<>"], "obstruction": null}"#;
//! let claims = gridproof_verify::verify(proof)?;
//! assert_eq!(claims[0].to_string(), "the region of 2 cells has a tiling with 1 domino");
//! # Ok::<(), gridproof_verify::Error>(())
//! ```

#![forbid(unsafe_code)]

mod claim;
mod count;
mod domino;
mod grid;
mod polyomino;
mod proofs;
mod random;
mod stop;
#[cfg(test)]
mod stop_tests;
mod tetris;
mod wording;

pub use claim::{Claim, Error};
pub use proofs::{Claims, verify, verify_each};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use random::set_random_source;
