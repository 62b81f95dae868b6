//! The ways in which local judges go wrong.

use std::process::Stdio;

use rustix::process::{Pid, Signal, test_kill_process};
use serde_json::Value;

use crate::judge::judge_file;
use crate::support::*;

/// A C program that should print NIE.
fn in_c(body: &str, options: &str) -> Value {
    let headers =
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n";
    let helpers = "int deep(int n) { volatile char pad[100]; pad[0] = n; return n ? deep(n - 1) + pad[0] : 0; }\nchar *volatile block;\n";
    let source = format!("{headers}{helpers}int main() {{ {body}; puts(\"NIE\"); return 0; }}");
    judge_file("szachownica", "a.c", source, &format!("--input - {options}"), "3 1 2 4")
}

fn playing(body: &str, seconds: f64) -> Value {
    let source = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main() {{ int n, type; {body}; return 0; }}"
    );
    judge_file("tetris", "a.c", source, &format!("--input - --time-limit {seconds}"), "3 1 1 1")
}

#[test]
fn the_judges_memory_is_not_charged_to_the_solution() {
    // Each large output makes the judge hold far more than this limit.
    let source = std::fs::read(in_repository("tests/files/solutions/klasy.c")).unwrap();
    assert_eq!(
        judge_file("klasy", "a.c", source, "--memory-limit 6 --time-limit 20", "")["verdict"],
        "OK"
    );
}

#[test]
fn too_much_memory_is_mle_however_it_ends() {
    assert_eq!(in_c("block = malloc(20 << 20); memset(block, 1, 20 << 20)", "")["verdict"], "OK");
    assert_eq!(in_c("block = malloc(40 << 20); memset(block, 1, 40 << 20)", "")["verdict"], "MLE");
    assert_eq!(in_c("block = malloc(1L << 40); *block = 1", "")["verdict"], "MLE");
    assert_eq!(
        in_c("for (;;) block = malloc(1 << 20), memset(block, 1, 1 << 20)", "")["verdict"],
        "MLE"
    );
    assert_eq!(in_c("*block = 1", "")["verdict"], "RE");
    if have(&["g++", "python3", "javac"]) {
        for (name, source) in [
            (
                "a.cpp",
                "#include <vector>\nint main() { std::vector<char> all(1L << 40); return all[5]; }",
            ),
            ("a.py", "x = [0] * 10**12"),
            ("a.rs", "fn main() { std::hint::black_box(vec![1u8; 1 << 40]); }"),
            (
                "a.java",
                "class A { public static void main(String[] a) { int[] all = new int[100000000]; } }",
            ),
        ] {
            assert_eq!(
                judge_file("szachownica", name, source, "--input -", "3 1 2 4")["verdict"],
                "MLE",
                "{name}"
            );
        }
    }
}

#[test]
fn the_stack_may_use_the_whole_memory_limit() {
    assert_eq!(in_c("deep(150000)", "")["verdict"], "OK");
    assert_eq!(in_c("deep(-1)", "")["verdict"], "MLE");
}

#[test]
fn runtimes_get_an_allowance() {
    if have(&["python3", "javac"]) {
        let java =
            "class A { public static void main(String[] a) { System.out.println(\"NIE\"); } }";
        for (name, source) in [("a.py", "print('NIE')"), ("a.java", java)] {
            assert_eq!(
                judge_file("szachownica", name, source, "--input - --memory-limit 1", "3 1 2 4")["verdict"],
                "OK"
            );
        }
    }
}

#[test]
fn spaces_are_free_but_line_breaks_are_not() {
    for input in ["2 WSCHOD PRAWO 1 2 1 2", "500 WSCHOD PRAWO 1 500 1 500"] {
        for (filter, verdict) in
            [("awk '{ print $0 \" \\r\" }'", "OK"), ("tr '\\n' ' '", "WA"), ("sed '$d'", "WA")]
        {
            let folder = Folder::new()
                .with_script("solution", &format!("'{GRIDPROOF}' solve klasy | {filter}"));
            assert!(
                folder
                    .gridproof("judge klasy solution --input -", input)
                    .stdout
                    .contains(&format!("\n{verdict}, ")),
                "{filter}"
            );
        }
    }
}

