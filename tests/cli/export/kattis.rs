//! The limits of a Kattis package, applied as problemtools applies them.

use super::exported;
use super::judge::{build, shell};
use crate::support::{have, in_repository, run};

#[test]
fn the_stated_memory_holds_pypy_but_not_the_wasteful_solution() {
    if !have(&["pypy3", "g++"]) {
        return;
    }
    let folder = exported("klasy", "kattis");
    let config = folder.read("package/problem.yaml");
    let mib = config.lines().find_map(|line| line.strip_prefix("  memory: ")).unwrap();
    let statement = folder.read("package/problem_statement/problem.en.tex");
    assert!(statement.contains(&format!("Limits: {mib} MB, 1 s")), "{statement}");
    assert_eq!(folder.read("package/.timelimit"), "1\n");

    let limited = |program: &str, input: &str| {
        let mut shell = shell(&folder, &format!("ulimit -v $(({mib} * 1024)) && exec {program}"));
        run(shell.env("SOLUTION", in_repository("tests/files/solutions/klasy.py")), input)
    };
    let corner = |n: u32| format!("{n} POLNOC PRAWO\n1 1 1 1\n");
    assert_eq!(limited("pypy3 \"$SOLUTION\"", &corner(5000)).answer().trim(), "1");
    build(&folder, "g++ -o wasteful package/submissions/partially_accepted/whole_square.cpp");
    assert_eq!(limited("./wasteful", &corner(1000)).answer(), "1\n");
    assert!(limited("./wasteful", &corner(5000)).stderr.contains("bad_alloc"));
}
