//! What all of the judge's work shares: a temporary folder, the sandbox, and the means to stop it.

use std::io;
use std::path::Path;
use std::time::Instant;

use gridproof_core::Control;
use tempfile::TempDir;

use crate::error::{JudgeError, Result};
use crate::exec::sandbox::Sandbox;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// An absolute path to an empty folder, which the caller removes.
    pub(crate) folder: &'a Path,
    pub control: &'a Control,
    /// Without one, programs run with the user's rights.
    pub(crate) sandbox: Option<&'a Sandbox>,
    /// No program starts after this. It ends a search for a smaller input.
    deadline: Option<Instant>,
}

impl<'a> Context<'a> {
    pub fn new(folder: &'a Path, control: &'a Control) -> Self {
        Self { folder, control, sandbox: None, deadline: None }
    }

    pub(crate) fn until(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    pub(crate) fn check(self) -> Result<()> {
        self.control.check()?;
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late { Err(JudgeError::OutOfTime) } else { Ok(()) }
    }

    pub(crate) fn scratch(self) -> io::Result<TempDir> {
        tempfile::Builder::new().prefix("w").tempdir_in(self.folder)
    }
}
