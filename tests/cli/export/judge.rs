//! What any judge does: it builds programs, and joins a solution to an interactor.

use std::process::{Command, ExitStatus, Stdio};

use crate::support::{Folder, run};

/// The exit codes of a Kattis validator.
pub(super) const ACCEPTED: Option<i32> = Some(42);
pub(super) const REJECTED: Option<i32> = Some(43);

pub(super) fn shell(folder: &Folder, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(folder.path(""));
    shell
}

#[track_caller]
pub(super) fn build(folder: &Folder, script: &str) {
    let run = run(&mut shell(folder, script), "");
    assert_eq!(run.code, Some(0), "{script}: {}", run.stderr);
}

/// Runs two scripts, each reading what the other writes. Returns how each ended.
pub(super) fn converse(folder: &Folder, jury: &str, solution: &str) -> (ExitStatus, ExitStatus) {
    let mut jury =
        shell(folder, jury).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut solution = shell(folder, solution)
        .stdin(jury.stdout.take().unwrap())
        .stdout(jury.stdin.take().unwrap())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    (jury.wait().unwrap(), solution.wait().unwrap())
}

/// Plays tetris as a whole program, and wins while all figures are of type 1.
pub(super) const WHOLE_PROGRAM: &str = r#"
#include <stdio.h>
int main(void) {
    int n, type;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- > 0 && scanf("%d", &type) == 1) puts("0 0"), fflush(stdout);
    return 0;
}
"#;
