//! What a judge needs to know of a task, besides how to check an answer.

use std::time::Duration;

use crate::error::Result;
use crate::language::Language;

pub struct Contest {
    pub name: &'static str,
    /// One line for help texts.
    pub summary: &'static str,
    pub time_limit: Duration,
    pub memory_mib: u32,
    /// As on SIO2, memory that a native solution reserves counts, used or not.
    pub counts_reserved_memory: bool,
    pub groups: &'static [Group],
    pub materials: Materials,
}

/// The files of `tasks/NAME/` that `statement` prints, or that go into a package for another judge.
pub struct Materials {
    /// In Markdown.
    pub statement: &'static str,
    /// Inputs and their answers.
    pub examples: &'static [(&'static str, &'static str)],
    pub cpp_solution: &'static str,
    pub rust_solution: &'static str,
    /// In JSON: wrong solutions, as edits of the C++ one.
    pub flaws: &'static str,
    /// In JSON: identifiers, credits and what else only a package needs.
    pub package: &'static str,
    /// C++ that defines `validate` of `export/programs/input.h`.
    pub input_rules: &'static str,
    /// C++ that defines `judge` of `export/programs/output.h`.
    pub output_rules: &'static str,
    /// Solutions that build and read the input, with the work left to do.
    pub starters: &'static [(Language, &'static str)],
}

/// Tests that score only together.
pub struct Group {
    pub name: &'static str,
    pub points: u32,
}

/// Turns a solution made of functions into a program that speaks the task's text form.
pub struct Grader {
    /// Names and contents. The first holds the program's entry point.
    pub files: Vec<(&'static str, String)>,
    /// The unit or class that the solution must define, and the header that it is compiled with.
    pub module: &'static str,
    pub header: &'static str,
    /// Added to the end of the solution's source.
    pub appendix: String,
}

/// Gives the next part of an input, from the line that answered the last part; `None` ends the input.
pub type Interactor<'a> = &'a mut dyn FnMut(Option<&str>) -> Option<String>;

/// A solution under test. The judge keeps the last input that failed, so a search that tries only
/// smaller and smaller inputs can run out of time at any moment.
pub trait Probe {
    /// Whether the solution gives a wrong answer or crashes.
    fn fails(&mut self, input: &str) -> Result<bool>;

    /// Lets `interactor` make up an input as the solution answers. Nothing is judged or kept.
    fn interact(&mut self, interactor: Interactor) -> Result<()>;
}
