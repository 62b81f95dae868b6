//! Finds the system's tools and libraries, and keeps what is private out of them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::exec::sandbox::policy::{AT_HOME, PARTS, PREFIXES, SETTINGS, SYSTEM, VARIABLES};
use crate::files::{entries, extension_of, files_under, name_of};
use crate::language::Language;

/// On the `PATH`, these may be links into a toolchain that lies elsewhere.
const TOOLS: &str = "gcc g++ cc c++ clang clang++ rustc fpc java javac python3 pypy3 pyctd bash";

pub struct Sandbox {
    /// What every program can read.
    pub(crate) system: Vec<PathBuf>,
    private: BTreeSet<PathBuf>,
}

impl Sandbox {
    /// What is `private` stays closed even if it lies among the system's files. So does a package,
    /// with the tests that it links to.
    pub fn new(private: &[&Path], package: Option<&Path>) -> Self {
        let named = private.iter().copied().chain(package).flat_map(Path::canonicalize);
        let mut sandbox = Self { system: Vec::new(), private: named.collect() };
        let files = package.into_iter().flat_map(files_under).flatten();
        let data =
            files.filter(|file| Language::of_name(file).is_none() && extension_of(file) != "h");
        for test in data.flat_map(|test| test.canonicalize()) {
            if sandbox.private_around(&test).is_none() {
                sandbox.private.insert(test);
            }
        }
        sandbox.system = sandbox.without_private(sandbox.tools_and_libraries());
        sandbox
    }

    /// The innermost private file or folder that a canonical path lies in.
    pub(crate) fn private_around<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.ancestors().find(|above| self.private.contains(*above))
    }

    /// Landlock can only allow, so a folder with something private in it is replaced by its other entries.
    pub(crate) fn without_private(&self, paths: Vec<PathBuf>) -> Vec<PathBuf> {
        let mut left: BTreeSet<_> = paths.iter().flat_map(|path| path.canonicalize()).collect();
        let mut open: Vec<PathBuf> = Vec::new();
        while let Some(path) = left.pop_first() {
            match self.private.range(path.clone()..).next().filter(|it| it.starts_with(&path)) {
                Some(private) if *private == path => {}
                Some(_) => left.extend(entries(&path).into_iter().filter(|it| !it.is_symlink())),
                None if open.last().is_some_and(|last| path.starts_with(last)) => {}
                None => open.push(path),
            }
        }
        open
    }

    fn tools_and_libraries(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = [SYSTEM, AT_HOME].into_iter().flat_map(paths_in).collect();
        paths.extend(VARIABLES.split_whitespace().flat_map(listed_in));
        paths.extend(env::current_exe());
        let is_setting = |name: String| SETTINGS.split_whitespace().any(|it| name.starts_with(it));
        paths.extend(entries("/etc".as_ref()).into_iter().filter(|it| is_setting(name_of(it))));

        let mut prefixes: BTreeSet<_> = paths_in(PREFIXES).collect();
        prefixes
            .extend(entries("/opt".as_ref()).into_iter().filter(|it| !self.private.contains(it)));
        for folder in listed_in("PATH") {
            let prefix = folder.parent().unwrap_or(&folder);
            // pyenv, asdf and the like keep their toolchains beside their shims.
            paths.extend(folder.ends_with("shims").then(|| prefix.to_owned()));
            let tools = TOOLS.split_whitespace().flat_map(|name| folder.join(name).canonicalize());
            for tool in tools.chain(base_python(prefix)) {
                prefixes.extend(tool.ancestors().nth(2).map(Path::to_owned));
                paths.push(tool);
            }
            prefixes.insert(prefix.to_owned());
        }
        let is_part = |name: String| {
            name.contains("-linux-") || PARTS.split_whitespace().any(|part| part == name)
        };
        paths.extend(prefixes.iter().flat_map(|it| entries(it)).filter(|it| is_part(name_of(it))));
        paths
    }
}

/// The interpreter that a virtual environment was made from.
fn base_python(environment: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(environment.join("pyvenv.cfg")).ok()?;
    let home = settings.lines().find_map(|line| line.strip_prefix("home = "))?;
    Path::new(home).join("python3").canonicalize().ok()
}

fn paths_in(words: &str) -> impl Iterator<Item = PathBuf> {
    words.split_whitespace().filter_map(|word| match word.strip_prefix("~/") {
        Some(rest) => Some(env::home_dir()?.join(rest)),
        None => Some(word.into()),
    })
}

/// A relative entry, such as `.`, is no toolchain.
fn listed_in(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).unwrap_or_default();
    env::split_paths(&list).filter(|path| path.is_absolute()).collect()
}
