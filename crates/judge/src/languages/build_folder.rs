//! A folder in which one program is built.
//!
//! A lone source is copied there under a fixed name, so its own never reaches a compiler's command line.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::JudgeError;
use crate::exec::context::Context;
use crate::exec::limits::{Limits, MIB};
use crate::exec::program::{Kind, Program, RunOptions, Stdin};
use crate::files::{entries, files_under, name_of, stem_of, within};
use crate::language::Language;
use crate::languages::recipe::{Recipe, with_constants};
use crate::languages::source::{Source, is_executable, language_by_name};

const COMPILER_LIMITS: Limits = Limits { output_bytes: 1024 * MIB, ..Limits::TOOL };
/// In a folder of its own, a Java source can't replace a grader.
const JAVA_FOLDER: &str = "gridproof-source/";
/// The name of the executable.
pub(super) const EXECUTABLE: &str = "gridproof-program";

pub(super) enum Failed {
    /// In the compiler's words.
    Rejected(String),
    Judge(JudgeError),
}

impl<E: Into<JudgeError>> From<E> for Failed {
    fn from(error: E) -> Self {
        Self::Judge(error.into())
    }
}

/// A standard or a mode: its name, and the flags for it.
pub(super) type Dialect = (&'static str, &'static str);

pub(super) struct BuildFolder<'a> {
    pub(super) recipe: &'a Recipe,
    pub(super) context: Context<'a>,
    /// The author's files in the language, under their names here.
    pub(super) sources: Vec<(String, Source)>,
    /// All but its command.
    pub(super) program: Program,
}

impl<'a> BuildFolder<'a> {
    pub(super) fn set_up(recipe: &'a Recipe, context: Context<'a>) -> Result<Self, JudgeError> {
        let mut program =
            Program::new(Vec::new(), recipe.language()?, Arc::new(context.scratch()?));
        let folder = format!("{}/", program.folder.path().display());
        program.replacements =
            vec![(folder, String::new()), (JAVA_FOLDER.to_owned(), String::new())];
        let mut build_folder = Self { recipe, context, sources: Vec::new(), program };
        if recipe.path.is_dir() {
            build_folder.copy_folder()?;
        } else if build_folder.program.language != Language::Executable {
            build_folder.copy_source()?;
        }
        for (name, bytes) in &recipe.files {
            build_folder.write(name, bytes)?;
        }
        if recipe.path.is_dir() || recipe.shows_files {
            build_folder.program.data = entries(build_folder.folder());
        }
        if !recipe.path.is_dir() && !build_folder.sources.is_empty() {
            build_folder.copy_modules()?;
        }
        Ok(build_folder)
    }

    pub(super) fn folder(&self) -> &Path {
        self.program.folder.path()
    }

