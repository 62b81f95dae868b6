//! A folder in which one program is built.
//!
//! A lone source is copied there under a fixed name, so its own never reaches a compiler's command line.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Result, refused};
use crate::exec::{Context, Kind, Program, Sandbox};
use crate::files::{authored_files_under, entries, name_of, stem_of, within};
use crate::language::Language;
use crate::languages::recipe::{Checks, Recipe};
use crate::languages::source::{Code, Source};

/// In a folder of its own, a Java source can't replace a grader.
const JAVA_FOLDER: &str = "gridproof-source/";

pub(super) struct BuildFolder<'a> {
    pub(super) code: &'a Code,
    pub(super) recipe: &'a Recipe,
    pub(super) context: Context<'a>,
    /// The code's sources, each with its name in this folder.
    pub(super) sources: Vec<(String, &'a Source)>,
    /// What the compiler may read outside this folder.
    pub(super) reads: Vec<PathBuf>,
    /// What the build will give, so far without its command.
    pub(super) program: Program,
}

impl<'a> BuildFolder<'a> {
    pub(super) fn new(code: &'a Code, recipe: &'a Recipe, context: Context<'a>) -> Result<Self> {
        let mut program = Program::new(code.language, context.scratch()?);
        let prefix = format!("{}/", program.folder.path().display());
        program.replacements = vec![(prefix, String::new()), (JAVA_FOLDER.into(), String::new())];
        let flagged = |sandbox: &Sandbox| sandbox.without_private(recipe.flagged_paths.clone());
        let reads = context.sandbox().map(flagged).unwrap_or_default();
        let mut folder = Self { code, recipe, context, sources: Vec::new(), reads, program };
        if code.path.is_dir() {
            folder.copy_folder()?;
        } else if let [source] = &code.sources[..] {
            folder.copy_source(source)?;
        }
        for (name, bytes) in &recipe.files {
            folder.write(name, bytes)?;
        }
        if code.path.is_dir() || recipe.shows_files {
            folder.program.data = entries(folder.path());
        }
        // C and C++ find their headers by the include path instead.
        if code.path.is_file()
            && !matches!(code.language, Language::C | Language::Cpp | Language::Executable)
        {
            folder.copy_modules()?;
        }
        Ok(folder)
    }

