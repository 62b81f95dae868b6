//! Reads a problem from another judge's package.
//!
//! Each format's reader (`kattis`, `sinol`) gives a `parsed` package, which then gets the answers and
//! the time limit that it lacks. Its `rules` run a test with the package's `checker` or interactor, and
//! ask its input `validators` while shrinking. `yaml` reads the settings of both formats.

mod checker;
mod kattis;
mod parsed;
mod rules;
mod sinol;
mod validators;
mod yaml;

use std::path::Path;

use crate::error::{Result, refused};
use crate::exec::{Context, Overrides};
use crate::files::archive::package_folder;
use crate::grading::problem::Problem;

impl Problem {
    /// From a folder or a zip. This builds and runs the package's own programs.
    pub fn from_package(path: &Path, overrides: Overrides, context: Context) -> Result<Self> {
        let root = package_folder(path, &context.scratch()?.keep())?;
        let holds_any = |names: &[&str]| names.iter().any(|name| root.join(name).exists());
        if holds_any(&["problem.yaml", "data"]) {
            kattis::read(&root, context)?.complete(overrides, context)
        } else if holds_any(&["config.yml", "in", "prog"]) {
            sinol::read(&root, context)?.complete(overrides, context)
        } else {
            let expected =
                "problem.yaml or data/, as Kattis has, or config.yml or in/, as Sinol has";
            Err(refused!("found no package, expected {expected}"))
        }
    }
}