    /// The folder that the author's source lies in.
    pub(super) fn home(&self) -> std::io::Result<PathBuf> {
        Ok(std::path::absolute(&self.recipe.path)?.with_file_name(""))
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> std::io::Result<()> {
        let path = self.folder().join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        match str::from_utf8(bytes) {
            Ok(text) => fs::write(path, with_constants(text, &self.recipe.constants)),
            Err(_) => fs::write(path, bytes),
        }
    }

    fn copy_source(&mut self) -> Result<(), JudgeError> {
        let (recipe, language) = (self.recipe, self.program.language);
        let source = recipe.source()?;
        let usual = if recipe.entry.is_some() { "solution" } else { "gridproof_solution" };
        let (folder, stem) = match language {
            Language::Java => (JAVA_FOLDER, source.public_class().unwrap_or(usual)),
            _ => ("", recipe.module.as_deref().unwrap_or(usual)),
        };
        let (name, own_name) = (format!("{stem}.{}", extension(language)), name_of(&recipe.path));
        let text = [&source.bytes, &b"\n"[..], recipe.appendix.as_bytes()].concat();
        self.write(&format!("{folder}{name}"), &text)?;
        self.sources.push((format!("{folder}{name}"), source));
        self.program
            .replacements
            .extend([(format!("./{name}"), name.clone()), (name, own_name.clone())]);
        self.program.sources.push(own_name);
        Ok(())
    }

    fn copy_folder(&mut self) -> Result<(), JudgeError> {
        let language = self.program.language;
        for path in files_under(&self.recipe.path)? {
            let name = within(&self.recipe.path, &path);
            if language_by_name(&path) == Some(language) {
                let source = Source::read(&path, language)?;
                self.write(&name, &source.bytes)?;
                self.program.sources.push(name_of(&path));
                self.sources.push((name, source));
            } else if path.is_file() {
                self.write(&name, &fs::read(&path)?)?;
                fs::set_permissions(self.folder().join(&name), path.metadata()?.permissions())?;
            }
        }
        Ok(())
    }

    /// Brings in the files and folders beside the source that its code names, and those that they name.
    fn copy_modules(&mut self) -> Result<(), JudgeError> {
        let language = self.program.language;
        if matches!(language, Language::C | Language::Cpp) {
            return Ok(());
        }
        let mut beside = entries(&self.home()?);
        beside.retain(|path| {
            Some(name_of(path)) != self.program.sources.first().cloned()
                && (language_by_name(path) == Some(language) && path.is_file() || path.is_dir())
        });
        let mut modules: Vec<Source> = Vec::new();
        loop {
            let is_named = |path: &PathBuf| {
                let stem = stem_of(path);
                modules.iter().chain([&self.sources[0].1]).any(|source| source.uses(&stem))
            };
            let Some(path) = beside.iter().position(is_named).map(|at| beside.remove(at)) else {
                return Ok(());
            };
            let name = name_of(&path);
            if self.folder().join(&name).exists() {
                continue;
            } else if path.is_dir() {
                symlink(&path, self.folder().join(name))?;
            } else if let Ok(module) = Source::read(&path, language) {
                self.write(&name, &module.bytes)?;
                self.program.sources.push(name);
                modules.push(module);
            }
        }
    }

    /// The file that the program starts in.
    pub(super) fn entry(&self) -> Result<String, Failed> {
        let names = || self.sources.iter().map(|source| &source.0);
        let is_imported = |name: &&String| {
            let stem = stem_of(Path::new(name));
            stem == "__init__"
                || self.sources.iter().any(|(other, source)| other != *name && source.uses(&stem))
        };
        let roots: Vec<_> = names().filter(|name| !is_imported(name)).collect();
        let by_name =
            names().find(|name| ["main", "__main__"].contains(&stem_of(Path::new(name)).as_str()));
        let entry = self
            .recipe
            .entry
            .as_ref()
            .or(by_name)
            .or(roots.first().copied().filter(|_| roots.len() == 1));
        let unclear = || {
            JudgeError::Refused(
                "can't tell which of its files to start; call that one main".to_owned(),
            )
        };
        Ok(format!("./{}", entry.ok_or_else(unclear)?))
    }

    pub(super) fn finished(self, command: Vec<OsString>) -> Program {
        let kind = if self.recipe.is_traced { Kind::Traced } else { Kind::Plain };
        Program { command, kind, ..self.program }
    }

    pub(super) fn finished_executable(self) -> Program {
        let path = self.folder().join(EXECUTABLE);
        self.finished(vec![path.into()])
    }

    /// Tries each dialect in turn, and returns the compiler's output. If all fail, the complaint with the
    /// fewest errors comes from the dialect that the author meant.
    pub(super) fn compile(
        &mut self,
        command: &[OsString],
        dialects: &[Dialect],
    ) -> Result<String, Failed> {
        let mut complaints = Vec::new();
        for (name, flags) in dialects {
            let mut words = command.to_vec();
            words.splice(1..1, flags.split_whitespace().map(Into::into));
            let compiler = Program {
                command: words,
                kind: Kind::Compiler,
                data: Vec::new(),
                ..self.program.clone()
            };
            let run_options = RunOptions {
                folder: Some(self.folder()),
                ..RunOptions::new(Stdin::Bytes(b""), COMPILER_LIMITS)
            };
            let run = compiler.run(run_options, self.context)?;
            let output = String::from_utf8_lossy(&run.output[..run.output.len().min(8000)]);
            match run.exit_code() {
                Some(0) => {
                    if !complaints.is_empty() {
                        self.program.note = Some(format!(
                            "built as {name}, as it doesn't compile as {}",
                            dialects[0].0
                        ));
                    }
                    return Ok(output.into_owned());
                }
                Some(_) => {
                    complaints.push(compiler.with_original_names(&output) + &run.usage.stderr)
                }
                None => {
                    let reason = "the compiler crashed, or needed more than 60 s or 2 GiB";
                    return Err(Failed::Rejected(reason.to_owned()));
                }
            }
        }
        Err(Failed::Rejected(
            complaints.into_iter().min_by_key(|words| severity(words)).unwrap_or_default(),
        ))
    }
}

/// Orders complaints about one source. One that ends early says nothing of what follows.
fn severity(complaint: &str) -> (bool, bool, usize) {
    let ends_early =
        ["fatal error", "#error", "unrecognized command", "invalid value", "is unstable"];
    let errors =
        complaint.lines().filter(|line| line.contains("error: ") || line.starts_with("error["));
    (
        ends_early.iter().any(|words| complaint.contains(words)),
        complaint.contains("\n[...]\n"),
        errors.count(),
    )
}

fn extension(language: Language) -> &'static str {
    ["c", "cpp", "rs", "py", "java", "pas", ""][language as usize]
}

/// The first of these programs that is on the PATH.
pub(crate) fn find(names: &[&str], package: &str) -> Result<OsString, JudgeError> {
    let folders: Vec<PathBuf> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let mut paths =
        names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    let missing = || {
        let reason = format!("it needs {}, which is not on the PATH; install {package}", names[0]);
        JudgeError::Refused(reason)
    };
    Ok(std::path::absolute(paths.find(|path| is_executable(path)).ok_or_else(missing)?)?.into())
}

/// A command: a program, and words that hold no spaces of their own.
pub(super) fn command(program: OsString, words: &str) -> Vec<OsString> {
    [program].into_iter().chain(words.split_whitespace().map(Into::into)).collect()
}
