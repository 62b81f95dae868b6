//! How a command ends.

use std::fmt::Display;
use std::io::{self, Write};

use gridproof_formats::WriteError;
use gridproof_formats::message::Parameter;
use gridproof_jobs::{Error, Kind};

/// The exit code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Answered = 0,
    Wrong = 1,
    BadInput = 2,
    GaveUp = 3,
}

/// Why a command could not do its work.
pub(crate) enum Failure {
    /// Bad usage or input, with its one message.
    Refused(String),
    /// A limit of time or memory was reached.
    GaveUp(String),
    /// A request has no answer. [`spelled`](Self::spelled) makes it one of the above.
    Job(Error),
    /// A write to the output failed. `Destination::write` adds the output's name.
    Write(io::Error),
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self::Refused(message.to_string())
    }

    pub(crate) fn spelled(self, spell: impl Fn(&Parameter) -> String) -> Self {
        let Self::Job(error) = self else { return self };
        let failure = match error.kind {
            Kind::Input => Self::Refused,
            Kind::Size | Kind::Time(_) | Kind::Memory | Kind::Stopped => Self::GaveUp,
        };
        failure(error.message().spelled(spell))
    }

    pub(crate) fn report(self) -> Outcome {
        match self {
            Self::Job(_) => return self.spelled(Parameter::flag).report(),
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

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Job(error)
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Output(error) => Self::Write(error),
            error => Self::new(error),
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it doesn't panic if that is closed.
pub(crate) fn notice(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
