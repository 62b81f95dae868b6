//! The rules of SIO2 and Kattis that their local tools can't confirm, with the values read in their sources.

use std::process::{Command, Stdio};

use crate::support::*;

/// Uses this much processor time, and repeats its input.
fn spinning(seconds: f64) -> String {
    in_c(&format!("while (clock() < {seconds} * CLOCKS_PER_SEC); putchar(getchar())"))
}

/// A test in each group, whose input and answer are the group's number.
fn sinol(config: &str, groups: u32) -> Folder {
    (1..=groups).fold(Folder::new().with("p/config.yml", config), |folder, group| {
        let text = group.to_string();
        folder
            .with(&format!("p/in/abc{group}a.in"), &text)
            .with(&format!("p/out/abc{group}a.out"), text)
    })
}

fn kattis(config: &str) -> Folder {
    Folder::new()
        .with("p/problem.yaml", config)
        .with("p/data/secret/1.in", "1")
        .with("p/data/secret/1.ans", "1")
}

#[test]
fn sio2_has_its_own_limits_and_spaces() {
    let folder =
        sinol("", 1).with_script("nul", r"printf '1\0\n'").with_script("feed", r"printf '1\f'");
    let report = folder.assert_judged("p nul", "OK", 100.0);
    assert!(report["time_limit"] == 10.0 && report["memory_limit"] == 66_000 / 1024, "{report}");
    folder.assert_judged("p feed", "WA", 0.0);
    let overridden =
        "time_limit: 1000\noverride_limits: {c: {time_limit: 3000, time_limits: {1: 5000}}}";
    let report = sinol(overridden, 1).with("a.c", spinning(0.0)).judged("p a.c");
    assert_eq!(report["time_limit"], 3.0);
}

#[test]
fn the_olympiad_takes_whole_points_for_time() {
    let folder = sinol("sinol_contest_type: oi\ntime_limit: 1000\nscores: {1: 10}", 1);
    folder.with("a.c", spinning(0.505)).assert_judged("p a.c", "OK", 9.0);
}

#[test]
fn a_dependency_lowers_a_group_but_is_not_passed_on() {
    let config = "scores: {1: 10, 2: 20, 3: 30, 4: 40}\nsubtask_dependencies: {1: [2], 3: [1]}";
    let folder = sinol(config, 4).with_script("a", "tr 2 0");
    let report = folder.assert_judged("p a", "WA", 70.0);
    assert_eq!(report["groups"][0]["failure"]["test"], "abc2a");
    for (config, message) in [
        ("subtask_dependencies: {1: [2], 2: [1]}", "circle"),
        ("subtask_dependencies: {1: [9]}", "\"9\" for subtask_dependencies"),
        ("scores: {1: 50, 2: 25, 3: 25}", "config.yml: found \"3\" for scores"),
        ("time_limt: 5", "\"time_limt\", which could change a verdict; did you mean time_limit?"),
        ("extra_execution_args: {c: x}", "extra_execution_args"),
    ] {
        sinol(config, 2).with_script("a", "cat").gridproof("judge p a", "").assert_refused(message);
    }
}

#[test]
fn a_sinol_package_may_be_a_tgz() {
    if have(&["tar", "gzip"]) {
        let folder = sinol("", 2).with_script("a", "tr 2 0");
        run(Command::new("tar").args(["czf", "abc.tgz", "p"]).current_dir(folder.path("")), "")
            .answer();
        folder.assert_judged("abc.tgz a", "WA", 50.0);
        let whole = std::fs::read(folder.path("abc.tgz")).unwrap();
        let cut = folder.with("abc.tgz", &whole[..whole.len() - 9]);
        cut.gridproof("judge abc.tgz a", "").assert_refused("abc.tgz: the archive is damaged");
    }
}

#[test]
fn reserved_memory_counts_where_the_home_judge_counts_it() {
    for (body, verdict) in [
        ("static volatile char all[99 << 20]; all[0] = 1; abort()", "MLE"),
        ("char *volatile all = malloc(99 << 20); free(all)", "MLE"),
        ("char *volatile all = malloc(9 << 20); all = realloc(all, 99 << 20); free(all)", "MLE"),
        ("char *volatile all; for (int i = 0; i < 999; i++) all = malloc(99 << 10)", "MLE"),
        ("char *volatile all; for (int i = 0; i < 9; i++) free(all = malloc(40 << 20))", "OK"),
    ] {
        let folder = sinol("", 1).with("a.c", in_c(&format!("{body}; puts(\"1\")")));
        for flag in ["", "--no-sandbox"] {
            assert_eq!(folder.judged(&format!("p a.c {flag}"))["verdict"], verdict, "{body}");
        }
    }
    let source = in_c("static volatile char all[400 << 20]; all[0] = 1; puts(argc ? \"1\" : \"\")");
    let folder = kattis("limits: {memory: 256, time_limit: 9}")
        .with("a.c", source)
        .with("in", "2 POLNOC PRAWO 1 1 1 1");
    assert!(
        folder.assert_judged("p a.c", "OK", 100.0)["notes"][0]
            .as_str()
            .unwrap()
            .contains("address space")
    );
    folder.assert_judged("klasy a.c --input in", "MLE", 0.0);
    folder.assert_judged("klasy a.c --input in --sanitize", "OK", 0.0);
}

