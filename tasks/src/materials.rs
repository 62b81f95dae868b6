//! Embeds a task's files.

/// The materials in the folder `tasks/$task`.
macro_rules! embed {
    ($task:literal) => {
        gridproof_judge::Materials {
            statement: $crate::materials::embed!($task, "statement.md"),
            cpp_solution: $crate::materials::embed!($task, "solution.cpp"),
            rust_solution: $crate::materials::embed!($task, "solution.rs"),
            flaws: $crate::materials::embed!($task, "flaws.json"),
            package: $crate::materials::embed!($task, "export/package.json"),
            input_rules: $crate::materials::embed!($task, "export/input.cpp"),
            output_rules: $crate::materials::embed!($task, "export/output.cpp"),
        }
    };
    ($task:literal, $file:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $task, "/", $file))
    };
}
pub(super) use embed;