    pub(super) fn path(&self) -> &Path {
        self.program.folder.path()
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> std::io::Result<()> {
        let path = self.path().join(name);
        fs::create_dir_all(path.with_file_name(""))?;
        fs::write(path, self.recipe.constants.fill_in_file(bytes))
    }

    /// Whether a file may come with the code: not a classmate's, and a package's only with its own programs.
    pub(super) fn may_bring(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        let is_with_code =
            |private| self.code.path.canonicalize().is_ok_and(|it| it.starts_with(private));
        self.code.own.as_ref().is_none_or(|own| path.starts_with(own))
            && self
                .context
                .sandbox()
                .and_then(|it| it.private_around(&path))
                .is_none_or(is_with_code)
    }

    fn copy_source(&mut self, source: &'a Source) -> Result<()> {
        let (recipe, language) = (self.recipe, self.code.language);
        let usual = if recipe.entry.is_some() { "solution" } else { "gridproof_solution" };
        let (folder, stem) = match language {
            Language::Java => (JAVA_FOLDER, source.public_class().unwrap_or(usual)),
            _ => ("", recipe.module.as_deref().unwrap_or(usual)),
        };
        let name = format!("{stem}.{}", language.extensions()[0]);
        let own_name = name_of(&source.path);
        let text = [&source.bytes, &b"\n"[..], recipe.appendix.as_bytes()].concat();
        self.write(&format!("{folder}{name}"), &text)?;
        self.sources.push((format!("{folder}{name}"), source));
        self.program.replacements.push((format!("./{name}"), name.clone()));
        self.program.replacements.push((name, own_name.clone()));
        self.program.sources.push(own_name);
        Ok(())
    }

    fn copy_folder(&mut self) -> Result<()> {
        for path in authored_files_under(&self.code.path)? {
            let name = within(&self.code.path, &path);
            if let Some(source) = self.code.sources.iter().find(|source| source.path == path) {
                self.write(&name, &source.bytes)?;
                self.program.sources.push(name_of(&path));
                self.sources.push((name, source));
            } else if path.is_file() && self.may_bring(&path) {
                self.write(&name, &fs::read(&path)?)?;
                fs::set_permissions(self.path().join(&name), path.metadata()?.permissions())?;
            }
        }
        Ok(())
    }

    /// Brings in the files and folders beside the source that its code names, and those that they name.
    fn copy_modules(&mut self) -> Result<()> {
        let language = self.code.language;
        let mut beside = entries(&self.code.home()?);
        beside.retain(|path| {
            name_of(path) != name_of(&self.code.path)
                && (Language::of_name(path) == Some(language) && path.is_file() || path.is_dir())
                && self.may_bring(path)
        });
        let mut modules: Vec<Source> = Vec::new();
        loop {
            let is_named = |path: &PathBuf| {
                let stem = stem_of(path);
                modules.iter().chain(&self.code.sources).any(|source| source.uses(&stem))
            };
            let Some(path) = beside.iter().position(is_named).map(|at| beside.remove(at)) else {
                return Ok(());
            };
            let name = name_of(&path);
            if self.path().join(&name).exists() {
                continue;
            } else if path.is_dir() {
                for file in authored_files_under(&path).unwrap_or_default() {
                    if Language::of_name(&file) == Some(language)
                        && file.is_file()
                        && self.may_bring(&file)
                        && let Ok(bytes) = fs::read(&file)
                    {
                        self.write(&format!("{name}/{}", within(&path, &file)), &bytes)?;
                    }
                }
            } else if let Ok(module) = Source::read(path, language) {
                self.write(&name, &module.bytes)?;
                self.program.sources.push(name);
                modules.push(module);
            }
        }
    }

    /// The file that the program starts in: the recipe's, else `main`, else the only one that no other imports.
    pub(super) fn entry(&self) -> Result<String> {
        let names = || self.sources.iter().map(|source| &source.0);
        let is_imported = |name: &&String| {
            let stem = stem_of(Path::new(name));
            stem == "__init__"
                || self.sources.iter().any(|(other, source)| other != *name && source.uses(&stem))
        };
        let roots: Vec<_> = names().filter(|name| !is_imported(name)).collect();
        let by_name =
            names().find(|name| ["main", "__main__"].contains(&stem_of(Path::new(name)).as_str()));
        let only_root = roots.first().copied().filter(|_| roots.len() == 1);
        let entry = self.recipe.entry.as_ref().or(by_name).or(only_root);
        let unclear = || refused!("can't tell which of its files to start; call that one main");
        Ok(format!("./{}", entry.ok_or_else(unclear)?))
    }

    pub(super) fn finished(self, command: Vec<OsString>, kind: Kind) -> Program {
        let is_instrumented = match self.recipe.checks {
            Checks::None => false,
            Checks::Sanitizers => matches!(self.code.language, Language::C | Language::Cpp),
            Checks::Tracing => true,
        };
        let kind = if is_instrumented { Kind::Instrumented } else { kind };
        Program { command, kind, named_files: self.recipe.named_files.clone(), ..self.program }
    }

    /// The flag that defines `ONLINE_JUDGE`, or nothing.
    pub(super) fn online_judge(&self, define: &str) -> String {
        if self.recipe.lacks_online_judge { String::new() } else { format!("{define}ONLINE_JUDGE") }
    }
}

/// The first of these programs that is on the PATH. `package` is what the user should install otherwise.
pub(crate) fn find(names: &[&str], package: &str) -> Result<OsString> {
    let path = names.iter().find_map(|name| which::which(name).ok());
    let missing = || refused!("it needs {}, which is not on the PATH; install {package}", names[0]);
    Ok(std::path::absolute(path.ok_or_else(missing)?)?.into())
}

/// A program and its arguments, which are parted at spaces.
pub(super) fn command(program: OsString, arguments: &str) -> Vec<OsString> {
    [program].into_iter().chain(arguments.split_whitespace().map(Into::into)).collect()
}
