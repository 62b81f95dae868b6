//! Why a request has no answer.

use std::fmt::Display;
use std::io;
use std::time::Duration;

use gridproof_core::domino::RegionError;
use gridproof_core::tetris::Limit;
use gridproof_formats::draw::BadSize;
use gridproof_formats::input::InputError;
use gridproof_formats::message;
use gridproof_formats::message::{Message, Parameter};

/// A front end gives each kind its exit code or its exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The request is at fault.
    Input,
    /// It is past a limit of size that no budget raises.
    Size,
    /// It was refused by this estimate, or with none, it met its deadline.
    Time(Option<Duration>),
    Memory,
    /// The user stopped it.
    Stopped,
}

#[derive(Debug)]
pub struct Error {
    pub kind: Kind,
    pub cause: Message,
    /// The parameter of the budget that would let the job go further.
    limit: Option<&'static str>,
}

impl Error {
    pub fn new(kind: Kind, cause: impl Display) -> Self {
        let limit = matches!(kind, Kind::Time(_)).then_some("max_seconds");
        Self { kind, cause: cause.to_string().into(), limit }
    }

    pub fn input(cause: impl Display) -> Self {
        Self::new(Kind::Input, cause)
    }

    /// A reader's error, said of the parameter that held the text.
    pub fn of(parameter: &'static str, error: InputError) -> Self {
        Message::from(error).about(parameter).into()
    }

    /// A search has filled the memory that its budget gives it.
    pub(crate) fn search_memory(cause: impl Display) -> Self {
        Self { limit: Some("max_memory"), ..Self::new(Kind::Memory, cause) }
    }

    /// Adds what is known so far.
    #[must_use]
    pub fn noting(self, known: impl Display) -> Self {
        Self { cause: self.cause.and(format!("; {known}")), ..self }
    }

    /// The cause, and what to raise.
    pub fn message(self) -> Message {
        match self.limit {
            Some(limit) => message![self.cause, "; to go further, raise ", Parameter::named(limit)],
            None => self.cause,
        }
    }
}

impl From<Message> for Error {
    fn from(cause: Message) -> Self {
        Self { kind: Kind::Input, cause, limit: None }
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Message::from(error).into()
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        match limit {
            Limit::Memory => Self::search_memory(limit),
            Limit::Time => Self::new(Kind::Time(None), limit),
            _ => Self::new(Kind::Stopped, limit),
        }
    }
}

impl From<RegionError> for Error {
    fn from(error: RegionError) -> Self {
        Self::input(error)
    }
}

impl From<BadSize> for Error {
    fn from(error: BadSize) -> Self {
        error.0.into()
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        // A picture can prove too large while it is written.
        error.downcast::<BadSize>().map_or_else(Self::input, Self::from)
    }
}
