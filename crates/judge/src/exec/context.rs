//! What all of the judge's work shares: a temporary folder, and the means to stop it.

use std::io;
use std::path::Path;

use gridproof_core::Control;
use tempfile::TempDir;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// An absolute path to an empty folder, which the caller removes.
    pub folder: &'a Path,
    pub control: &'a Control,
}

impl Context<'_> {
    pub(crate) fn scratch(self) -> io::Result<TempDir> {
        tempfile::Builder::new().prefix("w").tempdir_in(self.folder)
    }
}
