//! The `legacy` version of the Kattis problem format.

use serde_json::{Value, json};

use super::package::Package;
use super::problem::{Flaw, Problem, Test};
use super::{graders, latex, statement};
use crate::language::Language;
use crate::task::Task;
use crate::verdict::Verdict;

/// problemtools limits the address space, of which PyPy takes 64 to 96 MiB to start, and more with
/// a larger cache in the processor.
const LEAST_MEMORY_MIB: u32 = 256;

pub(super) fn package(task: &dyn Task) -> Package {
    let problem = &Problem::new(task, task.contest().memory_mib.max(LEAST_MEMORY_MIB));
    let mut config = config(problem);
    config["type"] = json!("scoring");
    config["grading"] = json!({"show_test_data_groups": true});
    let mut package = limits_and_validators(problem, config);
    package.add("problem_statement/problem.en.tex", statement(problem));
    add_tests(&mut package, problem);
    add_graders(&mut package, problem);
    package.add("submissions/accepted/solution.cpp", problem.materials.cpp_solution);
    package.add("submissions/accepted/solution.rs", problem.materials.rust_solution);
    for flaw in &problem.flaws {
        let folder = if problem.score(flaw) > 0 { "partially_accepted" } else { folder(flaw) };
        let path = format!("submissions/{folder}/{}.cpp", flaw.name);
        package.add(path, problem.flawed_solution(flaw));
    }
    package
}

/// The files that DOMjudge reads as Kattis does.
pub(super) fn limits_and_validators(problem: &Problem, config: Value) -> Package {
    let mut package = Package::default();
    package.add_yaml("problem.yaml", config);
    package.add(".timelimit", format!("{}\n", problem.seconds()));
    let input = problem.input_program(include_str!("programs/kattis_input.cpp"));
    package.add("input_validators/validate/validate.cpp", input);
    let output = problem.output_program(include_str!("programs/kattis_output.cpp"));
    package.add("output_validators/validate/validate.cpp", output);
    package
}

/// The `problem.yaml` of a problem with no subtasks.
pub(super) fn config(problem: &Problem) -> Value {
    let details = &problem.details;
    let longest_answer = problem.tests.iter().flatten().map(|test| test.answer.len()).max();
    let mut config = json!({
        "name": problem.title(),
        "uuid": details.uuid,
        "validation": if problem.is_interactive() { "custom interactive" } else { "custom" },
        "limits": {
            "memory": problem.memory_mib,
            // problemtools wants room for twice the jury's answer; 8 MiB is its default.
            "output": (2 * longest_answer.unwrap_or(0)).div_ceil(1 << 20).max(8),
        },
    });
    for (key, credit) in [("author", &details.author), ("source", &details.source)] {
        if let Some(credit) = credit {
            config[key] = json!(credit);
        }
    }
    config
}

fn statement(problem: &Problem) -> String {
    let rust = graders::grader(problem, Language::Rust)
        .map_or("", |_| "In Rust, write them in a file named `solution.rs`. ");
    let proviso = ", unless the judge derives its own time limit from the jury's solutions";
    let body = statement::body(problem, proviso) + &statement::on_graders(problem, rust);
    let (title, body) = (latex::escaped(problem.title()), latex::from_markdown(&body));
    format!("\\problemname{{{title}}}\n\n{body}")
}

fn add_tests(package: &mut Package, problem: &Problem) {
    let total = problem.total_points();
    // The groups score independently, and the examples decide nothing.
    for (folder, flags) in [("data", "ignore_sample"), ("data/secret", "accept_if_any_accepted")] {
        let (range, flags) = (format!("0 {total}"), format!("first_error {flags}"));
        let settings = json!({"on_reject": "continue", "range": range, "grader_flags": flags});
        package.add_yaml(&format!("{folder}/testdata.yaml"), settings);
    }
    for (group, tests) in problem.tests.iter().enumerate() {
        let folder =
            if group == 0 { "data/sample".into() } else { format!("data/secret/group{group}") };
        let points = problem.points(group);
        let settings = json!({
            "on_reject": "break",
            "accept_score": points,
            "range": format!("0 {points}"),
            "grader_flags": "min",
            "input_validator_flags": group.to_string(),
        });
        package.add_yaml(&format!("{folder}/testdata.yaml"), settings);
        for (test, number) in tests.iter().zip(1..) {
            let stem = format!("{folder}/{number:03}");
            package.add(format!("{stem}.in"), &test.input);
            package.add(format!("{stem}.ans"), &test.answer);
            if let Some(dialogue) = dialogue(problem, test).filter(|_| group == 0) {
                package.add(format!("{stem}.interaction"), dialogue);
            }
        }
    }
}

/// An interactive example as the statement shows it: `<` marks the judge's lines, `>` the solution's.
fn dialogue(problem: &Problem, test: &Test) -> Option<String> {
    let turns = problem.task.turns(&test.input)?;
    let lines = turns.iter().zip(test.answer.lines()).flat_map(|(turn, reply)| {
        turn.lines().map(|line| format!("<{line}\n")).chain([format!(">{reply}\n")])
    });
    Some(lines.collect())
}

fn add_graders(package: &mut Package, problem: &Problem) {
    for language in ["c", "cpp"] {
        for (name, text) in graders::c_files(problem, language) {
            package.add(format!("include/{language}/{name}"), text);
        }
    }
    if let Some(main) = graders::rust_main(problem, "include!(\"solution.rs\");") {
        package.add("include/rust/main.rs", main);
    }
}

/// The folder of `submissions/` that names the flaw's verdict.
pub(super) fn folder(flaw: &Flaw) -> &'static str {
    match flaw.verdict {
        Verdict::WrongAnswer => "wrong_answer",
        Verdict::TimeLimit => "time_limit_exceeded",
        _ => "run_time_error",
    }
}
