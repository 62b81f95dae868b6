//! The Sinol format, as sinol-make reads it.

use serde_json::{Value, json};

use super::package::Package;
use super::problem::{Flaw, Problem};
use super::{graders, latex, statement};
use crate::task::Task;
use crate::verdict::Verdict;

/// SIO2 refuses a package that asks for more, unless its owner has raised `MAX_MEMORY_LIMIT_FOR_TEST`.
const MOST_MEMORY_MIB: u32 = 256;

pub(super) fn package(task: &dyn Task) -> Package {
    let problem = &Problem::new(task, task.contest().memory_mib.min(MOST_MEMORY_MIB));
    let (id, materials) = (&problem.details.sinol_id, problem.materials);
    // SIO2 takes the task's id from the folder that holds `in` and `out`.
    let mut package = Package { folder_in_zip: Some(id.clone()), ..Package::default() };
    package.add(format!("doc/{id}zad.tex"), statement(problem));
    add_tests(&mut package, problem);

    let verifier = include_str!("programs/sinol_input.cpp");
    package.add(format!("prog/{id}inwer.cpp"), problem.input_program(verifier));
    let (role, main) = if problem.is_interactive() {
        ("soc", include_str!("programs/sinol_interactor.cpp"))
    } else {
        ("chk", include_str!("programs/sinol_checker.cpp"))
    };
    package.add(format!("prog/{id}{role}.cpp"), problem.output_program(main));

    package.add(format!("prog/{id}.cpp"), materials.cpp_solution);
    let mut expected = json!({format!("{id}.cpp"): expectation(problem, None)});
    // sinol-make runs every test, so a slow solution would add minutes to each of its runs.
    let flaws = problem.flaws.iter().filter(|flaw| flaw.verdict != Verdict::TimeLimit);
    for (flaw, number) in flaws.zip(1..) {
        let name = format!("{id}b{number}_{}.cpp", flaw.name);
        package.add(format!("prog/{name}"), problem.flawed_solution(flaw));
        expected[name] = expectation(problem, Some(flaw));
    }
    let scores = (1..problem.tests.len()).map(|group| (group.to_string(), problem.points(group)));
    let mut config = json!({
        "title": problem.title(),
        "sinol_task_id": id,
        "sinol_contest_type": "default",
        "time_limit": problem.contest.time_limit.as_millis() as u64,
        "memory_limit": problem.memory_mib * 1024,
        "sinol_total_score": problem.total_points(),
        "scores": Value::from_iter(scores),
    });
    add_graders(&mut package, &mut config, problem);
    config["sinol_expected_scores"] = expected;
    package.add_yaml("config.yml", config);
    package
}

/// Also has the configuration link them to solutions. SIO2 links them to the generator, the verifier and
/// the interactor too, so a grader yields to a program's own `main`.
fn add_graders(package: &mut Package, config: &mut Value, problem: &Problem) {
    let mut names = Vec::new();
    for language in ["c", "cpp"] {
        for (index, (name, text)) in graders::c_files(problem, language).into_iter().enumerate() {
            if !names.contains(&name) {
                package.add(format!("prog/{name}"), text);
                names.push(name.clone());
                config["extra_compilation_files"] = json!(names);
            }
            if index == 0 {
                config["extra_compilation_args"][language] = json!([name]);
            }
        }
    }
}

/// What sinol-make must find for a wrong solution, or for the right one.
fn expectation(problem: &Problem, flaw: Option<&Flaw>) -> Value {
    let groups = (0..problem.tests.len()).map(|group| {
        let failure = flaw.filter(|flaw| problem.fails(flaw, group)).map(|flaw| flaw.verdict);
        let (points, status) = match failure {
            None => (problem.points(group), "OK"),
            Some(Verdict::TimeLimit) => (0, "TL"),
            Some(Verdict::MemoryLimit) => (0, "ML"),
            Some(verdict) => (0, verdict.code()),
        };
        (group.to_string(), json!({"points": points, "status": status}))
    });
    let points = flaw.map_or(problem.total_points(), |flaw| problem.score(flaw));
    json!({"expected": Value::from_iter(groups), "points": points})
}

/// Adds the tests, and a generator that writes them again: `sinol-make verify` requires one.
fn add_tests(package: &mut Package, problem: &Problem) {
    let id = &problem.details.sinol_id;
    let mut table = String::new();
    for (group, tests) in problem.tests.iter().enumerate() {
        for (index, test) in tests.iter().enumerate() {
            let stem = format!("{id}{group}{}", letters(index));
            package.add(format!("in/{stem}.in"), &test.input);
            package.add(format!("out/{stem}.out"), &test.answer);
            table += &format!("    {{\"{stem}.in\", \"{}\"}},\n", test.input.escape_default());
        }
    }
    let generator = include_str!("programs/sinol_generator.cpp");
    package.add(format!("prog/{id}ingen.cpp"), generator.replace("// TESTS\n", &table));
}

/// a to z, then aa, ab and so on.
fn letters(index: usize) -> String {
    let mut name = (index / 26).checked_sub(1).map(letters).unwrap_or_default();
    name.push(char::from(b'a' + (index % 26) as u8));
    name
}

fn statement(problem: &Problem) -> String {
    let mut examples = String::new();
    for (test, number) in problem.tests[0].iter().zip(1..) {
        let (input, answer) = (latex::verbatim(&test.input), latex::verbatim(&test.answer));
        examples +=
            &format!("\\subsection*{{Example {number}}}\n\nInput:\n{input}Output:\n{answer}");
    }
    let preamble = include_str!("programs/sinol_preamble.tex");
    let body = statement::body(problem, "") + &statement::on_graders(problem, "");
    let (title, body) = (latex::escaped(problem.title()), latex::from_markdown(&body));
    format!(
        "{preamble}\n\\begin{{document}}\n\n{{\\LARGE\\bfseries {title}}}\n\n{body}{examples}\\end{{document}}\n"
    )
}
