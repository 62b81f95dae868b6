//! The files of `tasks/NAME/` that `statement` prints, or that go into a package for another judge.

use crate::language::Language;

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

impl Materials {
    pub fn starter(&self, language: Language) -> Option<&'static str> {
        self.starters.iter().find(|starter| starter.0 == language).map(|starter| starter.1)
    }
}
