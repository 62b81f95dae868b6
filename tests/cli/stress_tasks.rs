//! Tasks as they are set, and searches that could not have failed.

use crate::stress::{arrays, found, fully_shrunk, stress};
use crate::support::*;

#[test]
fn a_search_that_could_not_fail_is_no_success() {
    let folder = arrays()
        .with_script("blank", "printf %$1s")
        .with_script("silent", ":")
        .with_script("kind", "echo wrong answer >&2")
        .with_script("coin", "echo $(($1 % 2))")
        .with("constant.c", in_c("srand(7); printf(\"%d\", rand())"))
        .with("filing.c", in_c("fputs(\"0\", fopen(\"out\", \"w\"))"));
    for (arguments, cause) in [
        ("zero --generator constant.c --reference zero", "every input was the same"),
        ("zero --generator blank --reference zero", "every input was empty"),
        ("silent --generator seed --reference silent", "never printed anything"),
        ("zero --generator seed --reference filing.c", "--files IN,OUT"),
        ("zero --generator seed --checker kind", "must reject by its exit code"),
        ("zero --generator seed --interactor kind", "must reject by its exit code"),
        ("zero --generator seed", "--reference"),
    ] {
        stress(&folder, &format!("{arguments} --tests 9")).assert_refused(cause);
    }
    let run =
        stress(&folder, "zero --generator coin --reference filing.c --files in,out --tests 9");
    assert_eq!(run.answer(), "OK: no failure in 9 tests, on 2 distinct inputs\n");
}

#[test]
fn a_script_that_cannot_reject_or_cannot_run_is_no_checker() {
    if have(&["python3"]) {
        let folder = arrays()
            .with(
                "soft.py",
                "import sys\nprint('bad' if int(open(sys.argv[2]).read().split()[0]) else 'good')",
            )
            .with("lost.py", "import no_such_module");
        stress(&folder, "zero --generator seed --checker soft.py --tests 1")
            .assert_refused("nonsense is accepted");
        stress(&folder, "zero --generator seed --checker lost.py")
            .assert_refused("checker gave no verdict");
    }
}

#[test]
fn programs_that_read_a_missing_file_test_nothing() {
    let folder = arrays().with(
        "a.c",
        in_c("int n = 0; freopen(\"in\", \"r\", stdin); scanf(\"%d\", &n); printf(\"%d\", n)"),
    );
    stress(&folder, "a.c --generator seed --reference a.c --tests 30")
        .assert_refused("--files IN,OUT");
}

#[test]
fn a_dialogue_is_shrunk_like_any_other_test() {
    let jury = r#"FILE *in = fopen(argv[1], "r"); int x;
        while (fscanf(in, "%d", &x) == 1) printf("%d\n", x);
        fflush(stdout); if (scanf("%d", &x) < 1 || x) return fputs("not zero", stderr), 1"#;
    let folder = arrays().with("jury.c", in_c(jury)).with_script("one", "echo 1");
    let report = fully_shrunk(&folder, "wrong.c --generator gen.c --args 300 --interactor jury.c");
    assert_eq!(report["counterexample"]["input"], "2\n70 30\n", "{report}");
    assert_eq!(report["counterexample"]["reason"], "was rejected by the interactor: not zero");
    stress(&folder, "zero --generator seed --interactor jury.c --tests 3").answer();
    stress(&folder, "zero --generator seed --interactor jury.c --reference one")
        .assert_refused("the reference was rejected");
}

#[test]
fn an_overrun_is_shrunk_to_the_first_element_too_many() {
    let source = "int scanf(const char *, ...), puts(const char *), a[3], pad[999], n;\nint main() {\n  scanf(\"%d\", &n);\n  while (n--) a[n] = 1;\n  puts(\"0\");\n}";
    let folder = arrays().with("over.c", source);
    let report =
        fully_shrunk(&folder, "over.c --generator gen.c --args 300 --reference zero --sanitize");
    let smallest = &report["counterexample"];
    assert!(
        smallest["input"] == "4\n0 0 0 0\n" && smallest["crash_place"] == "over.c:4",
        "{report}"
    );
    assert!(
        report["verdict"] == "RE" && smallest["command"].as_str().unwrap().contains(" --sanitize")
    );
}

#[test]
fn a_tolerance_passes_only_what_is_near() {
    let folder = arrays().with_script("near", "echo 0.0001");
    stress(&folder, "near --generator seed --reference zero --tolerance 1e-3 --tests 2").answer();
    found(&folder, "near --generator seed --reference zero --tolerance 1e-5 --shrink-seconds 0");
}
