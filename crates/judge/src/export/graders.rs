//! The graders of a task with a function interface, fitted to judges that build every solution alike.

use super::problem::{Problem, one_file};
use crate::language::Language;
use crate::task::contest::Grader;

/// The grader for solutions that are written like the model one.
pub(super) fn grader(problem: &Problem, language: Language) -> Option<Grader> {
    problem.task.grader(language, &|name| problem.materials.cpp_solution.contains(name))
}

/// The C grader's files, with this extension on its source; it is valid C++ too. The source is first.
pub(super) fn c_files(problem: &Problem, extension: &str) -> Vec<(String, String)> {
    let files = grader(problem, Language::C).into_iter().flat_map(|grader| grader.files);
    let fitted = |(name, text): (&str, String)| match name.strip_suffix(".c") {
        Some(stem) => (format!("{stem}.{extension}"), format!("#define GRIDPROOF_PACKAGE\n{text}")),
        None => (name.to_owned(), text + &problem.details.header_appendix),
    };
    files.map(fitted).collect()
}

/// The Rust grader as one file. Nothing can be appended to a submission, so a module holds both.
pub(super) fn rust_main(problem: &Problem, solution: &str) -> Option<String> {
    let Grader { files, appendix, .. } = grader(problem, Language::Rust)?;
    let module =
        format!("mod solution {{\n{solution}\n{appendix}{}}}", problem.details.rust_appendix);
    // Judges use editions before 2024, and may have a compiler too old for `unsafe extern`.
    Some(files[0].1.replace("unsafe extern", "extern").replace("mod solution;", &module))
}

/// A C++ solution as a whole program, with its grader if it needs one.
pub(super) fn whole_cpp_program(problem: &Problem, solution: &str) -> String {
    let Some(Grader { files, .. }) = grader(problem, Language::Cpp) else {
        return solution.to_owned();
    };
    one_file(&[solution, &files[0].1])
}
