//! Checks gridproof's proofs. It shares no code with the engines, and trusts nothing in a proof.
//!
//! ```
//! let proof = r#"{"format": "gridproof.domino/1", "dominoes": 1, "uncovered": 0,
//!                 "tiling": ["<>"], "obstruction": null}"#;
//! let claims = gridproof_verify::verify(proof)?;
//! assert_eq!(claims[0].to_string(), "the region of 2 cells has a tiling with 1 domino");
//! # Ok::<(), gridproof_verify::Error>(())
//! ```

#![forbid(unsafe_code)]

mod domino;
mod tetris;
mod well;

use std::fmt;

use serde::Deserialize;
use serde_json::value::RawValue;

/// Why a proof was not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a proof in any known format.
    Unreadable(String),
    /// The proof is read, but doesn't show what it claims.
    Wrong(String),
    /// The check needs more memory than is to be had. This says nothing about the proof.
    OutOfMemory,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unreadable(reason) | Self::Wrong(reason) => reason,
            Self::OutOfMemory => "checking this proof needs more memory than is to be had",
        })
    }
}

impl std::error::Error for Error {}

/// What a proof has been checked to show. It displays as a sentence.
#[derive(Clone, Debug)]
pub struct Claim {
    sentence: String,
    region: Option<domino::Grid>,
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl Claim {
    /// Checks that the claim is about the cells `(row, column)` of a box, from 0 at the top left, for
    /// which `is_cell` is true. Takes time linear in the two boxes.
    ///
    /// # Errors
    /// [`Error::Wrong`] with the first cell that differs, or if the claim is not about a region.
    pub fn check_region(
        &self,
        width: usize,
        height: usize,
        is_cell: impl Fn(usize, usize) -> bool,
    ) -> Result<(), Error> {
        let tiling = self.region.as_ref().ok_or("the proof is not about a region".to_owned());
        tiling
            .and_then(|tiling| domino::same_region(tiling, width, height, is_cell))
            .map_err(Error::Wrong)
    }
}

/// Checks one proof, or several in a row, and returns what each shows. Time and memory are linear in
/// the text; a Tetris proof takes up to a few hundred bytes for each of its own.
///
/// # Errors
/// At the first thing that is unreadable or wrong, if there is no proof at all, and if memory runs out.
pub fn verify(text: &str) -> Result<Vec<Claim>, Error> {
    let proofs = serde_json::Deserializer::from_str(text.trim_start_matches('\u{FEFF}'))
        .into_iter::<&RawValue>();
    let proofs: Vec<_> = proofs.collect::<Result<_, _>>().map_err(unreadable)?;
    if proofs.is_empty() {
        return Err(Error::Unreadable("found nothing, expected a proof in JSON".into()));
    }
    let numbered = |number: usize, error| match error {
        Error::Wrong(reason) if proofs.len() > 1 => {
            Error::Wrong(format!("proof {number}: {reason}"))
        }
        Error::Unreadable(reason) if proofs.len() > 1 => {
            Error::Unreadable(format!("proof {number}: {reason}"))
        }
        error => error,
    };
    proofs
        .iter()
        .zip(1..)
        .map(|(proof, number)| verify_one(proof.get()).map_err(|error| numbered(number, error)))
        .collect()
}

fn verify_one(json: &str) -> Result<Claim, Error> {
    #[derive(Deserialize)]
    #[serde(expecting = "a proof")]
    struct Header {
        format: String,
    }
    match serde_json::from_str::<Header>(json).map_err(unreadable)?.format.as_str() {
        "gridproof.domino/1" => {
            domino::check(serde_json::from_str(json).map_err(unreadable)?).map_err(Error::Wrong)
        }
        "gridproof.tetris/1" => tetris::check(serde_json::from_str(json).map_err(unreadable)?)
            .map_err(Error::Wrong)?
            .ok_or(Error::OutOfMemory),
        other => Err(Error::Unreadable(format!(
            "found the format \"{:.40}\", expected gridproof.domino/1 or gridproof.tetris/1",
            other.escape_debug().to_string()
        ))),
    }
}

fn unreadable(error: serde_json::Error) -> Error {
    Error::Unreadable(format!("not a proof: {:.200}", error.to_string()))
}

/// Returns the message as an error unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
use require;

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
