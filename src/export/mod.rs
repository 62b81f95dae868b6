//! Packages for other judges, as files in memory. Knows the task trait, and no task.

mod cpp;
mod kattis;
mod latex;
mod problem;
mod sinol;

use crate::tasks::Task;
use problem::Problem;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum PackageFormat {
    /// The legacy Kattis format, for problemtools
    Kattis,
    /// The Sinol format, for sinol-make and SIO2
    Sinol,
}

#[derive(Default)]
pub(crate) struct Package {
    /// Paths within the package, and contents.
    pub(crate) files: Vec<(String, String)>,
}

impl Package {
    pub(crate) fn new(task: &dyn Task, format: PackageFormat) -> Self {
        let problem = Problem::new(task);
        match format {
            PackageFormat::Kattis => kattis::package(&problem),
            PackageFormat::Sinol => sinol::package(&problem),
        }
    }

    fn add(&mut self, path: impl Into<String>, content: impl Into<String>) {
        self.files.push((path.into(), content.into()));
    }
}

impl PackageFormat {
    /// What the format's tools have against a package folder of this name, if anything.
    pub(crate) fn objection_to_folder(self, name: &str) -> Option<&'static str> {
        let plain = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
        (matches!(self, Self::Kattis) && !plain)
            .then_some("verifyproblem accepts only a-z and 0-9 in the folder's name; rename it")
    }
}

/// A string for a YAML file, which reads JSON's strings.
fn yaml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
