//! The Sinol format, as sinol-make reads it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::package::Package;
use super::problem::{Flaw, Problem};
use super::{cpp, graders, latex, statement};
use crate::task::Task;
use crate::verdict::Verdict;

/// SIO2 refuses a package that asks for more, unless its owner has raised `MAX_MEMORY_LIMIT_FOR_TEST`.
const MOST_MEMORY_MIB: u32 = 256;

pub(super) fn package(task: &dyn Task) -> Package {
    let problem = &Problem::new(task, task.contest().memory_mib.min(MOST_MEMORY_MIB));
    let (id, materials) = (&problem.details.sinol_id, &problem.materials);
    // SIO2 takes the task's id from the folder that holds `in` and `out`.
    let mut package = Package { folder_in_zip: Some(id.clone()), ..Package::default() };
    package.add(format!("doc/{id}zad.tex"), statement(problem));
    add_tests(&mut package, problem);

    let verifier = include_str!("programs/sinol_input.cpp");
    package.add(format!("prog/{id}inwer.cpp"), cpp::input_program(materials, verifier));
    let (role, main) = if problem.is_interactive() {
        ("soc", include_str!("programs/sinol_interactor.cpp"))
    } else {
        ("chk", include_str!("programs/sinol_checker.cpp"))
    };
    package.add(format!("prog/{id}{role}.cpp"), cpp::output_program(materials, main));

    package.add(format!("prog/{id}.cpp"), materials.cpp_solution);
    let mut expected_scores = BTreeMap::from([(format!("{id}.cpp"), expectation(problem, None))]);
    // sinol-make runs every test, so a slow solution would add minutes to each of its runs.
    let flaws = problem.flaws.iter().filter(|flaw| flaw.verdict != Verdict::TimeLimit);
    for (flaw, number) in flaws.zip(1..) {
        let name = format!("{id}b{number}_{}.cpp", flaw.name);
        package.add(format!("prog/{name}"), problem.flawed_solution(flaw));
        expected_scores.insert(name, expectation(problem, Some(flaw)));
    }
    let config = Config {
        title: problem.title(),
        sinol_task_id: id,
        sinol_contest_type: "default",
        time_limit: problem.contest.time_limit.as_millis() as u64,
        memory_limit: problem.memory_mib * 1024,
        sinol_total_score: problem.total_points(),
        scores: (1..problem.tests.len()).map(|group| (group, problem.points(group))).collect(),
        linking: add_graders(&mut package, problem),
        sinol_expected_scores: expected_scores,
    };
    package.add_yaml("config.yml", config);
    package
}

#[derive(Serialize)]
struct Config<'a> {
    title: &'a str,
    sinol_task_id: &'a str,
    sinol_contest_type: &'a str,
    time_limit: u64,
    memory_limit: u32,
    sinol_total_score: u32,
    scores: BTreeMap<usize, u32>,
    #[serde(flatten)]
    linking: Option<Linking>,
    sinol_expected_scores: BTreeMap<String, Expectation>,
}

#[derive(Default, Serialize)]
struct Linking {
    extra_compilation_files: Vec<String>,
    extra_compilation_args: BTreeMap<&'static str, [String; 1]>,
}

#[derive(Serialize)]
struct Expectation {
    expected: BTreeMap<usize, Value>,
    points: u32,
}

/// Returns the part of the configuration that links the graders to solutions. SIO2 links them to
/// the generator, the verifier and the interactor too, so a grader yields to a program's own `main`.
fn add_graders(package: &mut Package, problem: &Problem) -> Option<Linking> {
    let mut linking = Linking::default();
    for language in ["c", "cpp"] {
        let files = graders::c_files(problem, language);
        linking.extra_compilation_args.insert(language, [files.first()?.0.clone()]);
        for (name, text) in files {
            if !linking.extra_compilation_files.contains(&name) {
                package.add(format!("prog/{name}"), text);
                linking.extra_compilation_files.push(name);
            }
        }
    }
    Some(linking)
}

/// What sinol-make must find for a wrong solution, or for the right one.
fn expectation(problem: &Problem, flaw: Option<&Flaw>) -> Expectation {
    let groups = (0..problem.tests.len()).map(|group| {
        let failure = flaw.filter(|flaw| problem.fails(flaw, group)).map(|flaw| flaw.verdict);
        let (points, status) = match failure {
            None => (problem.points(group), "OK"),
            Some(Verdict::TimeLimit) => (0, "TL"),
            Some(Verdict::MemoryLimit) => (0, "ML"),
            Some(verdict) => (0, verdict.code()),
        };
        (group, json!({"points": points, "status": status}))
    });
    let points = flaw.map_or(problem.total_points(), |flaw| problem.score(flaw));
    Expectation { expected: groups.collect(), points }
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
    let examples = problem.tests[0].iter().zip(1..).map(|(test, number)| {
        let (input, answer) = (latex::verbatim(&test.input), latex::verbatim(&test.answer));
        format!("\\subsection*{{Example {number}}}\n\nInput:\n{input}Output:\n{answer}")
    });
    format!(
        "{preamble}\n\\begin{{document}}\n\n{{\\LARGE\\bfseries {title}}}\n\n{body}{examples}\\end{{document}}\n",
        preamble = include_str!("programs/sinol_preamble.tex"),
        title = latex::escaped(problem.title()),
        body = latex::from_markdown(
            &(statement::body(problem, "") + &statement::on_graders(problem, ""))
        ),
        examples = examples.collect::<String>(),
    )
}
