//! What is wrong with an input, and where.

use std::fmt;

use gridproof_core::domino::RegionError;

use crate::message::Message;

/// Input that can't be read: where, what was found, and what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    pub(super) place: Option<Place>,
    /// It starts with the place, if there is one.
    pub(super) message: Message,
}

impl InputError {
    /// For plain text. A [`Message`] that names parameters goes through `from`.
    pub fn new(message: impl fmt::Display) -> Self {
        Message::from(message.to_string()).into()
    }

    pub fn at(place: Place, message: impl Into<Message>) -> Self {
        Self { place: Some(place), message: Message::from(format!("{place}: ")).and(message) }
    }
}

impl From<Message> for InputError {
    fn from(message: Message) -> Self {
        Self { place: None, message }
    }
}

impl From<InputError> for Message {
    fn from(error: InputError) -> Self {
        error.message
    }
}

impl From<std::io::Error> for InputError {
    fn from(error: std::io::Error) -> Self {
        Self::new(format_args!("can't read it: {error}"))
    }
}

/// A line and a column of characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

impl Place {
    /// Of a slice of `text`.
    pub(super) fn of(text: &str, part: &str) -> Self {
        let before = &text[..offset(text, part)];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() as u64 + 1;
        Self { line: before.matches('\n').count() as u64 + 1, column }
    }
}

/// Where a slice of `whole` starts in it.
pub(super) fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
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

pub(super) type Parsed<T> = Result<T, InputError>;

/// Takes a sentence for each thing that a reader leaves out or assumes.
pub(super) type Notices<'a> = &'a mut Vec<Message>;

/// An [`InputError`] with a formatted message, as a result.
macro_rules! refuse {
    ($($message:tt)+) => {
        Err::<_, $crate::input::error::InputError>($crate::input::error::InputError::new(format_args!($($message)+)))
    };
}
pub(super) use refuse;
