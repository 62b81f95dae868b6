//! What is wrong with an input, and where.

use std::fmt;

use gridproof_core::domino::RegionError;

/// Input that can't be read: where, what was found, and what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", place.map(|place| format!("{place}: ")).unwrap_or_default())]
pub struct InputError {
    place: Option<Place>,
    message: String,
}

impl InputError {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { place: None, message: message.to_string() }
    }

    pub fn at(place: Place, message: impl fmt::Display) -> Self {
        Self { place: Some(place), message: message.to_string() }
    }
}

impl From<std::io::Error> for InputError {
    fn from(error: std::io::Error) -> Self {
        Self::new(format_args!("can't read it: {error}"))
    }
}

/// A line and a column of characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

impl From<RegionError> for InputError {
    fn from(error: RegionError) -> Self {
        Self::new(error)
    }
}
