//! Writes a built-in task as a package for another judge, as files in memory.
//!
//! `problem` gathers what every format needs, and `kattis`, `domjudge` and `sinol` each lay it out. The
//! checkers and validators are C++, joined from `programs/` and the task's own rules.

mod domjudge;
mod graders;
mod kattis;
mod latex;
mod package;
mod problem;
mod sinol;
mod statement;

pub use package::Package;

use crate::task::Task;

#[derive(Clone, Copy)]
pub enum PackageFormat {
    /// The legacy Kattis format, for problemtools
    Kattis,
    /// The part of the Kattis format that DOMjudge reads, with its own additions
    Domjudge,
    /// The Sinol format, for sinol-make and SIO2
    Sinol,
}

impl PackageFormat {
    pub fn package(self, task: &dyn Task) -> Package {
        match self {
            Self::Kattis => kattis::package(task),
            Self::Domjudge => domjudge::package(task),
            Self::Sinol => sinol::package(task),
        }
    }

    /// Whether the package can only be a zip file.
    pub fn is_zipped(self) -> bool {
        matches!(self, Self::Domjudge)
    }

    /// What the format's tools have against a package of this name, if anything.
    pub fn objection_to_name(self, name: &str, is_zip: bool) -> Option<&'static str> {
        let is_plain = name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
        match self {
            Self::Kattis if !is_zip && !is_plain => {
                Some("verifyproblem accepts only a-z and 0-9 in the folder's name; rename it")
            }
            Self::Domjudge if !name.strip_suffix(".zip").is_some_and(domjudge::is_id) => Some(
                "DOMjudge takes the problem's id from the name, and expects ID.zip with only a-z, A-Z, 0-9, - and _ in ID; rename it",
            ),
            _ => None,
        }
    }
}