#[test]
fn a_short_stack_is_named_or_lifted() {
    let deep = "int deep(int n) { volatile char pad[99]; pad[0] = 0; return n ? deep(n - 1) + pad[0] : 1; }\n";
    let folder = sinol("memory_limit: 262144", 1)
        .with("a.c", deep.to_owned() + &in_c("printf(\"%d\", deep(500000))"));
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -s 8192; exec \"$0\" judge p a.c", GRIDPROOF]);
    let run = run(shell.current_dir(folder.path("")), "");
    if run.code != Some(0) {
        run.assert_refused("8192 KiB (ulimit -s)");
    }
}

#[test]
fn kattis_runs_pypy_and_times_the_submissions_that_it_is_told_to() {
    let config =
        "problem_format_version: 2025-09\nconstants: {one: 1}\nlimits: {time_resolution: 0.5}";
    let folder = kattis(config)
        .with("p/submissions/accepted/quick.c", in_c("puts(\"{{one}}\")"))
        .with("p/submissions/accepted/slow.c", spinning(0.6))
        .with("p/submissions/wrong_answer/slowish.c", spinning(0.3).replace("getchar()", "'0'"))
        .with("p/submissions/submissions.yaml", "accepted/s*.{c,py}: {use_for_time_limit: false}");
    assert_eq!(
        folder.assert_judged("p p/submissions/accepted/quick.c", "OK", 100.0)["time_limit"],
        1.0
    );
    if have(&["pypy3"]) {
        let folder =
            folder.with("a.py", "import sys\nprint(int(sys.implementation.name == 'pypy'))");
        folder.assert_judged("p a.py --time-limit 9", "OK", 100.0);
    }
}

#[test]
fn checktestdata_is_asked_while_shrinking() {
    if have(&["pyctd"]) {
        let folder = kattis("limits: {time_limit: 9}")
            .with("p/data/secret/1.in", "9\n")
            .with("p/data/secret/1.ans", "9\n")
            .with("p/input_validators/range.ctd", "INT(7, 9) NEWLINE EOF")
            .with("p/submissions/accepted/a.c", spinning(0.0))
            .with_script("zero", "echo 0");
        assert_eq!(folder.judged("p zero")["counterexample"]["input"], "7\n");
    }
}

#[test]
fn a_busy_machine_changes_no_verdict() {
    // The judge and twelve busy processes share one core, so the other tests have the rest.
    let core = rustix::thread::sched_getaffinity(None).unwrap();
    let mut one = rustix::thread::CpuSet::new();
    one.set((0..).find(|&index| core.is_set(index)).unwrap());
    rustix::thread::sched_setaffinity(None, &one).unwrap();
    let talk = "while (clock() < 0.15 * CLOCKS_PER_SEC); puts(\"1\"); fflush(stdout); return 42 + (getchar() != '1')";
    let folder = kattis("validation: custom interactive")
        .with("p/output_validators/talk.c", in_c(talk))
        .with("t/1.in", "1")
        .with("t/1.out", "1")
        .with("a.c", spinning(0.15))
        .with("b.c", spinning(0.0))
        .with_script("sleeper", "sleep 99");
    let busy = || {
        Command::new("sh")
            .args(["-c", "while kill -0 $PPID; do :; done"])
            .stderr(Stdio::null())
            .spawn()
    };
    let crowd: Vec<_> = (0..12).map(|_| busy().unwrap()).collect();
    let runs = ["t a.c", "p b.c", "t sleeper"]
        .map(|it| folder.gridproof(&format!("judge {it} --time-limit 0.25"), ""));
    for mut process in crowd {
        process.kill().and_then(|()| process.wait()).unwrap();
    }
    assert_eq!(runs.each_ref().map(|run| run.code), [Some(0), Some(0), Some(1)], "{runs:?}");
}
