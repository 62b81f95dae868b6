//! Embeds a task's files.

/// The materials in the folder `tasks/$task`, with the examples of these numbers.
macro_rules! materials {
    ($task:literal, examples: $($number:literal),+) => {{
        use gridproof_judge::Language::*;
        use $crate::materials::embed;
        gridproof_judge::Materials {
            statement: embed!($task, "statement.md"),
            examples: &[$((
                embed!($task, "examples/", $number, ".in"),
                embed!($task, "examples/", $number, ".out"),
            )),+],
            cpp_solution: embed!($task, "solution.cpp"),
            rust_solution: embed!($task, "solution.rs"),
            flaws: embed!($task, "flaws.json"),
            package: embed!($task, "export/package.json"),
            input_rules: embed!($task, "export/input.cpp"),
            output_rules: embed!($task, "export/output.cpp"),
            starters: &[
                (C, embed!($task, "starters/starter.c")),
                (Cpp, embed!($task, "starters/starter.cpp")),
                (Rust, embed!($task, "starters/starter.rs")),
                (Python, embed!($task, "starters/starter.py")),
                (Java, embed!($task, "starters/starter.java")),
                (Pascal, embed!($task, "starters/starter.pas")),
            ],
        }
    }};
}

/// The text of a file of `tasks/$task`, whose path is given in pieces.
macro_rules! embed {
    ($task:literal, $($path:literal),+) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $task, "/", $($path),+))
    };
}
pub(super) use {embed, materials};
