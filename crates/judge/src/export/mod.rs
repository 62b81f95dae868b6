//! Packages for other judges, as files in memory. Knows the task trait, and no task.

mod cpp;
mod kattis;
mod latex;
mod package;
mod problem;
mod sinol;

pub use package::Package;
use problem::Problem;

use crate::task::Task;

#[derive(Clone, Copy)]
pub enum PackageFormat {
    /// The legacy Kattis format, for problemtools
    Kattis,
    /// The Sinol format, for sinol-make and SIO2
    Sinol,
}

impl PackageFormat {
    pub fn package(self, task: &dyn Task) -> Package {
        let problem = Problem::new(task);
        match self {
            Self::Kattis => kattis::package(&problem),
            Self::Sinol => sinol::package(&problem),
        }
    }

    /// What the format's tools have against a package folder of this name, if anything.
    pub fn objection_to_folder(self, name: &str) -> Option<&'static str> {
        let plain = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
        (matches!(self, Self::Kattis) && !plain)
            .then_some("verifyproblem accepts only a-z and 0-9 in the folder's name; rename it")
    }
}
