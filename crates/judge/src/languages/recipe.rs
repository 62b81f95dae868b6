//! What a program is built from.

use std::path::{Path, PathBuf};

use crate::error::JudgeError;
use crate::language::Language;
use crate::languages::source::{Source, language_of};

#[derive(Clone, Default)]
pub(crate) struct Recipe {
    /// A source, an executable, or a folder that is one program.
    pub(crate) path: PathBuf,
    /// By default the names tell.
    pub(crate) language: Option<Language>,
    /// Written beside the source, over any of the same name.
    pub(crate) files: Vec<(String, Vec<u8>)>,
    /// Whether the running program finds those in its working folder.
    pub(crate) shows_files: bool,
    /// Those of the files that are compiled with it.
    pub(crate) linked: Vec<String>,
    /// More words for the compiler.
    pub(crate) flags: Vec<String>,
    /// The file, or in Java the class, that the program starts in, if that isn't the source.
    pub(crate) entry: Option<String>,
    /// The name that the entry knows the source by; by default `solution`.
    pub(crate) module: Option<String>,
    /// In Java: the entry is given the full name of this class.
    pub(crate) driven_class: Option<&'static str>,
    /// Added to the end of the source.
    pub(crate) appendix: String,
    /// Each is replaced in every source, by its value.
    pub(crate) constants: Vec<(String, String)>,
    /// Built to name the line of a crash.
    pub(crate) is_traced: bool,
}

impl Recipe {
    pub(crate) fn of(path: &Path) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    pub(crate) fn language(&self) -> Result<Language, JudgeError> {
        self.language.map_or_else(|| language_of(&self.path), Ok)
    }

    pub(crate) fn source(&self) -> Result<Source, JudgeError> {
        Source::read(&self.path, self.language()?)
    }
}

pub(crate) fn with_constants(text: &str, constants: &[(String, String)]) -> String {
    constants.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value))
}
