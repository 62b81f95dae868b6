//! Why judging can end without a verdict.

use std::io;

use gridproof_core::Stopped;

#[derive(Debug, thiserror::Error)]
pub enum JudgeError {
    /// Nothing is known about the solution, for this reason.
    #[error("{0}")]
    Refused(String),
    #[error("can't run it: {0}")]
    System(#[from] io::Error),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl JudgeError {
    /// The same error, said to be about `subject`.
    pub(crate) fn about(self, subject: impl std::fmt::Display) -> Self {
        match self {
            Self::Stopped(_) => self,
            Self::System(error) => Self::Refused(format!("{subject}: {error}")),
            Self::Refused(reason) => Self::Refused(format!("{subject}: {reason}")),
        }
    }
}

/// A search for failing inputs has used up its time, or was interrupted.
#[derive(Debug)]
pub struct Halt;
