//! The Sinol packages under SIO2's own command lines and rules, where they differ from sinol-make's.

use std::os::unix::process::ExitStatusExt;

use super::exported;
use super::judge::{build, converse};
use crate::support::{Folder, have};

/// SIO2 gives `extra_compilation_args` to every program, the jury's too.
fn build_with_extra_arguments(folder: &Folder, program: &str) {
    let config = folder.read("package/config.yml");
    let (_, listed) = config.split_once("  cpp:\n").unwrap();
    let extra: Vec<_> = listed.lines().map_while(|line| line.strip_prefix("  - ")).collect();
    assert!(!extra.is_empty(), "{config}");
    build(
        folder,
        &format!(
            "cd package/prog && g++ {program}.cpp -o ../../{program} -std=c++20 -O2 -s -lm {} \
             -Wall -Wno-unused-result -Werror",
            extra.join(" ")
        ),
    );
}

#[test]
fn limits_are_stated_and_within_the_default_maximum() {
    for (task, id, mib, seconds) in [("szachownica", "sza", 32, 1), ("tetris", "tet", 256, 2)] {
        let folder = exported(task, "sinol");
        let limits = format!("time_limit: {}\nmemory_limit: {}\n", seconds * 1000, mib * 1024);
        assert!(folder.read("package/config.yml").contains(&limits), "{task}");
        let statement = folder.read(&format!("package/doc/{id}zad.tex"));
        assert!(statement.contains(&format!("Limits: {mib} MB, {seconds} s.")), "{statement}");
    }
}

#[test]
fn the_generator_and_the_verifier_work_with_the_grader_linked_in() {
    if !have(&["g++"]) {
        return;
    }
    let folder = exported("tetris", "sinol");
    build_with_extra_arguments(&folder, "tetingen");
    build_with_extra_arguments(&folder, "tetinwer");
    build(&folder, "mkdir in && cd in && ../tetingen && diff -r . ../package/in");
    build(&folder, "test \"$(./tetinwer tet4a.in < in/tet4a.in)\" = OK");
}

#[test]
fn the_interactor_gives_no_verdict_on_a_solution_that_stops_early() {
    if !have(&["g++"]) {
        return;
    }
    let folder = exported("tetris", "sinol");
    build_with_extra_arguments(&folder, "tetsoc");
    build_with_extra_arguments(&folder, "tet");
    let interactor = "exec ./tetsoc 1 3 4 3<&0 4>&1 < package/in/tet0a.in > verdict";
    for (solution, verdict) in [
        ("exec ./tet", "OK"),
        ("printf '0 1\\n1 1\\n1 0'", "OK"),
        ("echo 2 0", "WRONG"),
        ("echo 0", "WRONG"),
        ("printf '0 1\\n1 1\\n1 0\\nmore\\n'", "WRONG"),
    ] {
        assert!(converse(&folder, interactor, solution).0.success(), "{solution}");
        assert_eq!(folder.read("verdict").lines().next(), Some(verdict), "{solution}");
    }
    // Any output would replace the run's result, and a silent exit would be a system error.
    for solution in
        ["kill -KILL $$", "echo 0 1; exit 1", "printf '0 1\\n1 '; kill -KILL $$", "true"]
    {
        let (ending, _) = converse(&folder, interactor, solution);
        assert_eq!((ending.signal(), folder.read("verdict")), (Some(libc::SIGPIPE), String::new()));
    }
}
