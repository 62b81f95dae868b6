//! Judging on Polygon packages. The task is to repeat a number, and the programs keep to testlib's exit codes.

use crate::support::*;

const CHECKER: &str = r#"int got = 0, want; fscanf(fopen(argv[2], "r"), "%d", &got); fscanf(fopen(argv[3], "r"), "%d", &want);
    if (got == -want) return fputs("points 5 half", stderr), 7;
    fputs(got == want ? "ok" : "wrong answer no", stderr); return got != want"#;
const GENERATOR: &str = r#"if (argc > 2) fputs(argv[1], fopen("04", "w")), fputs(argv[2], fopen("5", "w")); else puts(argv[1])"#;
const TESTS: &str = r#"<test method="manual" sample="true" group="0"/>
    <test method="generated" cmd="gen 2" group="each" points="10"/>
    <test method="generated" cmd="gen &quot;3&quot;" group="each" points="20.0"/>
    <test method="generated" cmd="gen 4 5" from-file="4" group="all" points="30"/>
    <test method="generated" cmd="gen 4 5" from-file="5" group="all" points="40"/>"#;
const GROUPS: &str = r#"<group name="0" points-policy="each-test"/><group name="all" points="70" points-policy="complete-group"/>
    <group name="each" points-policy="each-test" feedback-policy="icpc"><dependencies><dependency group="all"/></dependencies></group>"#;

/// Right but on the number `wrong`, where it prints `instead`.
fn solution(wrong: u32, instead: i32) -> String {
    in_c(&format!("int n; scanf(\"%d\", &n); printf(\"%d\\n\", n == {wrong} ? {instead} : n)"))
}

/// Each edit replaces some text in `problem.xml`.
fn package(edits: &[(&str, &str)]) -> Folder {
    let xml = format!(
        r#"<?xml version="1.0" encoding="utf-8"?><problem short-name="echo">
        <judging input-file="" output-file=""><testset name="tests">
        <time-limit>9000</time-limit><memory-limit>67108864</memory-limit><test-count>5</test-count>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests>{TESTS}</tests><groups>{GROUPS}</groups></testset></judging>
        <files><resources><file path="files/lib.h"/></resources>
        <executables><executable><source path="files/gen.c"/></executable></executables></files>
        <assets><checker type="testlib"><source path="check.c"/></checker>
        <solutions><solution tag="main"><source path="solutions/a.c"/></solution></solutions></assets></problem>"#
    );
    Folder::new()
        .with("p/problem.xml", edits.iter().fold(xml, |xml, (from, to)| xml.replace(from, to)))
        .with("p/tests/01", "1\r\n")
        .with("p/files/lib.h", "")
        .with("p/files/gen.c", in_c(GENERATOR))
        .with("p/check.c", format!("#include \"lib.h\"\n{}", in_c(CHECKER)))
        .with("p/solutions/a.c", solution(0, 0))
}

#[track_caller]
fn assert_scores(mut folder: Folder, results: &[(u32, i32, &str, f64)]) {
    for &(wrong, instead, verdict, score) in results {
        folder = folder.with("a.c", solution(wrong, instead));
        let report = folder.assert_judged("p a.c", verdict, score);
        assert!(report["time_limit"] == 9.0 && report["memory_limit"] == 64, "{report}");
    }
    assert!(!folder.path("p/tests/02").exists());
}

#[test]
fn tests_are_generated_and_scored_by_their_groups() {
    assert_scores(
        package(&[]),
        &[(0, 0, "OK", 100.0), (2, 0, "WA", 90.0), (5, 0, "WA", 0.0), (3, -3, "OK", 85.0)],
    );
    let percent = ("<judging", "<judging treat-points-from-checker-as-percent=\"true\"");
    assert_scores(package(&[percent]), &[(3, -3, "OK", 81.0)]);
}

#[test]
fn without_points_it_is_all_or_nothing() {
    let plain =
        "<test method=\"manual\" sample=\"true\"/>".to_owned() + &"<test cmd=\"gen 2\"/>".repeat(4);
    assert_scores(
        package(&[(TESTS, &plain), (GROUPS, "")]),
        &[(0, 0, "OK", 100.0), (1, 0, "WA", 0.0)],
    );
}

#[test]
fn a_checkers_points_must_be_the_tests() {
    let giving = |points| {
        package(&[])
            .with("p/check.c", in_c(&format!("fputs(\"points {points} \", stderr); return 7")))
    };
    assert_scores(giving(0), &[(0, 0, "WA", 0.0)]);
    giving(80).gridproof("judge p p/solutions/a.c", "").assert_refused("gave 80 points, of 70");
}

#[test]
fn an_interactor_talks_and_the_checker_reads_what_it_wrote() {
    let talk = r#"int n; fscanf(fopen(argv[1], "r"), "%d", &n); printf("%d\n", n); fflush(stdout);
        if (scanf("%d", &n) < 1 || !n) return 1; fprintf(fopen(argv[2], "w"), "%d", n)"#;
    let folder = package(&[(
        "<solutions>",
        "<interactor><source path=\"talk.c\"/></interactor><solutions>",
    )]);
    assert_scores(
        folder.with("p/talk.c", in_c(talk)),
        &[(0, 0, "OK", 100.0), (2, 0, "WA", 90.0), (3, 9, "WA", 80.0)],
    );
}

#[test]
fn files_and_graders_are_as_the_package_says() {
    let grader = r#"<file for-types="c.*" path="files/grader.c"><assets><asset name="solution"/></assets></file></resources>"#;
    let folder = package(&[("input-file=\"\"", "input-file=\"in.txt\""), ("</resources>", grader)])
        .with(
            "p/files/grader.c",
            in_c(r#"int n, f(int); fscanf(fopen("in.txt", "r"), "%d", &n); printf("%d", f(n))"#),
        )
        .with("p/solutions/a.c", "int f(int n) { return n; }")
        .with("a.c", "int f(int n) { return n + (n == 2); }");
    folder.assert_judged("p a.c", "WA", 90.0);
}

#[test]
fn what_is_broken_or_unknown_is_named() {
    for (from, to, message) in [
        ("</problem>", "", "problem.xml: "),
        ("<judging", "<judging run-count=\"2\"", "run-count"),
        ("<solutions>", "<scorer/><solutions>", "\"scorer\" in <assets>"),
        ("sample=", "weight=", "\"weight\" in <test>"),
        ("cmd=\"gen 2\"", "", "tests/02 is missing"),
        ("gen 2", "other 2", "no generator \"other\""),
        ("dependency group=\"all\"", "dependency group=\"each\"", "depends on itself"),
        ("check.c", "../check.c", "leads outside"),
    ] {
        let run = package(&[(from, to)]).gridproof("judge p p/solutions/a.c", "");
        run.assert_refused(message);
    }
    let run = package(&[]).with("p/tests/06", "").gridproof("judge p p/solutions/a.c", "");
    run.assert_refused("tests/06 is not among the listed tests");
}
