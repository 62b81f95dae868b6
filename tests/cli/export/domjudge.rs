//! The zip for DOMjudge: what its importer looks for, and its judge's command lines.

use std::fs;

use super::judge::{ACCEPTED, REJECTED, WHOLE_PROGRAM, build, converse, shell};
use crate::support::{Folder, have, run};

const BUILD_VALIDATOR: &str =
    "g++ -Wall -O2 -std=gnu++20 output_validators/validate/validate.cpp -o jury";

fn unzipped(task: &str) -> Folder {
    let folder = Folder::new();
    folder.gridproof(&format!("export {task} --to domjudge --output task.zip"), "").answer();
    assert_eq!(folder.names(), ["task.zip"]);
    build(&folder, "unzip -q task.zip && rm task.zip");
    folder
}

fn listed(folder: &Folder, pattern: &str) -> Vec<String> {
    let names = run(&mut shell(folder, &format!("ls -d {pattern}")), "").answer();
    names.lines().map(str::to_owned).collect()
}

/// Builds one file, alone in its folder, as the program `solution`.
fn build_submission(folder: &Folder, path: &str) {
    let compiler = if path.ends_with(".rs") { "rustc" } else { "g++ -x c++ -Wall -O2 -pipe" };
    build(folder, &format!("{compiler} -o solution {path}"));
}

/// The result of the first test that `solution` fails, as the name of a folder of submissions.
fn interactive_result(folder: &Folder, tests: &str) -> &'static str {
    let failure = listed(folder, tests).into_iter().find_map(|test| {
        let (jury, solution) =
            converse(folder, &format!("exec ./jury {test} unused ./"), "exec ./solution");
        match jury.code() {
            ACCEPTED if solution.success() => None,
            // The validator ended first.
            REJECTED if !folder.read("judgemessage.txt").contains("found nothing") => {
                Some("wrong_answer")
            }
            _ if !solution.success() => Some("run_time_error"),
            other => panic!("{test}: the validator ended with {other:?}"),
        }
    });
    failure.unwrap_or("accepted")
}

#[test]
fn the_importer_finds_limits_a_statement_and_tests() {
    if !have(&["unzip", "g++", "rustc"]) {
        return;
    }
    let folder = unzipped("szachownica");
    assert_eq!(
        folder.names().join(" "),
        ".timelimit data input_validators output_validators problem.html problem.yaml submissions"
    );
    assert_eq!(folder.read(".timelimit"), "1\n");
    // Java's build script needs more than 128 MiB.
    let config = folder.read("problem.yaml");
    assert!(config.contains("  memory: 256\n") && !config.contains("scoring"), "{config}");
    let page = folder.read("problem.html");
    for part in ["utf-8", "<h1>Szachownica</h1>", "Limits: 256 MB, 1 s.", "3 ≤ n", "<code>NIE\n"]
    {
        assert!(page.contains(part), "{part}: {page}");
    }
    assert!(!page.contains("points") && !page.contains("href"), "{page}");
    assert_eq!(
        listed(&folder, "submissions/*").join(" "),
        "submissions/accepted submissions/run_time_error submissions/wrong_answer"
    );

    build(&folder, BUILD_VALIDATOR);
    build_submission(&folder, "submissions/accepted/solution.rs");
    for test in listed(&folder, "data/*/*1.in") {
        let answer = test.replace(".in", ".ans");
        let script = format!("test -f {answer} && ./solution < {test} | ./jury {test} {answer} ./");
        assert_eq!(run(&mut shell(&folder, &script), "").code, ACCEPTED, "{test}");
    }
}

#[test]
fn tetris_needs_no_grader_and_its_submissions_are_filed_by_result() {
    if !have(&["unzip", "g++", "rustc"]) {
        return;
    }
    let folder = unzipped("tetris");
    assert!(folder.read("problem.yaml").contains("validation: custom interactive\n"));
    let page = folder.read("problem.html");
    assert!(page.contains("Limits: 512 MB, 2 s.") && page.contains("a whole program"), "{page}");
    assert!(!page.contains("new_figure") && !page.contains("tetris.h"), "{page}");

    build(&folder, BUILD_VALIDATOR);
    fs::write(folder.path("team.cpp"), WHOLE_PROGRAM).unwrap();
    build_submission(&folder, "team.cpp");
    assert_eq!(interactive_result(&folder, "data/secret/group1-*.in"), "accepted");
    for path in listed(&folder, "submissions/*/*") {
        build_submission(&folder, &path);
        let expected = path.split('/').nth(1).unwrap();
        let tests = if expected == "accepted" { "data/*/*1.in" } else { "data/*/*.in" };
        assert_eq!(interactive_result(&folder, tests), expected, "{path}");
    }
}

#[test]
fn a_name_that_is_no_id_gets_a_notice() {
    for name in ["żółw.zip", "tetris"] {
        let folder = Folder::new();
        let run = folder.gridproof(&format!("export tetris --to domjudge --output {name}"), "");
        assert!(run.code == Some(0) && run.stderr.contains("expects ID.zip"), "{run:?}");
        assert!(fs::read(folder.path(name)).unwrap().starts_with(b"PK\x03\x04"));
    }
}

#[test]
fn a_failed_write_keeps_the_old_zip() {
    let folder = Folder::new().with("old.zip", "mine");
    let mut limited =
        shell(&folder, "ulimit -f 4; exec \"$0\" export tetris --to domjudge -o old.zip");
    run(limited.arg(crate::support::GRIDPROOF), "").assert_refused("can't write old.zip");
    for output in [".", "missing/new.zip"] {
        let arguments = format!("export tetris --to domjudge --output {output}");
        folder.gridproof(&arguments, "").assert_refused("can't write");
    }
    assert_eq!((folder.names(), folder.read("old.zip")), (vec!["old.zip".into()], "mine".into()));
}
