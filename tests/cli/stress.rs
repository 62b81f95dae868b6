use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Folder, Run, command, have, in_repository, send_signal};

/// An array of up to 300 numbers, with `PRELUDE` and `DRAW(n)` left open.
pub const ARRAY: &str = r#"
#include <stdio.h>
#include <stdlib.h>
PRELUDE
int main(int argc, char **argv) {
    SEED;
    int n = DRAW(atoi(argv[1])) + 1;
    printf("%d\n", n);
    while (n--) printf("%d%c", (int)(DRAW(100)), n ? ' ' : '\n');
}"#;
const C_RAND: &str = "#define SEED srand(atoi(argv[2]))\n#define DRAW(n) rand() % (n)";

/// Prints 0, after doing `action` if the array has a 70 and later a 30.
fn solution(action: &str) -> String {
    format!(
        r#"#include <stdio.h>
#include <stdlib.h>
int main(void) {{
    int n, x, step = 0;
    scanf("%d", &n);
    for (int i = 0; i < n && scanf("%d", &x); i++) step += x == (step ? 30 : 70);
    if (step > 1) {{ {action}; }}
    puts("0");
}}"#
    )
}

pub fn arrays() -> Folder {
    Folder::new()
        .with("gen.c", ARRAY.replace("PRELUDE", C_RAND))
        .with("wrong.c", solution("putchar('1')"))
        .with_script("zero", "echo 0")
        .with_script("seed", "echo $1")
}

pub fn stress(folder: &Folder, arguments: &str) -> Run {
    folder.gridproof(&format!("stress {arguments}"), "")
}

#[track_caller]
pub fn found(folder: &Folder, arguments: &str) -> Value {
    let run = stress(folder, &format!("{arguments} --format json"));
    assert_eq!(run.code, Some(1), "{run:?}");
    serde_json::from_str(&run.stdout).unwrap()
}

/// The time for shrinking is raised so that a busy machine can't fail the test.
#[track_caller]
pub fn fully_shrunk(folder: &Folder, arguments: &str) -> Value {
    found(folder, &format!("{arguments} --shrink-seconds 600"))
}

#[track_caller]
fn assert_least(folder: &Folder, generator: &str) {
    let report = fully_shrunk(
        folder,
        &format!("wrong.c --generator {generator} --args 300 --reference zero"),
    );
    assert_eq!(report["counterexample"]["input"], "2\n70 30\n", "{generator}: {report}");
    assert_eq!((&report["verdict"], &report["shrunk"]), (&json!("WA"), &json!(["draws"])));
}

#[test]
fn the_draws_of_rand_are_shrunk() {
    assert_least(&arrays(), "gen.c");
}

#[test]
fn the_draws_of_a_mersenne_twister_and_of_testlib_are_shrunk() {
    if !have(&["g++"]) {
        return;
    }
    let twister = "#include <random>\n#define SEED std::mt19937 a(atoi(argv[2])); std::mt19937_64 b(a())\n\
        #define DRAW(n) (n == 100 ? std::uniform_int_distribution<int>(0, 99)(a) : b() % (n))";
    let testlib = "#include \"testlib.h\"\n#define SEED registerGen(argc, argv, 1)\n#define DRAW(n) rnd.next(n)";
    let header = std::fs::read_to_string(in_repository("benches/stress/testlib.h")).unwrap();
    let folder = arrays()
        .with("twister.cpp", ARRAY.replace("PRELUDE", twister))
        .with("rnd.cpp", ARRAY.replace("PRELUDE", testlib))
        .with("testlib.h", &header);
    assert_least(&folder, "twister.cpp");
    assert_least(&folder, "rnd.cpp");
    assert_eq!(folder.read("testlib.h"), header);
}

#[test]
fn the_draws_of_each_of_pythons_functions_are_recorded_faithfully() {
    if !have(&["python3"]) {
        return;
    }
    let generator = "import sys, random\nfrom random import *\nimport random\n\
        if __name__ == '__main__':\n\
        \x20seed(sys.argv[1]); own = Random(5); a = list(range(9)); shuffle(a)\n\
        \x20print(randint(5, 10**30), choice('ab'), choices('abc', [0, 1, 2], k=2), choices('xy'), a, sample(a, 2),\
        sample(range(3), 3), own.random(), uniform(1, 2), getrandbits(70), own.randrange(3, 9, 2))";
    let report = fully_shrunk(
        &arrays().with("gen.py", generator).with_script("one", "echo 1"),
        "one --generator gen.py --reference zero",
    );
    assert_eq!(
        report["counterexample"]["input"],
        "5 a ['b', 'b'] ['x'] [0, 1, 2, 3, 4, 5, 6, 7, 8] [0, 1] [0, 1, 2] 0.0 1.0 0 3\n"
    );
}

#[test]
fn a_generator_that_the_hook_would_change_is_used_as_it_is() {
    let changed = format!("{C_RAND} + !!getenv(\"GRIDPROOF_TAPE\")");
    let folder =
        arrays().with("gen.c", ARRAY.replace("PRELUDE", &changed)).with_script("one", "echo 1");
    let report = found(&folder, "one --generator gen.c --args 300 --reference zero");
    assert_eq!((&report["shrunk"], &report["args"]), (&json!(["seeds"]), &json!("1")));
    assert!(report["counterexample"]["input"].as_str().unwrap().starts_with("1\n"));
    assert!(report["notices"][0].as_str().unwrap().contains("smallest input of many seeds"));
}

