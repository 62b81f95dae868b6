//! Reads a problem from another judge's package, or from a folder of tests.
//!
//! Each format's reader (`kattis`, `sinol`, `polygon`, `plain`) gives a `parsed` package, which then gets the
//! answers and the time limit that it lacks. Its `rules` run a test with the package's checker, and ask its
//! input `validators` while shrinking. `yaml` reads settings, and `inputs` looks after the tests' files.

mod inputs;
mod kattis;
mod parsed;
mod plain;
mod polygon;
mod rules;
mod sinol;
mod validators;
mod yaml;

use std::path::Path;

use crate::error::Result;
use crate::exec::Context;
use crate::files::package_root::package_root;
use crate::grading::problem::Problem;
use crate::grading::running::Running;

impl Problem {
    /// From a folder or an archive. This builds and runs the package's own programs.
    pub fn from_package(path: &Path, running: &Running, context: Context) -> Result<Self> {
        let root = package_root(path, &context.scratch()?.keep())?;
        let holds_any = |names: &[&str]| names.iter().any(|name| root.join(name).exists());
        let parsed = if holds_any(&["problem.yaml", "data/sample", "data/secret"]) {
            kattis::read(&root, context)
        } else if holds_any(&["problem.xml"]) {
            polygon::read(&root, context)
        } else if holds_any(&["config.yml", "prog", "makefile.in"]) || sinol::fits(&root) {
            sinol::read(&root, context)
        } else if kattis::has_generators(&root) {
            kattis::read(&root, context)
        } else {
            plain::read(&root, running.checker.is_some(), context)
        };
        parsed?.complete(running, context)
    }
}
