//! Joins a shared header, a task's rules and a format's `main` into one C++ file, since judges
//! differ in whether they let a checker include its neighbours.

use crate::task::contest::Materials;

pub(super) fn input_program(materials: &Materials, main: &str) -> String {
    joined(&[include_str!("programs/input.h"), materials.input_rules, main])
}

pub(super) fn output_program(materials: &Materials, main: &str) -> String {
    joined(&[include_str!("programs/output.h"), materials.output_rules, main])
}

pub(super) fn joined(parts: &[&str]) -> String {
    let text = parts.join("\n");
    text.split_inclusive('\n').filter(|line| !line.starts_with("#include \"")).collect()
}
