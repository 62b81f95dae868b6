//! What a task or a package adds to a program's own code when it is built.

use std::path::PathBuf;
use std::time::Duration;

use crate::exec::NamedFiles;

#[derive(Clone, Default)]
pub(crate) struct Recipe {
    /// Names and contents, such as a grader's. They replace the author's files of the same name.
    pub(crate) files: Vec<(String, Vec<u8>)>,
    /// Whether the running program finds `files` in its working folder.
    pub(crate) shows_files: bool,
    /// The names among `files` that are compiled with the source.
    pub(crate) linked: Vec<String>,
    /// More flags for the compiler.
    pub(crate) flags: Vec<String>,
    /// The files and folders that they name, which the compiler may read.
    pub(crate) flagged_paths: Vec<PathBuf>,
    /// The file, or in Java the class, that the program starts in, if that isn't the source.
    pub(crate) entry: Option<String>,
    /// The name by which `entry` imports the source; by default `solution`.
    pub(crate) module: Option<String>,
    /// In Java, the author's class that a grader calls. Its full name is the program's argument.
    pub(crate) driven_class: Option<&'static str>,
    /// Added to the end of the source.
    pub(crate) appendix: String,
    pub(crate) constants: Constants,
    pub(crate) named_files: NamedFiles,
    /// As on SIO2 and Kattis, `ONLINE_JUDGE` isn't defined.
    pub(crate) lacks_online_judge: bool,
    /// Python runs on PyPy, if that is installed.
    pub(crate) prefers_pypy: bool,
    /// The compiler's time and bytes of memory, where they are more than usual.
    pub(crate) compiler_needs: (Duration, u64),
    pub(crate) checks: Checks,
    /// It is run so often that C and C++ are linked statically, where they can be, to start sooner.
    pub(crate) starts_often: bool,
    /// Nobody is shown why it fails to build, so even that may come from the cache.
    pub(crate) is_dispensable: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Checks {
    #[default]
    None,
    /// In C and C++, an overrun or undefined behaviour stops the program.
    Sanitizers,
    /// What it takes to name the line of a crash.
    Tracing,
}

/// A Kattis package's `{{name}}`s, each with the text that replaces it in every file.
#[derive(Clone, Default)]
pub(crate) struct Constants(pub(crate) Vec<(String, String)>);

impl Constants {
    pub(crate) fn recipe(&self) -> Recipe {
        Recipe { constants: self.clone(), ..Recipe::default() }
    }

    pub(crate) fn fill_in(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value))
    }

    /// Bytes that aren't UTF-8 stay as they are.
    pub(crate) fn fill_in_file(&self, bytes: &[u8]) -> Vec<u8> {
        let mut filled = Vec::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            filled.extend_from_slice(self.fill_in(chunk.valid()).as_bytes());
            filled.extend_from_slice(chunk.invalid());
        }
        filled
    }
}
