//! The one reader of text input. It takes files as people save them, and its errors name the place.

mod decode;
mod pieces;
mod region;
mod words;

use std::fmt;

pub(crate) use decode::read_text;
pub(crate) use pieces::{read_pieces, read_start};
pub(crate) use region::read_region;
pub(crate) use words::Words;

/// Input that can't be read: where, what was found, and what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", place.map(|place| format!("{place}: ")).unwrap_or_default())]
pub(crate) struct InputError {
    place: Option<Place>,
    message: String,
}

impl InputError {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { place: None, message: message.to_string() }
    }

    pub(crate) fn at(place: Place, message: impl fmt::Display) -> Self {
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
pub(crate) struct Place {
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// The user's text, quoted for a message: cut short, and with nothing that a terminal would obey.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    if text.chars().any(|c| c.is_control() && !c.is_whitespace()) {
        return "binary data".to_owned();
    }
    let shown: String = text.chars().take(SHOWN).collect();
    format!("\"{}{}\"", shown.escape_debug(), if shown.len() < text.len() { "…" } else { "" })
}

/// "; did you mean …?" if one of `known` is close to `word`, else nothing.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let distance =
        |name: &str| strsim::damerau_levenshtein(&word.to_uppercase(), &name.to_uppercase());
    let close = known
        .into_iter()
        .filter(|name| distance(name) <= name.len() / 3)
        .min_by_key(|name| distance(name));
    close.map(|name| format!("; did you mean {name}?")).unwrap_or_default()
}
