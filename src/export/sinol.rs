//! The Sinol format, as sinol-make reads it.

use super::problem::{Flaw, Problem, Verdict};
use super::{Package, cpp, latex, yaml_string};

pub(super) fn package(problem: &Problem) -> Package {
    let (id, materials) = (&problem.details.sinol_id, &problem.materials);
    let mut package = Package::default();
    package.add(format!("doc/{id}zad.tex"), statement(problem));
    add_tests(&mut package, problem);

    let verifier = include_str!("../../tasks/export/sinol_input.cpp");
    package.add(format!("prog/{id}inwer.cpp"), cpp::input_program(materials, verifier));
    let (role, main) = if problem.is_interactive() {
        ("soc", include_str!("../../tasks/export/sinol_interactor.cpp"))
    } else {
        ("chk", include_str!("../../tasks/export/sinol_checker.cpp"))
    };
    package.add(format!("prog/{id}{role}.cpp"), cpp::output_program(materials, main));

    let mut config = limits_and_scores(problem) + &add_graders(&mut package, problem);
    package.add(format!("prog/{id}.cpp"), materials.cpp_solution);
    config += &format!("sinol_expected_scores:\n  {id}.cpp:\n{}", expectation(problem, None));
    // sinol-make runs every test, so a slow solution would add minutes to each of its runs.
    let flaws = problem.flaws.iter().filter(|flaw| flaw.verdict != Verdict::TimeLimit);
    for (flaw, number) in flaws.zip(1..) {
        let name = format!("{id}b{number}_{}.cpp", flaw.name);
        package.add(format!("prog/{name}"), problem.flawed_solution(flaw));
        config += &format!("  {name}:\n{}", expectation(problem, Some(flaw)));
    }
    package.add("config.yml", config);
    package
}

fn limits_and_scores(problem: &Problem) -> String {
    let scores: String = (1..problem.tests.len())
        .map(|group| format!("  {group}: {}\n", problem.points(group)))
        .collect();
    format!(
        "title: {title}\nsinol_task_id: {id}\nsinol_contest_type: default\ntime_limit: {time}\n\
         memory_limit: {memory}\nsinol_total_score: {total}\nscores:\n{scores}",
        title = yaml_string(problem.title()),
        id = problem.details.sinol_id,
        time = problem.contest.time_limit.as_millis(),
        memory = problem.contest.memory_mib * 1024,
        total = problem.total_points(),
    )
}

/// Returns the part of the configuration that links the graders to solutions.
fn add_graders(package: &mut Package, problem: &Problem) -> String {
    let (mut names, mut arguments) = (Vec::new(), String::new());
    for language in ["c", "cpp"] {
        for (index, (name, text)) in problem.c_grader(language).into_iter().enumerate() {
            if index == 0 {
                arguments += &format!("  {language}: [{name}]\n");
            }
            if !names.contains(&name) {
                package.add(format!("prog/{name}"), text);
                names.push(name);
            }
        }
    }
    if names.is_empty() {
        return String::new();
    }
    format!("extra_compilation_files: [{}]\nextra_compilation_args:\n{arguments}", names.join(", "))
}

/// What sinol-make must find for a wrong solution, or for the right one.
fn expectation(problem: &Problem, flaw: Option<&Flaw>) -> String {
    let groups = (0..problem.tests.len()).map(|group| {
        let failure = flaw.filter(|flaw| problem.fails(flaw, group)).map(|flaw| flaw.verdict);
        let (points, status) = match failure {
            None => (problem.points(group), "OK"),
            Some(Verdict::WrongAnswer) => (0, "WA"),
            Some(Verdict::RuntimeError) => (0, "RE"),
            Some(Verdict::TimeLimit) => (0, "TL"),
            Some(Verdict::MemoryLimit) => (0, "ML"),
        };
        format!("      {group}: {{points: {points}, status: {status}}}\n")
    });
    let points = flaw.map_or(problem.total_points(), |flaw| problem.score(flaw));
    format!("    expected:\n{}    points: {points}\n", groups.collect::<String>())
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
    let generator = include_str!("../../tasks/export/sinol_generator.cpp");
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
        preamble = include_str!("../../tasks/export/sinol_preamble.tex"),
        title = latex::inline(problem.title()),
        body = latex::from_markdown(&problem.statement("")),
        examples = examples.collect::<String>(),
    )
}
