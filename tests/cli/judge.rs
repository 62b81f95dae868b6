//! Whole judgements: right solutions, flawed ones, and the report.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

pub fn judge_file(
    task: &str,
    name: &str,
    source: impl AsRef<[u8]>,
    options: &str,
    stdin: &str,
) -> Value {
    let folder = Folder::new().with(name, source);
    let mut command = command(&format!("judge {task} --format json {options} --"));
    let run = run(command.arg(name).current_dir(folder.path("")), stdin);
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(run.code, Some(i32::from(report["verdict"] != "OK")));
    report
}

/// The time limit is raised so that a busy machine can't fail the test.
fn judge_patiently(task: &str, path: &str, options: &str, stdin: &str) -> Value {
    let (name, source) = (path.rsplit('/').next().unwrap(), fs::read(in_repository(path)).unwrap());
    judge_file(task, name, source, &format!("--time-limit 20 {options}"), stdin)
}

fn assert_full_score(task: &str, path: &str, points: u32) {
    let report = judge_patiently(task, path, "", "");
    let summary = ["verdict", "score", "max_score", "counterexample"].map(|key| &report[key]);
    assert_eq!(summary, [&json!("OK"), &json!(points), &json!(points), &Value::Null], "{report}");
}

fn assert_full_scores(compiler: &str, path_of: impl Fn(&str) -> String) {
    if have(&[compiler]) {
        for (task, points) in [("klasy", 100), ("szachownica", 100), ("tetris", 94)] {
            assert_full_score(task, &path_of(task), points);
        }
    }
}

/// C++ and Rust run every test. What depends on the language is the grader, and whether the largest inputs
/// fit in memory.
fn assert_passes_the_largest_inputs(compiler: &str, extension: &str) {
    if !have(&[compiler]) {
        return;
    }
    for (task, input) in [
        ("klasy", "5000 ZACHOD LEWO\n13 4988 2400 2601\n"),
        ("klasy", "5000 POLNOC PRAWO\n2400 2600 1 5000\n"),
        ("szachownica", "49 2401 2 1\n"),
        ("tetris", &random_tetris(&mut rng(1), 1000)),
    ] {
        let path = format!("tests/files/solutions/{task}.{extension}");
        let report = judge_patiently(task, &path, "--input -", input);
        assert_eq!(report["verdict"], "OK", "{report}");
    }
}

#[test]
fn right_in_c() {
    assert_passes_the_largest_inputs("cc", "c");
}

#[test]
fn right_in_cpp() {
    assert_full_scores("g++", |task| format!("tasks/{task}/solution.cpp"));
}

#[test]
fn right_in_rust() {
    assert_full_scores("rustc", |task| format!("tasks/{task}/solution.rs"));
}

#[test]
fn right_in_python() {
    assert_passes_the_largest_inputs("python3", "py");
}

#[test]
fn right_in_java() {
    assert_passes_the_largest_inputs("javac", "java");
}

#[test]
fn right_in_pascal() {
    assert_passes_the_largest_inputs("fpc", "pas");
}

#[test]
fn right_as_an_executable() {
    for (task, input) in
        [("klasy", "5 POLNOC PRAWO 2 4 2 3"), ("szachownica", "7 25 32 41"), ("tetris", "3 1 3 2")]
    {
        let folder =
            Folder::new().with_script("solution", &format!("exec '{GRIDPROOF}' solve {task}"));
        let run =
            folder.gridproof(&format!("judge {task} solution --input - --time-limit 20"), input);
        assert!(run.answer().contains("OK, accepted"));
    }
}

pub fn edited(task: &str, edits: &Value) -> String {
    let source = fs::read_to_string(in_repository(&format!("tasks/{task}/solution.cpp"))).unwrap();
    edits.as_array().unwrap().iter().fold(source, |source, edit| {
        let [from, to] = [0, 1].map(|index| edit[index].as_str().unwrap());
        assert!(source.contains(from), "{from}");
        source.replace(from, to)
    })
}

