//! How the user wants a solution built, run and checked. `judge` and `stress` take the same options.

use std::path::{Path, PathBuf};

use crate::exec::{NamedFiles, Overrides};
use crate::language::Language;
use crate::languages::{Checks, Recipe};

/// A path follows each of these, in the same word or in the next.
const PATH_FLAGS: [&str; 5] = ["-isystem", "-iquote", "-include", "-I", "-L"];

#[derive(Clone, Default)]
pub struct Running {
    pub overrides: Overrides,
    pub files: Option<NamedFiles>,
    pub tolerance: Option<f64>,
    /// More flags for the solution's compiler.
    pub flags: Vec<String>,
    pub sanitize: bool,
    pub checker: Option<PathBuf>,
    pub is_unconfined: bool,
}

impl Running {
    /// A note on the options that mean nothing in this language.
    pub(crate) fn unheeded(&self, language: Language) -> Option<String> {
        let flag = match language {
            Language::C | Language::Cpp => None,
            _ if self.sanitize => Some("--sanitize"),
            Language::Python | Language::Executable if !self.flags.is_empty() => Some("--flags"),
            _ => None,
        };
        flag.map(|flag| format!("{flag} has no effect on {}", language.name()))
    }

    /// A task's recipe for a solution, with these options over it.
    pub(crate) fn over(&self, mut recipe: Recipe) -> Recipe {
        recipe.named_files = self.files.clone().unwrap_or(recipe.named_files);
        recipe.checks = if self.sanitize { Checks::Sanitizers } else { recipe.checks };
        for flag in &self.flags {
            // The compiler works in another folder than the user does.
            let start = PATH_FLAGS.into_iter().find(|start| flag.starts_with(start)).unwrap_or("");
            match Path::new(&flag[start.len()..]).canonicalize() {
                Ok(path) => {
                    recipe.flags.push(format!("{start}{}", path.display()));
                    recipe.flagged_paths.push(path);
                }
                Err(_) => recipe.flags.push(flag.clone()),
            }
        }
        recipe
    }
}
