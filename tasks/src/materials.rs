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
            starters: &[
                (
                    gridproof_judge::Language::C,
                    $crate::materials::embed!($task, "starters/starter.c"),
                ),
                (
                    gridproof_judge::Language::Cpp,
                    $crate::materials::embed!($task, "starters/starter.cpp"),
                ),
                (
                    gridproof_judge::Language::Rust,
                    $crate::materials::embed!($task, "starters/starter.rs"),
                ),
                (
                    gridproof_judge::Language::Python,
                    $crate::materials::embed!($task, "starters/starter.py"),
                ),
                (
                    gridproof_judge::Language::Java,
                    $crate::materials::embed!($task, "starters/starter.java"),
                ),
                (
                    gridproof_judge::Language::Pascal,
                    $crate::materials::embed!($task, "starters/starter.pas"),
                ),
            ],
        }
    };
    ($task:literal, $file:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $task, "/", $file))
    };
}
pub(super) use embed;
