//! Judging on Kattis and Sinol packages. The task is to add up some numbers.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::*;

const NEW_FORMAT: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 20}\n";
const VALIDATOR: &str = "long n, x; if (scanf(\"%ld\", &n) < 1 || n < 1) return 1; while (scanf(\"%ld\", &x) == 1) n--; if (n || !feof(stdin)) return 1";

/// Has the sum in `s`.
fn summing(then: &str) -> String {
    in_c(&format!(
        "long n, x, s = 0; scanf(\"%ld\", &n); while (n--) scanf(\"%ld\", &x), s += x; {then}"
    ))
}

/// Right up to a sum of `most`.
fn right_until(most: u32) -> String {
    summing(&format!("printf(\"%ld\\n\", s > {most} ? -1 : s)"))
}

/// Each test is a name and the one number to add up.
fn kattis(config: &str, tests: &[(&str, u32)]) -> Folder {
    let folder = Folder::new().with("p/problem.yaml", config);
    tests.iter().fold(folder, |folder, (name, number)| {
        folder
            .with(&format!("p/data/{name}.in"), format!("1\n{number}\n"))
            .with(&format!("p/data/{name}.ans"), format!("{number}\n"))
    })
}

fn judged(folder: Folder, source: &str, options: &str) -> (Folder, Value) {
    let folder = folder.with("a.c", source);
    let run = folder.gridproof(&format!("judge p a.c --format json {options}"), "");
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(run.code, Some(i32::from(report["verdict"] != "OK")));
    (folder, report)
}

#[track_caller]
fn assert_results(mut folder: Folder, results: &[(&str, &str, Value)]) -> Folder {
    for (source, verdict, score) in results {
        let report;
        (folder, report) = judged(folder, source, "--time-limit 20");
        assert_eq!(
            (&report["verdict"], &report["score"]),
            (&json!(verdict), score),
            "{source}{report}"
        );
    }
    folder
}

#[test]
fn legacy_groups_are_scored_by_their_flags() {
    let tests = [
        ("sample/1", 50),
        ("secret/a/1", 1),
        ("secret/a/2", 2),
        ("secret/b/1", 3),
        ("secret/b/2", 30),
        ("secret/b/3", 4),
    ];
    let folder = kattis("type: scoring", &tests)
        .with("p/data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample")
        .with("p/data/secret/testdata.yaml", "grader_flags: always_accept")
        .with("p/data/secret/a/testdata.yaml", "accept_score: 40\ngrader_flags: min")
        .with("p/data/secret/b/testdata.yaml", "accept_score: '60'\ngrader_flags: avg");
    let folder = assert_results(
        folder,
        &[
            (&right_until(99), "OK", json!(100)),
            (&right_until(9), "WA", json!(80)),
            (&right_until(1), "WA", json!(0)),
        ],
    );
    let stopping =
        folder.with("p/data/secret/b/testdata.yaml", "accept_score: 20\non_reject: break");
    assert_results(stopping, &[(&right_until(9), "WA", json!(60))]);
}

#[test]
fn newer_groups_share_their_points_and_may_need_each_other() {
    let tests = [("secret/a/1", 5), ("secret/b/1", 1), ("secret/b/2", 9), ("secret/c/1", 1)];
    let folder = kattis(&format!("{NEW_FORMAT}type: scoring"), &tests)
        .with("p/data/secret/a/test_group.yaml", "max_score: 45")
        .with("p/data/secret/b/test_group.yaml", "max_score: 25\nscore_aggregation: sum")
        .with("p/data/secret/c/test_group.yaml", "max_score: 30\nrequire_pass: secret/a");
    let folder = assert_results(
        folder,
        &[
            (&right_until(9), "OK", json!(100)),
            (&right_until(5), "WA", json!(87.5)),
            (&right_until(1), "WA", json!(12.5)),
        ],
    );
    assert_eq!(judged(folder, &right_until(1), "").1["groups"][2]["verdict"], "SKIP");
}

#[test]
fn a_tolerance_is_inherited() {
    let near = summing("printf(\"%f\", s + 0.001)");
    let folder = assert_results(kattis("", &[("secret/g/1", 1)]), &[(&near, "WA", json!(0))]);
    let folder = folder
        .with("p/data/testdata.yaml", utf16("output_validator_flags: float_tolerance 1e-2\r\n"));
    assert_results(folder, &[(&near, "OK", json!(100))]);
}

