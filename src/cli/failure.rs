//! How a command ends.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::Stopped;
use crate::tasks::SolveError;

/// The exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Answered = 0,
    Wrong = 1,
    BadInput = 2,
    GaveUp = 3,
}

/// Why a command could not do its work.
pub(super) enum Failure {
    /// Bad usage or input, with its one message.
    Refused(String),
    /// A limit of time or memory was reached.
    GaveUp(String),
    /// A write to the output failed. `Output::write` adds the output's name.
    Write(io::Error),
}

impl Failure {
    pub(super) fn new(message: impl Display) -> Self {
        Self::Refused(message.to_string())
    }

    pub(super) fn report(self) -> Outcome {
        match self {
            Self::Refused(message) => notice(format_args!("error: {message}")),
            Self::Write(error) => notice(format_args!("error: {error}")),
            Self::GaveUp(message) => {
                notice(format_args!("gave up: {message}"));
                return Outcome::GaveUp;
            }
        }
        Outcome::BadInput
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        Self::GaveUp(stopped.to_string())
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Output(error) => Self::Write(error),
            error => Self::new(error),
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it doesn't panic if that is closed.
pub(super) fn notice(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A path for a message, with nothing that a terminal would obey.
pub(super) fn printable(path: &Path) -> String {
    path.to_string_lossy().replace(char::is_control, "\u{FFFD}")
}
