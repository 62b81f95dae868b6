//! An input file, or standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use gridproof_formats::input::{InputError, Words, read_text};
use gridproof_formats::message::Message;
use gridproof_formats::wording::printable;
use same_file::Handle;

use crate::process::failure::{Failure, notice};

#[derive(Clone, Copy)]
pub(crate) struct Source<'a>(Option<&'a Path>);

impl<'a> Source<'a> {
    /// No path, or `-`, is standard input.
    pub(crate) fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|&path| path != "-"))
    }

    pub(crate) fn at(path: &'a (impl AsRef<Path> + ?Sized)) -> Self {
        Self::new(Some(path.as_ref()))
    }

    pub(crate) fn is_stdin(self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn require_one_stdin(
        sources: impl IntoIterator<Item = Self>,
    ) -> Result<(), Failure> {
        if sources.into_iter().filter(|source| source.is_stdin()).count() > 1 {
            return Err(Failure::new(
                "only one input can come from standard input; name a file for the others",
            ));
        }
        Ok(())
    }

    /// Tells the file apart from all others, whatever its name. Opening a named pipe could block, so it has none.
    pub(crate) fn handle(self) -> Option<Handle> {
        self.0.map_or_else(
            || Handle::stdin().ok(),
            |path| path.is_file().then(|| Handle::from_path(path).ok())?,
        )
    }

    pub(crate) fn open(self) -> Result<Box<dyn Read>, Failure> {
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

    pub(crate) fn words(self) -> Result<Words<'static>, Failure> {
        Ok(Words::new(self.open()?).typed(self.is_typed()))
    }

    pub(crate) fn text(self) -> Result<String, Failure> {
        read_text(self.open()?).map_err(|error| self.blame(error))
    }

    /// Runs a reader of this source, and shows its notices or its error under the source's name.
    pub(crate) fn parse<T>(
        self,
        read: impl FnOnce(&mut Vec<Message>) -> Result<T, InputError>,
    ) -> Result<T, Failure> {
        let mut notices = Vec::new();
        let value = read(&mut notices).map_err(|error| self.blame(error))?;
        notices.iter().for_each(|text| notice(format_args!("note: {}: {text}", self.name())));
        Ok(value)
    }

    /// A failure that names this source.
    pub(crate) fn blame(self, error: impl Display) -> Failure {
        Failure::new(format_args!("{}: {error}", self.name()))
    }

    pub(crate) fn name(self) -> String {
        self.0.map_or("standard input".to_owned(), printable)
    }

    fn is_typed(self) -> bool {
        self.is_stdin() && io::stdin().is_terminal()
    }
}
