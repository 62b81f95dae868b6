//! A program that is ready to run: its command, and what it may read and write.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use crate::exec::limits::MIB;
use crate::language::Language;

/// All that a program inherits of the user's environment: what finds programs and libraries.
const INHERITED: [&str; 4] = ["PATH", "HOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];
/// A compiler inherits all but these, as it may be a shim that needs the rest.
const HIDDEN_FROM_COMPILERS: [&str; 5] =
    ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "CLASSPATH"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// Machine code, which reserves only the memory that its author asks for.
    Native,
    Script,
    /// Java's virtual machine, which takes the sizes of its heap and stack as flags.
    Jvm,
    /// Built to find a fault and name its line, and so slower and larger.
    Instrumented,
    Compiler,
}

/// The files in its working folder that a program uses in place of standard input and output.
#[derive(Clone, Default)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
    /// It may use the standard streams all the same.
    pub is_optional: bool,
}

#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) command: Vec<OsString>,
    pub(crate) environment: Vec<(&'static str, OsString)>,
    /// By default, each run gets an empty one.
    pub(crate) working_folder: Option<PathBuf>,
    pub(crate) kind: Kind,
    pub(crate) language: Language,
    /// For the report: how it was built, if that isn't the default.
    pub(crate) note: Option<String>,
    /// Where it was built.
    pub(crate) folder: Arc<TempDir>,
    /// Files that are linked into its working folder.
    pub(crate) data: Vec<PathBuf>,
    pub(crate) named_files: NamedFiles,
    /// What its role lets it read, and write, beside its own folders.
    pub(crate) reads: Vec<PathBuf>,
    pub(crate) writes: Vec<PathBuf>,
    /// Its processes share memory or semaphores through `/dev/shm`.
    pub(crate) shares_memory: bool,
    /// The names of its source files, as their author knows them.
    pub(crate) sources: Vec<String>,
    /// Applied in turn to its messages, so that they name those files and not the build folder's copies.
    pub(crate) replacements: Vec<(String, String)>,
}

impl Program {
    /// So far without a command.
    pub(crate) fn new(language: Language, folder: TempDir) -> Self {
        Self {
            command: Vec::new(),
            environment: Vec::new(),
            working_folder: None,
            kind: Kind::Script,
            language,
            note: None,
            folder: folder.into(),
            data: Vec::new(),
            named_files: NamedFiles::default(),
            reads: Vec::new(),
            writes: Vec::new(),
            shares_memory: false,
            sources: Vec::new(),
            replacements: Vec::new(),
        }
    }

    pub(crate) fn with_arguments(&self, arguments: &[impl AsRef<OsStr>]) -> Self {
        let mut program = self.clone();
        program.command.extend(arguments.iter().map(Into::into));
        program
    }

    pub(crate) fn working_in(self, folder: &Path) -> Self {
        Self { working_folder: Some(folder.to_owned()), ..self }.writing(folder)
    }

    pub(crate) fn reading(mut self, paths: &[impl AsRef<Path>]) -> Self {
        self.reads.extend(paths.iter().map(|path| path.as_ref().to_owned()));
        self
    }

    pub(crate) fn writing(mut self, path: &Path) -> Self {
        self.writes.push(path.to_owned());
        self
    }

    pub(crate) fn with_original_names(&self, message: &str) -> String {
        self.replacements.iter().fold(message.to_owned(), |text, (from, to)| text.replace(from, to))
    }

    pub(super) fn command_within(&self, memory_bytes: u64) -> Vec<OsString> {
        let mut command = self.command.clone();
        if self.kind == Kind::Jvm {
            // The virtual machine itself needs the rest of the language's allowance.
            let heap_mib = (memory_bytes / MIB).saturating_sub(96).max(33);
            let sizes = [format!("-Xmx{heap_mib}m"), format!("-Xss{}m", (heap_mib - 32).min(1024))];
            command.splice(1..1, sizes.map(Into::into));
        }
        command
    }

    /// A later variable replaces an earlier one.
    pub(super) fn whole_environment(&self, temporary: &Path) -> Vec<(OsString, OsString)> {
        let (mut variables, own): (Vec<_>, &[_]) = if self.kind == Kind::Compiler {
            let is_shown = |name: &OsString| !HIDDEN_FROM_COMPILERS.iter().any(|it| name == it);
            // Its cache lies outside the sandbox.
            (std::env::vars_os().filter(|it| is_shown(&it.0)).collect(), &[("CCACHE_DISABLE", "1")])
        } else {
            let inherited = |name: &&str| Some((name.into(), std::env::var_os(name)?));
            // A leak is no fault in a contest.
            let own = &[
                ("LANG", "C.UTF-8"),
                ("PYTHONDONTWRITEBYTECODE", "1"),
                ("ASAN_OPTIONS", "detect_leaks=0"),
            ];
            (INHERITED.iter().filter_map(inherited).collect(), own)
        };
        variables.extend(own.iter().map(|(name, value)| (name.into(), value.into())));
        variables.push(("TMPDIR".into(), temporary.into()));
        variables.extend(self.environment.iter().map(|(name, value)| (name.into(), value.clone())));
        variables
    }
}