#[test]
fn a_validator_lets_the_text_shrink() {
    let folder = arrays().with_script("gen", "echo 6; echo $1 70 8 9 30 4").with_script(
        "valid",
        "read n; read a; set -- $a; [ \"$n\" = $# ] && [ $# -gt 0 ] && exit 42",
    );
    let report = found(&folder, "wrong.c --generator gen --reference zero --validator valid");
    let input = report["counterexample"]["input"].as_str().unwrap();
    assert!(input.starts_with("2\n") && input.split_whitespace().count() == 3, "{input}");
}

#[test]
fn the_verdict_stays_and_threads_change_nothing() {
    let folder = arrays().with("mixed.c", solution("if (n > 9) abort(); putchar('1')"));
    let [alone, together] = [1, 4].map(|threads| {
        fully_shrunk(
            &folder,
            &format!("mixed.c --generator gen.c --args 300 --reference zero --threads {threads}"),
        )
    });
    assert_eq!(alone["verdict"], "RE");
    assert!(alone["counterexample"]["input"].as_str().unwrap().starts_with("10\n"), "{alone}");
    assert_eq!(alone, together);
}

#[test]
fn an_endless_loop_is_shrunk() {
    let folder = arrays().with("slow.c", solution("for (volatile int on = 1; on;)"));
    let report = fully_shrunk(
        &folder,
        "slow.c --generator gen.c --args 60 --reference zero --time-limit 0.1",
    );
    assert_eq!(
        (&report["verdict"], &report["counterexample"]["input"]),
        (&json!("TLE"), &json!("2\n70 30\n"))
    );
}

#[test]
fn a_right_solution_passes_and_a_checker_decides_what_is_right() {
    let folder = arrays()
        .with_script("one", "echo 1")
        .with_script("any", "[ -s $1 ] && [ -s $2 ] && [ -s $3 ]");
    let folder = folder.with_script("same", "cmp -s $2 $3 || { echo not so >&2; exit 1; }");
    let report = stress(
        &folder,
        "one --generator seed --reference zero --checker any --tests 7 --format json",
    )
    .json();
    assert_eq!(
        (&report["verdict"], &report["tests"], &report["distinct"], &report["counterexample"]),
        (&json!("OK"), &json!(7), &json!(7), &Value::Null)
    );
    assert_eq!(
        stress(&folder, "zero --generator seed --reference zero --max-seconds 0").answer(),
        "OK: no failure in 1 test\n"
    );
    let run =
        stress(&folder, "one --generator seed --reference zero --checker same --shrink-seconds 0");
    assert!(
        run.code == Some(1) && run.stdout.contains("rejected by the checker: not so"),
        "{run:?}"
    );
}

#[test]
fn a_failing_tool_is_named_with_its_seed() {
    let folder = arrays()
        .with_script("gen", "[ $1 != 3 ] && echo $1")
        .with_script("picky", "read x; [ $x != 4 ] && echo 0")
        .with_script("never", "exit 1")
        .with("broken.c", "int main( {");
    for (flags, message) in [
        ("--generator gen --reference zero", "on seed 3, the generator exited with code 1"),
        ("--generator seed --reference picky", "on seed 4, the reference exited with code 1"),
        (
            "--generator seed --reference zero --validator picky",
            "on seed 4, the validator did not accept",
        ),
        (
            "--generator seed --reference zero --checker never --seed 9",
            "on seed 9, the checker rejected the reference's",
        ),
        ("--generator missing.c --reference zero", "missing.c: the generator"),
        ("--generator seed --reference zero --checker never --output never", "never"),
    ] {
        stress(&folder, &format!("zero {flags}")).assert_refused(message);
    }
    let run = stress(&folder, "zero --generator seed --reference broken.c");
    assert!(run.code == Some(2) && run.stderr.contains("the reference doesn't compile"), "{run:?}");
    assert_eq!(found(&folder, "broken.c --generator seed --reference zero")["verdict"], "CE");
}

#[test]
fn an_ignored_seed_and_a_failure_by_chance_are_named() {
    let folder = arrays().with_script("clock", "echo $$");
    for (generator, evidence) in [("zero", "the same input"), ("clock", "two different inputs")] {
        let run =
            stress(&folder, &format!("zero --generator {generator} --reference zero --tests 1"));
        assert!(
            run.stderr.contains(&format!("ignores its seed: it printed {evidence}")),
            "{run:?}"
        );
    }
    let once = format!("mkdir {} 2>/dev/null || echo 0", folder.path("mark").display());
    let report = found(
        &folder.with_script("once", &once),
        "once --generator seed --reference zero --no-sandbox",
    );
    assert_eq!(report["counterexample"]["repeats"], false);
    assert!(report["notices"][0].as_str().unwrap().contains("fails only at times"));
}

#[test]
fn ctrl_c_prints_the_smallest_input_so_far() {
    let folder = arrays();
    // The third different input that it sees is a try at improving on the second.
    let (log, mark) = (folder.path("log"), folder.path("mark"));
    let script = format!(
        "cksum >> {0}; [ $(sort -u {0} | wc -l) -lt 3 ] || touch {1}; echo 1",
        log.display(),
        mark.display()
    );
    let folder =
        folder.with_script("one", &script).with_script("gen", "sleep 0.01; echo $((1000000 - $1))");
    let child = command(
        "stress one --generator gen --reference zero --threads 1 --format json --no-sandbox",
    )
    .current_dir(folder.path(""))
    .stdout(Stdio::piped())
    .stderr(Stdio::null())
    .spawn()
    .unwrap();
    let start = std::time::Instant::now();
    while !mark.exists() && start.elapsed().as_secs() < 60 {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    send_signal(&child, rustix::process::Signal::INT);
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &report["counterexample"]["cut_short"]),
        (Some(1), &json!(true))
    );
    assert!(report["counterexample"]["input"].as_str().unwrap() < "999999\n");
}