#[test]
fn spinning_and_sleeping_are_both_tle() {
    assert_eq!(in_c("for (;;) block = 0", "--time-limit 0.1")["verdict"], "TLE");
    assert_eq!(in_c("close(1); close(2); sleep(1000)", "--time-limit 0.1")["verdict"], "TLE");
}

#[test]
fn a_dialogue_never_blocks_or_shows_a_later_figure() {
    let reads_ahead =
        playing("scanf(\"%d %d %d\", &n, &type, &type); puts(\"0 0\\n0 0\\n0 0\")", 0.2);
    assert_eq!(reads_ahead["verdict"], "TLE");
    assert!(reads_ahead["counterexample"]["reason"].as_str().unwrap().contains("flushed"));
    assert_eq!(playing("sleep(1000)", 0.2)["verdict"], "TLE");
    assert_eq!(playing("for (;;) fputs(\"0000000000000000\", stdout)", 20.0)["verdict"], "OLE");
    assert_eq!(playing("for (;;) puts(\"0 0\")", 20.0)["verdict"], "WA");
}

#[test]
fn a_wrong_move_wins_over_a_later_crash() {
    assert_eq!(playing("puts(\"2 0\"); fflush(stdout); abort()", 20.0)["verdict"], "WA");
    assert_eq!(playing("puts(\"0 0\"); fflush(stdout); abort()", 20.0)["verdict"], "RE");
}

#[test]
fn floods_are_cut_off() {
    assert_eq!(in_c("for (;;) printf(\"%9999d\", 1)", "--time-limit 20")["verdict"], "OLE");
    assert_eq!(
        in_c(
            "FILE *file = fopen(\"junk\", \"w\"); for (;;) fprintf(file, \"%9999d\", 1)",
            "--time-limit 20"
        )["verdict"],
        "OLE"
    );
    assert_eq!(
        in_c("for (int i = 0; i < 1000; i++) fprintf(stderr, \"%9999d\", i)", "")["verdict"],
        "OK"
    );
    let endless = in_c("for (;;) fputs(\"debug\\n\", stderr)", "--time-limit 0.2");
    assert!(
        endless["verdict"] == "TLE"
            && endless["counterexample"]["stderr"].as_str().unwrap().len() < 7000
    );
}

#[test]
fn nothing_is_left_behind() {
    assert_eq!(
        in_c("for (int i = 0; i < 100; i++) if (!fork()) break; sleep(1000)", "")["verdict"],
        "RE"
    );
    for (ending, signal) in [
        ("echo NIE", None),
        ("sleep 1000", None),
        ("sleep 1000", Some(Signal::INT)),
        ("sleep 1000", Some(Signal::TERM)),
    ] {
        let (folder, temporary) = (Folder::new(), Folder::new());
        let notes = folder.path("pids");
        let script = format!(
            "touch junk\nsetsid sleep 1000 &\necho $$ $! > draft\nmv draft '{}'\n{ending}",
            notes.display()
        );
        let folder = folder.with_script("solution", &script).with("in", "3 1 2 4");
        let mut judge = command(&format!(
            "judge szachownica solution --no-sandbox --input in --time-limit {}",
            if signal.is_some() { 1000.0 } else { 0.5 }
        ));
        let mut judge = judge
            .current_dir(folder.path(""))
            .env("TMPDIR", temporary.path(""))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        if let Some(signal) = signal {
            while !notes.exists() {
                assert!(judge.try_wait().unwrap().is_none());
                std::thread::yield_now();
            }
            send_signal(&judge, signal);
        }
        assert_eq!(judge.wait().unwrap().success(), ending == "echo NIE");
        for pid in folder.read("pids").split_whitespace() {
            assert!(
                test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err(),
                "{ending}"
            );
        }
        assert_eq!(temporary.names(), [""; 0]);
    }
}