fn assert_flaws_are_found(task: &str) {
    if !have(&["g++"]) {
        return;
    }
    let flaws: Vec<Value> = serde_json::from_slice(
        &fs::read(in_repository(&format!("tasks/{task}/flaws.json"))).unwrap(),
    )
    .unwrap();
    assert!(flaws.len() >= 5);
    for flaw in flaws {
        let options = if flaw["verdict"] == "TLE" { "" } else { "--time-limit 20" };
        let report = judge_file(task, "flawed.cpp", edited(task, &flaw["edits"]), options, "");
        let groups = report["groups"].as_array().unwrap();
        let failed: Vec<_> = (1..)
            .zip(groups)
            .filter(|(_, group)| group["score"] == 0)
            .map(|(number, _)| number)
            .collect();
        let points: u64 = (1..)
            .zip(groups)
            .filter(|(number, _)| !failed.contains(number))
            .map(|(_, group)| group["max_score"].as_u64().unwrap())
            .sum();
        let found =
            json!([report["verdict"], failed, report["score"], report["counterexample"]["input"]]);
        assert_eq!(
            found,
            json!([flaw["verdict"], flaw["failed_groups"], points, flaw["counterexample"]]),
            "{}",
            flaw["name"]
        );
    }
}

#[test]
fn klasy_flaws() {
    assert_flaws_are_found("klasy");
}

#[test]
fn szachownica_flaws() {
    assert_flaws_are_found("szachownica");
}

#[test]
fn tetris_flaws() {
    assert_flaws_are_found("tetris");
}

#[test]
fn the_adversary_finds_a_loss_that_the_fixed_tests_miss() {
    if !have(&["g++"]) {
        return;
    }
    // It prefers high wells, and forgets about safety in one that it seldom reaches.
    let edits = json!([[
        "next < best && safe[next]",
        "next < WELLS && (best == WELLS || next > best) && (safe[next] || well == 0153)"
    ]]);
    let report = judge_file("tetris", "a.cpp", edited("tetris", &edits), "", "");
    assert_eq!(
        (&report["score"], &report["groups"][3]["passed"]),
        (&json!(41), &report["groups"][3]["tests"])
    );
    let input = report["counterexample"]["input"].as_str().unwrap();
    let folder = Folder::new().with("a.cpp", edited("tetris", &edits));
    assert!(
        folder
            .gridproof("judge tetris a.cpp --input -", input)
            .stdout
            .contains("left the safe set")
    );
}

#[test]
fn a_missing_move_is_not_blamed_for_leaving_the_safe_set() {
    let run =
        Folder::new().with_script("silent", "").gridproof("judge tetris silent --input -", "1 2");
    assert!(
        run.stdout.contains("actual:   (nothing)") && !run.stdout.contains("safe set"),
        "{}",
        run.stdout
    );
}

#[test]
fn the_top_out_rule_can_be_chosen() {
    if !have(&["g++"]) {
        return;
    }
    let edits = json!([
        ["if (cells >= WELLS) return WELLS;", ""],
        [
            "next < best && safe[next]",
            "next < WELLS && (best == WELLS || next > best) && safe[next]"
        ]
    ]);
    for (rule, verdict) in [("before-clear", "WA"), ("after-clear", "OK")] {
        assert_eq!(
            judge_file(
                "tetris",
                "a.cpp",
                edited("tetris", &edits),
                &format!("--top-out {rule}"),
                ""
            )["verdict"],
            verdict
        );
    }
}

#[test]
fn the_report_shows_the_fault_and_a_command_that_repeats_it() {
    let solver = format!("'{GRIDPROOF}' solve klasy | sed 's/^9$/0/; s/ 9 / 0 /'");
    let folder = Folder::new().with_script("my solution", &solver);
    let run = run(
        command("judge klasy --time-limit 20").arg("my solution").current_dir(folder.path("")),
        "",
    );
    let expected = "
The smallest failing input found:
  3 POLNOC PRAWO
  2 2 2 2

Output line 1: found \"0\", expected 9 for the cell x = 2, y = 2
  expected: 9
  actual:   0

The whole square, with the window in brackets:
 3  4  5
 2 [9] 6
 1  8  7

To run it again:
  echo 3 POLNOC PRAWO 2 2 2 2 | gridproof judge klasy 'my solution' --time-limit 20 --input -
";
    assert!(run.code == Some(1) && run.stdout.ends_with(expected), "{}", run.stdout);
    let again = run.stdout.lines().last().unwrap().replace("gridproof", &format!("'{GRIDPROOF}'"));
    let rerun = crate::support::run(
        std::process::Command::new("sh").args(["-c", &again]).current_dir(folder.path("")),
        "",
    );
    assert!(rerun.code == Some(1) && rerun.stdout.contains("expected: 9"));
}