#[test]
fn a_checker_decides_and_scores_and_its_failure_is_no_verdict() {
    let checker = in_c(
        "long got, want; char path[999]; scanf(\"%ld\", &got); fscanf(fopen(argv[2], \"r\"), \"%ld\", &want); if (got == 7) return 0;
         fputs(got < want ? \"too low\" : \"0.5\", fopen(strcat(strcpy(path, argv[3]), got < want ? \"judgemessage.txt\" : \"score_multiplier.txt\"), \"w\"));
         return got < want ? 43 : 42",
    );
    let folder = kattis(&format!("{NEW_FORMAT}type: scoring"), &[("secret/1", 3)])
        .with("p/output_validator/check.c", checker);
    let folder = assert_results(folder, &[(&in_c("puts(\"4\")"), "OK", json!(50))]);
    let (folder, report) = judged(folder, &in_c("puts(\"2\")"), "");
    assert_eq!(report["counterexample"]["reason"], "was rejected: too low");
    folder
        .with("a.c", in_c("puts(\"7\")"))
        .gridproof("judge p a.c", "")
        .assert_refused("output validator gave no verdict");
}

#[test]
fn in_a_dialogue_whoever_fails_first_decides() {
    let interactor = in_c(
        "long x, y; fscanf(fopen(argv[1], \"r\"), \"%*d%ld\", &x); printf(\"1 %ld\\n\", x); fflush(stdout);
         return scanf(\"%ld\", &y) == 1 && x == y ? 42 : 43",
    );
    let folder = kattis("validation: custom interactive", &[("secret/1", 3)])
        .with("p/output_validators/talk/talk.c", interactor);
    let wrong_and_then_crashing =
        summing("puts(\"0\"); fflush(stdout); while (getchar() >= 0); abort()");
    let results = [
        (&right_until(9)[..], "OK", json!(100)),
        (&wrong_and_then_crashing, "WA", json!(0)),
        (&summing("abort()"), "RE", json!(0)),
        (&in_c(""), "WA", json!(0)),
        (&summing("puts(\"0\"); fflush(stdout); pause()"), "WA", json!(0)),
    ];
    let (_, report) = judged(
        assert_results(folder, &results),
        &summing("getchar(); getchar()"),
        "--time-limit 0.1",
    );
    assert_eq!(report["verdict"], "TLE");
}

#[test]
fn an_interactor_may_close_its_output_and_listen_on() {
    let interactor = in_c(
        "long y; puts(\"1 3\"); fclose(stdout); return scanf(\"%ld\", &y) == 1 && y == 3 ? 42 : 43",
    );
    let folder = kattis("validation: custom interactive", &[("secret/1", 3)])
        .with("p/output_validators/talk.c", interactor);
    let to_the_end = |then| summing(&format!("while (getchar() >= 0); {then}"));
    assert_results(
        folder,
        &[(&to_the_end("puts(\"3\")"), "OK", json!(100)), (&to_the_end("abort()"), "RE", json!(0))],
    );
}

#[test]
fn a_validator_may_ask_for_a_second_pass() {
    let validator = in_c(
        "long x, y; char path[999]; fscanf(fopen(argv[1], \"r\"), \"%*d%ld\", &x); scanf(\"%ld\", &y);
         if (x == y && x < 10) fputs(\"1 10\", fopen(strcat(strcpy(path, argv[3]), \"nextpass.in\"), \"w\")); return 42 + (x != y)",
    );
    let folder = kattis(&format!("{NEW_FORMAT}type: multi-pass"), &[("secret/1", 3)])
        .with("p/output_validator/check.c", validator);
    assert_results(
        folder,
        &[(&right_until(10), "OK", json!(100)), (&right_until(9), "WA", json!(0))],
    );
}

#[test]
fn a_failing_test_is_shrunk_and_its_command_repeats_it() {
    let numbers: Vec<_> = (1..=200).map(|number| (number * 37 % 101).to_string()).collect();
    let folder = Folder::new()
        .with("p/data/secret/long.in", format!("200\n{}\n", numbers.join(" ")))
        .with("p/input_validators/valid.c", in_c(&format!("{VALIDATOR}; return 42")))
        .with("p/submissions/accepted/sum.c", right_until(1 << 30));
    let skipping = in_c(
        "long n, x, s = 0; scanf(\"%ld\", &n); while (n--) scanf(\"%ld\", &x), s += x * (x != 74); printf(\"%ld\\n\", s)",
    );
    let (folder, report) = judged(folder, &skipping, "--time-limit 20");
    assert_eq!(report["counterexample"]["input"], "1\n74\n", "{report}");
    let command = report["counterexample"]["command"]
        .as_str()
        .unwrap()
        .replace(" --time-limit 20", "")
        .replace("gridproof", &format!("'{GRIDPROOF}'"));
    let rerun = run(Command::new("sh").args(["-c", &command]).current_dir(folder.path("")), "");
    assert!(rerun.stdout.contains("expected: 74\n  actual:   0"), "{rerun:?}");
    for notice in ["no problem.yaml", "has answered 1 test", "no time limit, so it is 1 s"] {
        assert!(rerun.stderr.contains(notice), "{rerun:?}");
    }
    folder
        .gridproof("judge p a.c --input - --time-limit 9", "2 1")
        .assert_refused("validator rejects it");

    let (_, report) = judged(
        folder.with("p/input_validators/valid.c", in_c("return 42")),
        &skipping,
        "--time-limit 9",
    );
    assert!(report["notes"][0].as_str().unwrap().contains("accepts anything"), "{report}");
    assert!(report["counterexample"]["input"].as_str().unwrap().starts_with("200\n"));
}

#[test]
fn one_thread_shrinks_one_input_at_a_time() {
    let folder = kattis("", &[]).with("p/submissions/accepted/sum.c", right_until(1 << 30));
    let (lock, clash) = (folder.path("lock"), folder.path("clash"));
    let validator = format!(
        "int mkdir(const char *, int); if (mkdir({lock:?}, 0700)) mkdir({clash:?}, 0700);
         usleep(5000); remove({lock:?}); {VALIDATOR}; return 42"
    );
    let folder = folder
        .with("p/input_validators/valid.c", in_c(&validator))
        .with("p/data/secret/1.in", "4\n1 2 74 3\n");
    let (_folder, report) =
        judged(folder, &right_until(9), "--threads 1 --time-limit 9 --no-sandbox");
    assert_eq!(report["counterexample"]["input"], "1\n10\n", "{report}");
    assert!(!clash.exists());
}

#[test]
fn a_missing_feature_is_refused_by_name() {
    for (file, text, message) in [
        ("problem.yaml", "type: submit-answer", "the type submit-answer"),
        (
            "problem.yaml",
            "problem_format_version: 2031-01",
            "\"2031-01\" for problem_format_version",
        ),
        ("problem.yaml", "validation: custom", "no output validator"),
        ("problem.yaml", "validator_flags: fuzzy", "the flag \"fuzzy\""),
        ("problem.yaml", "limits: {memory: -1}", "for memory"),
        ("problem.yaml", "languages: java", "no solutions in c"),
        ("problem.yaml", "type: [", "problem.yaml: "),
        ("static_validator/check.c", "", "a static validator"),
        ("data/secret/testdata.yaml", "grading: custom", "0 programs in graders/"),
        (
            "problem.yaml",
            "limits: {memroy: 5}",
            "problem.yaml: found the unknown setting \"memroy\"",
        ),
        ("problem.yaml", "limits: 5", "for limits"),
        ("problem.yaml", "libraries: boost", "\"libraries\""),
        (
            "data/secret/testdata.yaml",
            "accept_scores: 5",
            "data/secret: testdata.yaml: found the unknown",
        ),
        ("data/secret/1.yaml", "arg: 5", "1.yaml: found the unknown"),
        ("domjudge-problem.ini", "special_compare = float", "special_compare"),
        ("data/secret/2.IN", "", "data/secret/2.IN is named like an input"),
        ("data/secret/2.ans", "", "data/secret/2.ans has no input"),
    ] {
        let folder = kattis("type: scoring", &[("secret/1", 1)])
            .with(&format!("p/{file}"), text)
            .with("a.c", "");
        folder.gridproof("judge p a.c --time-limit 1", "").assert_refused(message);
    }
    let folder = Folder::new()
        .with("p/config.yml", "num_processes: 2")
        .with("q/notes.txt", "")
        .with("a.c", "");
    folder.gridproof("judge p a.c", "").assert_refused("num_processes");
    folder.gridproof("judge q a.c", "").assert_refused("found no package");
    folder.gridproof("judge klazy a.c", "").assert_refused("did you mean klasy?");
}

fn sinol(config: &str) -> Folder {
    let generator = in_c(
        "const char *names[] = {\"sum0.in\", \"sum1a.in\", \"sum1b.in\", \"sum2a.in\", \"sum10a.in\"};
         for (int i = 0; i < 5; i++) fprintf(fopen(names[i], \"w\"), \"2\\n%d 1\\n\", i)",
    );
    Folder::new()
        .with("p/config.yml", config)
        .with("p/prog/sumingen.c", generator)
        .with("p/prog/sum.c", right_until(1 << 30))
}

#[test]
fn sinol_tests_are_generated_outside_the_package() {
    let folder = sinol("time_limit: 9000\nmemory_limit: 65536\ntime_limits: {10: 8000}")
        .with("p/prog/suminwer.c", in_c(&format!("{VALIDATOR}; puts(\"OK\")")));
    let (folder, report) = judged(folder, &right_until(4), "");
    let groups = report["groups"]
        .as_array()
        .unwrap()
        .iter()
        .map(|group| json!([group["name"], group["score"], group["max_score"]]));
    assert_eq!(groups.collect::<Value>(), json!([["1", 33, 33], ["2", 33, 33], ["10", 0, 34]]));
    assert_eq!(json!([report["time_limit"], report["memory_limit"]]), json!([8.0, 64]));
    assert_eq!(report["counterexample"]["verdict"], "WA");
    assert_eq!(report["counterexample"]["repeats"], true);
    assert!(!folder.path("p/in").exists() && !folder.path("p/out").exists());
    assert_results(folder, &[(&summing("printf(\"\\n%ld\", s)"), "WA", json!(0))]);
}

#[test]
fn a_sinol_checker_gives_percentages_to_a_linked_solution() {
    let checker = in_c(
        "long got; fscanf(fopen(argv[2], \"r\"), \"%ld\", &got); puts(got == 4 ? \"OK\\nslack\\n33\" : got < 0 ? \"WRONG\" : \"OK\"); return got < 0",
    );
    let folder = sinol("scores: {1: 10, 2: 10, 10: 80}\nextra_compilation_files: [say.c]\nextra_compilation_args: {c: say.c}")
        .with("p/prog/sumchk.c", checker)
        .with("p/prog/say.c", "#include <stdio.h>\nvoid say(long s) { printf(\"%ld\", s); }");
    assert_results(
        folder,
        &[
            (&summing("void say(long); say(s)"), "OK", json!(94)),
            (&right_until(3), "WA", json!(10)),
        ],
    );
}

#[test]
fn a_sinol_interactor_that_is_left_alone_rejects() {
    let interactor = in_c(
        "long y; FILE *to = fdopen(atoi(argv[3]), \"w\"); fputs(\"1 3\\n\", to); fflush(to);
         if (fscanf(fdopen(atoi(argv[2]), \"r\"), \"%ld\", &y) < 1) return 141; puts(y == 3 ? \"OK\" : \"WRONG\")",
    );
    let folder = Folder::new().with("p/in/sum1a.in", "").with("p/prog/sumsoc.c", interactor);
    assert_results(
        folder,
        &[
            (&right_until(3), "OK", json!(100)),
            (&right_until(2), "WA", json!(0)),
            (&in_c(""), "WA", json!(0)),
            (&in_c("abort()"), "RE", json!(0)),
        ],
    );
}

/// A right solution and a wrong one score the same on each export as on the task itself.
fn assert_exports_agree(task: &str) {
    if !have(&["g++"]) {
        return;
    }
    let flaws: Value = serde_json::from_slice(
        &std::fs::read(in_repository(&format!("tasks/{task}/flaws.json"))).unwrap(),
    )
    .unwrap();
    let flaw = flaws.as_array().unwrap().iter().rfind(|flaw| flaw["verdict"] == "WA").unwrap();
    let right = std::fs::read(in_repository(&format!("tests/files/solutions/{task}.c"))).unwrap();
    let folder = Folder::new()
        .with("class/right.c", right)
        .with("class/wrong.cpp", crate::judge::edited(task, &flaw["edits"]));
    let results = |package: &str| -> Vec<Vec<String>> {
        let run =
            folder.gridproof(&format!("judge {package} class --format csv --time-limit 20"), "");
        assert_eq!(run.code, Some(1), "{run:?}");
        run.stdout
            .lines()
            .skip(1)
            .map(|row| row.split(',').skip(1).take(2).map(String::from).collect())
            .collect()
    };
    let own = results(task);
    for format in ["kattis", "sinol"] {
        assert_eq!(
            folder.gridproof(&format!("export {task} --to {format} --output {format}"), "").code,
            Some(0)
        );
        assert_eq!(results(format), own, "{format}");
    }
    if task != "tetris" {
        assert_eq!(
            folder.gridproof(&format!("export {task} --to domjudge --output d.zip"), "").code,
            Some(0)
        );
        assert_eq!(results("d.zip"), [["OK", "100"], ["WA", "0"]]);
    }
}

#[test]
fn exports_of_szachownica_judge_as_it_does() {
    assert_exports_agree("szachownica");
}

#[test]
fn exports_of_tetris_judge_as_it_does() {
    assert_exports_agree("tetris");
}
