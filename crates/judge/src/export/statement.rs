//! A task's statement in Markdown, changed to say what is true of one package.

use super::graders::grader;
use super::problem::Problem;
use crate::language::Language;
use crate::task::contest::Grader;

/// The text after the title, with the package's limits, for a page that ends with the examples.
/// `proviso` ends the sentence about the limits.
pub(super) fn body(problem: &Problem, proviso: &str) -> String {
    let (_title, body) = problem.materials.statement.split_once('\n').unwrap_or_default();
    let (credit, rest) = body.split_once("Limits: ").expect("a statement gives its limits");
    let (_limits, rest) = rest.split_once('\n').unwrap_or_default();
    let (mib, seconds) = (problem.memory_mib, problem.seconds());
    let rest = rest.replace("in [examples/](examples/)", "below");
    format!("{credit}Limits: {mib} MB, {seconds} s{proviso}.\n{rest}")
}

/// A section on how to submit functions; empty for a task with no graders.
/// `other_graders` tells of the graders that the package has besides those for C and C++.
pub(super) fn on_graders(problem: &Problem, other_graders: &str) -> String {
    let Some(Grader { module, .. }) = grader(problem, Language::C) else { return String::new() };
    format!(
        "\n## On this judge\n\nIn C and C++, include `{module}.h` and write the functions, with no \
         `main`. {other_graders}In other languages, write a program that speaks the text form.\n\n{}\n",
        problem.details.interaction
    )
}

/// Gives the section under `heading`, if there is one, another text.
pub(super) fn with_section(body: &str, heading: &str, text: &str) -> String {
    let heading = format!("\n## {heading}\n");
    let Some((before, rest)) = body.split_once(&heading) else { return body.to_owned() };
    let after = rest.find("\n## ").map_or("", |next| &rest[next..]);
    format!("{before}{heading}\n{text}\n{after}")
}
