//! An input file, or standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::failure::{Failure, notice, printable};
use crate::input::{InputError, Words, read_text};

#[derive(Clone, Copy)]
pub(super) struct Source<'a>(Option<&'a Path>);

impl<'a> Source<'a> {
    /// No path, or `-`, is standard input.
    pub(super) fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|&path| path != "-"))
    }

    pub(super) fn is_stdin(self) -> bool {
        self.0.is_none()
    }

    pub(super) fn open(self) -> Result<Box<dyn Read>, Failure> {
        let Some(path) = self.0 else {
            if self.is_typed() {
                notice("Reading standard input.");
            }
            return Ok(Box::new(io::stdin().lock()));
        };
        let file =
            File::open(path).map_err(|error| self.blame(format_args!("can't open it: {error}")))?;
        Ok(Box::new(file))
    }

    pub(super) fn words(self) -> Result<Words<'static>, Failure> {
        Ok(Words::new(self.open()?).typed(self.is_typed()))
    }

    pub(super) fn text(self) -> Result<String, Failure> {
        read_text(self.open()?).map_err(|error| self.blame(error))
    }

    /// Runs a reader of this source, and shows its notices or its error under the source's name.
    pub(super) fn parse<T>(
        self,
        read: impl FnOnce(&mut Vec<String>) -> Result<T, InputError>,
    ) -> Result<T, Failure> {
        let mut notices = Vec::new();
        let value = read(&mut notices).map_err(|error| self.blame(error))?;
        notices.iter().for_each(|text| notice(format_args!("note: {}: {text}", self.name())));
        Ok(value)
    }

    /// A failure that names this source.
    pub(super) fn blame(self, error: impl Display) -> Failure {
        Failure::new(format_args!("{}: {error}", self.name()))
    }

    fn name(self) -> String {
        self.0.map_or("standard input".to_owned(), printable)
    }

    fn is_typed(self) -> bool {
        self.is_stdin() && io::stdin().is_terminal()
    }
}
