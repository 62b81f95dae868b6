//! Judging on a plain folder of tests, and the options that such a folder needs. The task is to repeat a number.

use crate::support::*;

fn tests(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new().with_script("echo", "cat").with_script("one", "echo 1");
    files.iter().fold(folder, |folder, (name, text)| folder.with(&format!("t/{name}"), text))
}

#[test]
fn each_layout_gives_every_test_an_equal_share() {
    for [input, answer] in [
        ["N.in", "N.out"],
        ["testN.in", "testN.ans"],
        ["in/testN.in", "out/testN.out"],
        ["inputN.txt", "outputN.txt"],
        ["input/inputN.txt", "output/outputN.txt"],
        ["I.N", "O.N"],
    ] {
        let mut folder = tests(&[("notes.txt", "")]).with_script("t/a.out", "");
        for number in ["1", "2", "10"] {
            for name in [input, answer] {
                folder = folder.with(&format!("t/{}", name.replace('N', number)), number);
            }
        }
        folder.assert_judged("t echo", "OK", 100.0);
        let report = folder.assert_judged("t one", "WA", 33.333333);
        assert_eq!(report["groups"][0]["failure"]["test"], input.replace('N', "2"));
    }
}

#[test]
fn no_test_is_passed_over() {
    for (name, text, message) in [
        ("2.in", "", "2.in has no answer"),
        ("2.out", "", "2.out is named like an answer"),
        ("more/2.IN", "", "more/2.IN has no answer"),
        ("2.in.gz", "", "2.in.gz is named like an input"),
        ("1.ans", "7", "1.ans and 1.out differ"),
    ] {
        let folder = tests(&[("1.in", "1"), ("1.out", "1"), (name, text)]);
        folder.gridproof("judge t echo", "").assert_refused(message);
    }
    let folder = tests(&[("config.yml", ""), ("in/abc1a.in", ""), ("in/big1.in", "")]);
    folder.gridproof("judge t echo", "").assert_refused("in/big1.in is not named as");
    let folder = tests(&[("1.out", "1")]);
    std::os::unix::fs::symlink("nowhere", folder.path("t/1.in")).unwrap();
    folder.gridproof("judge t echo", "").assert_refused("1.in can't be read");
}

#[test]
fn an_archive_is_judged_as_its_folder_is() {
    if have(&["tar"]) {
        let folder = tests(&[
            ("a/in/1.in", "1"),
            ("a/out/1.out", "1"),
            ("b/2.in", "2"),
            ("b/2.out", "2"),
            ("3.txt", ""),
        ]);
        run(
            std::process::Command::new("tar")
                .args(["cf", "../t.tar", "."])
                .current_dir(folder.path("t")),
            "",
        )
        .answer();
        folder.assert_judged("t.tar one", "WA", 50.0);
        let run = folder.gridproof("judge t one --output t/b/2.out --format text", "");
        run.assert_refused("would destroy it");
        assert!(
            folder
                .gridproof("judge t one", "")
                .stderr
                .contains("left out 1 file not named as a test: 3.txt")
        );
    }
}

#[test]
fn files_from_windows_are_read_as_clean_ones() {
    let folder = tests(&[("1.in", "\u{FEFF}ab\r\n"), ("2.out", "3")]);
    let folder = folder.with("t/2.in", utf16("ab\r\n")).with("t/1.out", utf16("3\r\n"));
    folder.with_script("count", "wc -c").assert_judged("t count", "OK", 100.0);
}

#[test]
fn a_tolerance_or_a_checker_decides_what_is_right() {
    let folder = tests(&[("1.in", "1.0000004"), ("1.out", "1")])
        .with_script("near", "case $(cat $2) in 1.0*) echo OK;; *) echo WRONG; echo far;; esac")
        .with_script("failing", "exit 3");
    folder.assert_judged("t echo", "WA", 0.0);
    folder.assert_judged("t echo --tolerance 1e-6", "OK", 100.0);
    let report = folder.assert_judged("t echo --tolerance 1e-7", "WA", 0.0);
    assert!(report["counterexample"]["command"].as_str().unwrap().contains(" --tolerance 1e-7"));
    folder.assert_judged("t echo --checker near", "OK", 100.0);
    let report = folder.assert_judged("t one --checker near", "WA", 0.0);
    assert_eq!(report["counterexample"]["reason"], "was rejected by the checker: WRONG far");
    folder
        .gridproof("judge t echo --checker failing", "")
        .assert_refused("checker gave no verdict");
    let folder =
        folder.with_script("lost", "no-such-command").with_script("polite", "echo Wrong answer");
    folder.gridproof("judge t echo --checker lost", "").assert_refused("checker gave no verdict");
    folder.assert_judged("t echo --checker polite", "WA", 0.0);
    let zero = tests(&[("1.in", "0"), ("1.out", "0")]).with_script(
        "raising",
        "[ \"$(head -1 $2)\" = 0 ] || { echo ValueError: wrong >&2; exit 1; }",
    );
    zero.assert_judged("t echo --checker raising", "OK", 100.0);
    // As a checker for CMS does.
    let folder = folder.with_script("scoring", "cmp -s $2 $3 && echo 1.0 || echo 0.0");
    folder.gridproof("judge t echo --checker scoring", "").assert_refused("even nonsense");
    folder.gridproof("judge klasy echo --tolerance 1", "").assert_refused("a checker of its own");
    std::fs::remove_file(folder.path("t/1.out")).unwrap();
    folder.assert_judged("t echo --checker near", "OK", 100.0);
}

#[test]
fn named_files_replace_the_streams_and_are_hinted_at() {
    let source =
        in_c("freopen(\"a\", \"r\", stdin); freopen(\"b\", \"w\", stdout); putchar(getchar())");
    let folder = tests(&[("1.in", "1"), ("1.out", "1")]).with("a.c", source);
    folder.assert_judged("t a.c --files a,b", "OK", 100.0);
    assert!(folder.assert_judged("t a.c", "WA", 0.0)["notes"].to_string().contains("--files"));
    let report = folder.assert_judged("t one --files a,b", "WA", 0.0);
    assert_eq!(report["counterexample"]["reason"], "is missing: there is no file \"b\"");
    folder.gridproof("judge t a.c --files ../a,b", "").assert_refused("names of two files");
}

#[test]
fn flags_reach_the_compiler_and_a_sanitizer_names_the_line() {
    let source = "#include <one.h>\nint printf(const char *, ...), a[2], b[9];\nint main(int n, char **v) {\n  printf(\"%d\", ONE + MORE + 0 * (a[n + 1] = 0));\n}";
    let folder = tests(&[("1.in", "1"), ("1.out", "1")])
        .with("a.c", source)
        .with("lib/one.h", "#define ONE 1");
    let flags = "-I lib -DMORE='(1 - 1)'";
    let judged = |more: &[&str]| {
        let mut command = command("judge t a.c --format json --flags");
        let run = run(command.arg(flags).args(more).current_dir(folder.path("")), "");
        serde_json::from_str::<serde_json::Value>(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))
    };
    assert_eq!(judged(&[])["verdict"], "OK");
    let found = &judged(&["--sanitize"])["counterexample"];
    assert!(found["verdict"] == "RE" && found["crash_place"] == "a.c:4", "{found}");
    assert!(found["reason"].as_str().unwrap().contains("index 2 out of bounds"), "{found}");
}
