//! What all of the judge's work shares: a temporary folder, the sandbox, launchers, and the means to stop it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use gridproof_core::Control;
use tempfile::TempDir;

use crate::error::{JudgeError, Result};
use crate::exec::pool::Pool;
use crate::exec::sandbox::Sandbox;

pub struct Workplace {
    pub(crate) folder: PathBuf,
    /// Without one, programs run with the user's rights.
    pub(crate) sandbox: Option<Sandbox>,
    /// Where builds are kept between runs.
    pub(crate) cache: Option<PathBuf>,
    pub(super) launchers: Pool,
}

impl Workplace {
    /// `folder` is an absolute path to an empty folder, which the caller removes.
    pub fn new(folder: &Path, sandbox: Option<Sandbox>, cache: Option<PathBuf>) -> Self {
        let system = sandbox.as_ref().map(|sandbox| &sandbox.system[..]);
        Self { folder: folder.to_owned(), launchers: Pool::new(folder, system), sandbox, cache }
    }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) workplace: &'a Workplace,
    pub control: &'a Control,
    /// No program starts after this. It ends a search for a smaller input.
    deadline: Option<Instant>,
}

impl<'a> Context<'a> {
    pub fn new(workplace: &'a Workplace, control: &'a Control) -> Self {
        Self { workplace, control, deadline: None }
    }

    pub(crate) fn sandbox(self) -> Option<&'a Sandbox> {
        self.workplace.sandbox.as_ref()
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
        TempDir::with_prefix_in("w", &self.workplace.folder)
    }
}
