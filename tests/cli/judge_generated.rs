//! Kattis packages whose tests a generator has to make.

use std::fs;

use serde_json::Value;

use crate::support::*;

const PLAN: &str = "contest/task/generators/generators.yaml";

/// A package with one example, whose answers repeat their inputs.
fn package(files: &[(&str, &str)]) -> Folder {
    let usual = [
        ("contest/task/problem.yaml", "limits: {time_limit: 20}\nconstants: {most: 77}\n"),
        ("contest/task/data/sample/1.in", "1\n"),
        ("contest/task/data/sample/1.ans", "1\n"),
        ("contest/task/generators/say.sh", "echo \"$@\"\n"),
    ];
    let folder =
        usual.iter().chain(files).fold(Folder::new(), |all, file| all.with(file.0, file.1));
    fs::create_dir_all(folder.path("contest/task/submissions/accepted")).unwrap();
    folder.with_script("contest/task/submissions/accepted/echo", "cat")
}

/// Judges a right solution. Also returns the inputs that it was given, sorted, which it can note only unconfined.
fn judge(folder: Folder) -> (Folder, Run, Vec<String>) {
    let script = format!("tee -a '{}' || true", folder.path("seen").display());
    let folder = folder.with("seen", "").with_script("solution", &script);
    let run = folder.gridproof("judge contest/task solution --format json", "");
    let unconfined = folder.gridproof("judge contest/task solution --no-sandbox", "");
    assert_eq!(run.code, unconfined.code, "{run:?}");
    let mut seen: Vec<_> = folder.read("seen").lines().map(String::from).collect();
    seen.sort();
    seen.dedup();
    (folder, run, seen)
}

fn report(run: &Run) -> Value {
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))
}

#[test]
fn a_script_runs_in_a_copy_and_sets_the_scores() {
    let tools = "set -e
        group() { mkdir -p secret/$1; echo $2 > secret/$1/a.in; echo \"accept_score: $2\" > secret/$1/testdata.yaml; }
        echo 'grader_flags: ignore_sample' > testdata.yaml
        source ../../size";
    let script = ". ../../../tools/gen.sh\ntouch ../../../tools/litter\nulimit -s $(ulimit -Hs)\ngroup small 30\ngroup large $SIZE\n";
    let (folder, run, seen) = judge(package(&[
        ("contest/task/problem.yaml", "type: scoring\nlimits: {time_limit: 20}\n"),
        ("contest/task/data/generator.sh", script),
        ("contest/size", "SIZE=45\n"),
        ("tools/gen.sh", tools),
    ]));
    assert_eq!(report(&run)["score"], 75, "{run:?}");
    assert_eq!(seen, ["1", "30", "45"]);
    assert!(run.stderr.contains("data/generator.sh has generated 2 tests"), "{run:?}");
    for made in ["contest/task/data/secret", "contest/task/data/testdata.yaml", "tools/litter"] {
        assert!(!folder.path(made).exists(), "{made}");
    }
}

#[test]
fn a_script_runs_only_if_there_are_no_tests() {
    let script = ("contest/task/data/gen.sh", "echo no luck; exit 3");
    judge(package(&[script])).1.assert_refused("data/gen.sh exited with code 3");
    let (_, run, seen) = judge(package(&[script, ("contest/task/data/secret/a.in", "2\n")]));
    assert_eq!(seen, ["1", "2"], "{run:?}");
    assert!(!run.stderr.contains("only the examples"), "{run:?}");
}

#[test]
fn examples_alone_get_a_notice() {
    let (_, run, _) = judge(package(&[]));
    assert!(run.stderr.contains("only the examples are judged"), "{run:?}");
}

#[test]
fn a_plan_makes_what_is_lacking() {
    let plan = r#"
generators: {pair: [pair.c, parts/word.h]}
data:
  sample: {data: {'1': {in: '1'}, shown: {in.statement: '9', in.download: '9'}}}
  secret:
    data:
      - first:
          data:
            - kept: say.sh unused
            - '': "say.sh a {{most}} 'b  c' #"
            - copied: {copy: manual/v1.2}
            - many: {generate: 'say.sh count {count}', count: 9..=10}
      - second:
          test_group.yaml: {output_validator_args: [float_tolerance, '0.5']}
          include: [first, sample]
          data:
            close: {in: '2.0', ans: '2.1'}
            built: pair {name}
            seeded: say.sh {seed}
            salted: {generate: 'say.sh {seed:4} {count}', random_salt: x, count: [3]}
            retried: {generate: 'odd.sh {seed}', retries: 2}
"#;
    let source = "#include <stdio.h>\n#include \"word.h\"\nint main(int n, char **words) { char name[99]; sprintf(name, \"%s.in\", words[1]); return fputs(WORD, fopen(name, \"w\")) < 0; }";
    let (folder, run, seen) = judge(package(&[
        (PLAN, plan),
        ("contest/task/data/secret/1-first/1-kept.in", "kept\n"),
        ("contest/task/generators/manual/v1.2.in", "manual\n"),
        ("contest/task/generators/pair.c", source),
        ("contest/task/generators/parts/word.h", "#define WORD \"built {{most}}\\n\"\n"),
        ("contest/task/generators/odd.sh", "[ $(($1 % 2)) = 1 ] && echo retried $1\n"),
    ]));
    assert_eq!(report(&run)["verdict"], "OK", "{run:?}");
    // The seeds are those that BAPCtools gives.
    let mut expected = [
        "1",
        "kept",
        "a 77 b  c #",
        "manual",
        "count 9",
        "count 10",
        "2.0",
        "built 77",
        "1940288092",
        "893111286 3",
        "retried 559694841",
    ];
    expected.sort();
    assert_eq!(seen, expected);
    assert!(run.stderr.contains("generators.yaml has generated 15 tests"), "{run:?}");
    assert!(!folder.path("contest/task/data/secret/2-second").exists());
}

#[test]
fn a_plan_names_its_tests_and_may_answer_them() {
    let plan = "data: {secret: {data: [{a: {in: x, count: 9}}, {b: {in: y, count: [-1], solution: /generators/say.sh}}]}}";
    let (_, run, _) = judge(package(&[(PLAN, plan)]));
    assert_eq!(report(&run)["verdict"], "WA", "{run:?}");
    assert!(run.stdout.contains("secret/10-b--1"), "{run:?}");
}

#[test]
fn bad_plans_are_refused() {
    for (tests, message) in [
        ("{../../out: {in: x}}", "found the name"),
        ("{'..': {data: {a: {in: x}}}}", "found the name"),
        ("{a: {in: x, count: 1000000000000}}", "more than 100000 tests"),
        ("{a: {in: x, count: 0}}", "for count"),
        ("{a: {input: say.sh}}", "input"),
        ("{a: {in: 1.50}}", "quoted text"),
        ("{a: {include: [b]}}", "one earlier test or group"),
        ("{a: {copy: absent}}", "secret/a: found no input"),
        ("{a: {copy: ../../b}}", "leads outside the package"),
        ("{a: /../say.sh}", "leads outside the package"),
        ("{a: absent.py}", "generator absent.py"),
        ("{a: say.sh 'open}", "expected a command"),
    ] {
        let plan = format!("data: {{secret: {{data: {tests}}}}}");
        judge(package(&[(PLAN, &plan)])).1.assert_refused(message);
    }
}
