//! What DOMjudge imports: the Kattis format with no subtasks, no `include/` and no LaTeX.

use pulldown_cmark::{Parser, html};

use super::package::Package;
use super::problem::Problem;
use super::{graders, kattis, statement};
use crate::task::Task;

/// DOMjudge's build scripts for Java and Kotlin set 128 MiB aside. With no heap left they fail, and
/// the language is turned off for every problem.
const LEAST_MEMORY_MIB: u32 = 256;

pub(super) fn package(task: &dyn Task) -> Package {
    let problem = &Problem::new(task, task.contest().memory_mib.max(LEAST_MEMORY_MIB));
    let mut package = kattis::limits_and_validators(problem, kattis::config(problem));
    package.add("problem.html", page(problem));
    for (group, tests) in problem.tests.iter().enumerate() {
        let prefix = if group == 0 { "sample/".into() } else { format!("secret/group{group}-") };
        for (test, number) in tests.iter().zip(1..) {
            package.add(format!("data/{prefix}{number:03}.in"), &test.input);
            package.add(format!("data/{prefix}{number:03}.ans"), &test.answer);
        }
    }
    add_submissions(&mut package, problem);
    package
}

/// Whether DOMjudge takes this as a problem's id unchanged.
pub(super) fn is_id(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}

fn add_submissions(package: &mut Package, problem: &Problem) {
    let (cpp, rust) = (problem.materials.cpp_solution, problem.materials.rust_solution);
    package.add("submissions/accepted/solution.cpp", graders::whole_cpp_program(problem, cpp));
    let rust = graders::rust_main(problem, rust).unwrap_or_else(|| rust.to_owned());
    package.add("submissions/accepted/solution.rs", rust);
    for flaw in &problem.flaws {
        let program = graders::whole_cpp_program(problem, &problem.flawed_solution(flaw));
        package.add(format!("submissions/{}/{}.cpp", kattis::folder(flaw), flaw.name), program);
    }
}

fn page(problem: &Problem) -> String {
    let interface = format!(
        "Write a whole program, which reads standard input and writes standard output. {}",
        problem.details.interaction
    );
    let body = statement::with_section(&statement::body(problem, ""), "Interface", &interface);
    let body = statement::with_section(&body, "Scoring", "A solution must pass every test.");
    let title = problem.title();
    let mut markdown = format!("# {title}\n{body}");
    for (test, number) in problem.tests[0].iter().zip(1..) {
        markdown += &format!(
            "\n## Example {number}\n\nInput:\n\n```\n{}```\n\nOutput:\n\n```\n{}```\n",
            test.input, test.answer
        );
    }
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n"
    );
    html::push_html(&mut page, Parser::new(&markdown));
    page + "</html>\n"
}
