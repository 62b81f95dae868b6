//! The files of `tasks/NAME/` that go into a package for another judge.

pub(crate) struct Materials {
    /// In Markdown.
    pub(crate) statement: &'static str,
    pub(crate) cpp_solution: &'static str,
    pub(crate) rust_solution: &'static str,
    /// In JSON: wrong solutions, as edits of the C++ one.
    pub(crate) flaws: &'static str,
    /// In JSON: identifiers, credits and what else only a package needs.
    pub(crate) package: &'static str,
    /// C++ that defines `validate` of `tasks/export/input.h`.
    pub(crate) input_rules: &'static str,
    /// C++ that defines `judge` of `tasks/export/output.h`.
    pub(crate) output_rules: &'static str,
}

/// The materials in the folder `tasks/$task`.
macro_rules! embed {
    ($task:literal) => {
        $crate::tasks::Materials {
            statement: $crate::tasks::materials::embed!($task, "statement.md"),
            cpp_solution: $crate::tasks::materials::embed!($task, "solution.cpp"),
            rust_solution: $crate::tasks::materials::embed!($task, "solution.rs"),
            flaws: $crate::tasks::materials::embed!($task, "flaws.json"),
            package: $crate::tasks::materials::embed!($task, "export/package.json"),
            input_rules: $crate::tasks::materials::embed!($task, "export/input.cpp"),
            output_rules: $crate::tasks::materials::embed!($task, "export/output.cpp"),
        }
    };
    ($task:literal, $file:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tasks/", $task, "/", $file))
    };
}
pub(super) use embed;
