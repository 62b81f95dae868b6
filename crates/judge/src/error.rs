//! Why work can end without a verdict.

use std::io;

use gridproof_core::Stopped;
use gridproof_formats::input::InputError;

pub type Result<T, E = JudgeError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum JudgeError {
    /// The solution, the package or the machine can't be used, for this reason.
    #[error("{0}")]
    Refused(String),
    /// A compiler rejects the code, with this message. For a solution, that becomes a verdict.
    #[error("{0}")]
    Compile(String),
    /// A program other than the solution, such as a generator, failed on one input.
    #[error("{0}")]
    ToolFailed(String),
    #[error("the search has run out of time")]
    OutOfTime,
    #[error("can't run it: {0}")]
    System(#[from] io::Error),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// A [`JudgeError::Refused`], written as for `format!`.
macro_rules! refused {
    ($($message:tt)*) => { $crate::error::JudgeError::Refused(format!($($message)*)) };
}
pub(crate) use refused;

pub(crate) fn unreadable(error: io::Error) -> JudgeError {
    refused!("can't read it: {error}")
}

impl From<InputError> for JudgeError {
    fn from(error: InputError) -> Self {
        Self::Refused(error.to_string())
    }
}

impl JudgeError {
    /// The same error, with `subject` before its message.
    pub(crate) fn about(self, subject: impl std::fmt::Display) -> Self {
        match self {
            Self::Stopped(_) | Self::Compile(_) => self,
            Self::System(error) => Self::Refused(format!("{subject}: {error}")),
            error => Self::Refused(format!("{subject}: {error}")),
        }
    }
}