#[test]
fn a_failure_that_does_not_repeat_is_said_not_to() {
    let folder = Folder::new();
    let script = format!(
        "mkdir '{}' 2>/dev/null && exit 1\nexec '{GRIDPROOF}' solve szachownica",
        folder.path("failed-once").display()
    );
    let run = folder
        .with_script("solution", &script)
        .gridproof("judge szachownica solution --no-sandbox", "");
    assert!(
        run.stdout.contains("RE, runtime error: 0 of 100") && run.stdout.contains("did not repeat"),
        "{run:?}"
    );
}

#[test]
fn old_code_builds_under_any_name_and_encoding() {
    if !have(&["g++", "javac", "python3"]) {
        return;
    }
    let old_cpp = b"// \xB3\xF3d\xBC\n#include <cstdio>\n#include <array>\nusing namespace std;\nint data, size; char line[99];\nmain() { register int i; gets(line); data = size; puts(\"NIE\"); }\n";
    let cases: [(&str, &[u8]); 6] = [
        ("-o $(stare) zadanie.CPP", old_cpp),
        ("zadanie.c", &utf16("#include <math.h>\nint x; int x; main() { volatile double y = 4; puts(sqrt(y) == 2 ? \"NIE\" : \"\"); return 0; }")),
        ("zad 1.java", b"// public class Not {\npublic final class Zad { public static void main(String[] a) { System.out.println(\"NIE\"); } }"),
        ("random.py", b"\xEF\xBB\xBFimport random\nprint('NIE')"),
        ("cookie.py", b"# coding: latin-1\nprint('NIE' * ('\xB3' == '\\xb3'))"),
        ("1st try.rs", b"fn main() { let async = \"NIE\"; println!(\"{}\", async); }"),
    ];
    for (name, source) in cases {
        let report = judge_file("szachownica", name, source, "--input -", "3 1 2 4");
        assert_eq!(report["verdict"], "OK", "{name}: {report}");
    }
}

#[test]
fn a_source_reaches_its_compiler_as_bytes() {
    let report = judge_file("klasy", "a.rs", b"// \xB3\nfn main() {}", "", "");
    assert!(report["compiler_output"].as_str().unwrap().contains("UTF-8"), "{report}");
}

#[test]
fn a_compile_error_has_the_compilers_words() {
    for (compiler, name, source) in [
        ("cc", "a.c", "int main() { oops; }"),
        ("python3", "a.py", "oops ("),
        ("fpc", "a.pas", "begin oops end."),
    ] {
        if have(&[compiler]) {
            let report = judge_file("klasy", name, source, "", "");
            assert_eq!((&report["verdict"], &report["score"]), (&json!("CE"), &json!(0)));
            assert!(report["compiler_output"].as_str().unwrap().contains("oops"), "{report}");
        }
    }
}

#[test]
fn what_cannot_be_judged_is_refused() {
    let folder = Folder::new().with("a.pas", "").with("notes.txt", "");
    run(command("judge klasy a.pas").env("PATH", "").current_dir(folder.path("")), "")
        .assert_refused("install fp-compiler");
    folder.gridproof("judge klasy notes.txt", "").assert_refused("unknown kind of file");
    folder.gridproof("judge klasy notes.txt --language executable", "").assert_refused("can't run");
    Folder::new()
        .with_script("crlf", "")
        .with("crlf", "#!/bin/sh\r\n")
        .gridproof("judge klasy crlf", "")
        .assert_refused("CRLF");
    folder.gridproof("judge klasy missing.c", "").assert_refused("missing.c: can't read it");
    folder.gridproof("judge klasy a.pas --top-out after-clear", "").assert_refused("is for tetris");
    folder.gridproof("judge szachownica a.pas --input -", "51 1 2 3").assert_refused("at most 49");
}
