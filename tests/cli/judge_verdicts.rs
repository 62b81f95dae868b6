//! Solutions and settings that could earn a false or a misleading verdict.

use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::Value;

use crate::support::*;

/// On an input whose answer is `NIE`.
fn judged(folder: &Folder, file: &str, environment: &[(&str, &str)]) -> Value {
    let mut command =
        command(&format!("judge szachownica {file} --input - --format json --time-limit 20"));
    let run =
        run(command.envs(environment.iter().copied()).current_dir(folder.path("")), "7 25 32 40");
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))
}

#[track_caller]
fn assert_verdict(verdict: &str, files: &[(&str, &str)]) -> Value {
    let folder = files.iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text));
    let report = judged(&folder, files[0].0, &[]);
    assert_eq!(report["verdict"], verdict, "{report}");
    report
}

fn in_c(body: &str) -> String {
    let headers = ["pthread", "stdio", "stdlib", "string", "sys/wait", "unistd"]
        .map(|name| format!("#include <{name}.h>\n"));
    format!(
        "{}char *volatile block;\nvoid *idle(void *p) {{ pause(); return p; }}\nint main() {{ {body}; puts(\"NIE\"); }}",
        headers.concat()
    )
}

#[test]
fn a_page_counts_once_however_many_processes_share_it() {
    let touch = "block = malloc(20 << 20); memset(block, 1, 20 << 20)";
    for sharing in [
        "system(\"sleep 0.1\")",
        "if (!vfork()) usleep(200000), _exit(0)",
        "for (int i = 0; i < 3; i++) if (!fork()) usleep(200000), _exit(0); while (wait(0) > 0)",
    ] {
        assert_verdict("OK", &[("a.c", &in_c(&format!("{touch}; {sharing}")))]);
    }
    let copying = "if (!fork()) memset(block, 2, 20 << 20), sleep(5), _exit(0); wait(0)";
    assert_verdict("MLE", &[("a.c", &in_c(&format!("{touch}; {copying}")))]);
}

#[test]
fn idle_threads_cost_nothing() {
    let threads = "pthread_t thread; for (int i = 0; i < 200; i++) if (pthread_create(&thread, 0, idle, 0)) return 1";
    assert_verdict("OK", &[("a.c", &in_c(threads))]);
}

#[test]
fn the_callers_environment_stays_out() {
    let check = "if (getenv(\"PYTHONUNBUFFERED\")) return 1";
    let folder = Folder::new().with("a.c", in_c(check));
    assert_eq!(judged(&folder, "a.c", &[("PYTHONUNBUFFERED", "1")])["verdict"], "OK");
    if have(&["javac"]) {
        let folder = folder.with(
            "A.java",
            "class A { public static void main(String[] a) { System.out.println(\"NIE\"); } }",
        );
        assert_eq!(
            judged(&folder, "A.java", &[("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC")])["verdict"],
            "OK"
        );
    }
}

#[test]
fn an_executable_may_have_a_sanitizer() {
    if have(&["gcc"]) {
        let folder = Folder::new().with("a.c", in_c("block = malloc(9); block = 0"));
        run(
            Command::new("gcc").args(["-fsanitize=address", "a.c"]).current_dir(folder.path("")),
            "",
        )
        .answer();
        assert_eq!(judged(&folder, "a.out", &[])["verdict"], "OK");
    }
}

#[test]
fn another_standard_is_tried_and_named_but_none_is_permissive() {
    if !have(&["g++"]) {
        return;
    }
    assert_verdict("CE", &[("a.cpp", "int main() { char c = 0; return c == \"1\"; }")]);
    let narrowing = "int main() { auto x = 1; char c{300}; }";
    assert_verdict("CE", &[("a.cpp", narrowing)]);
    let newer = "#include <cstdio>\n#include <string_view>\nint main() { if (std::string_view(\"ab\").contains('a')) puts(\"NIE\"); }";
    let older = "#include <cstdio>\n#include <array>\nusing namespace std;\nint data;\nint main() { [](auto x) { puts(x + data); }(\"NIE\"); }";
    for (source, standard) in [(newer, "C++23"), (older, "C++14")] {
        let report = assert_verdict("OK", &[("a.cpp", source)]);
        assert!(report["notes"][0].as_str().unwrap().contains(standard), "{report}");
    }
}

const CPP_20: &str =
    "#include <cstdio>\ntemplate <class T> concept any = true;\nint main() { puts(\"NIE\"); }\n";

#[test]
fn only_the_true_error_is_shown_under_the_files_name() {
    if have(&["g++"]) {
        let report = assert_verdict("CE", &[("mine.cc", &CPP_20.replace("\");", "\")"))]);
        let errors: Vec<_> = report["compiler_output"]
            .as_str()
            .unwrap()
            .lines()
            .filter(|line| line.contains("error"))
            .collect();
        assert!(errors.len() == 1 && errors[0].starts_with("mine.cc:3:"), "{errors:?}");
    }
}

#[test]
fn clang_alone_will_do() {
    if !have(&["clang++", "ld"]) {
        return;
    }
    let folder = Folder::new().with("a.cpp", CPP_20).with("bin/.keep", "");
    for tool in ["clang++", "ld"] {
        let path = run(Command::new("sh").args(["-c", "command -v $0", tool]), "").answer();
        symlink(path.trim(), folder.path("bin").join(tool)).unwrap();
    }
    let path = folder.path("bin");
    assert_eq!(judged(&folder, "a.cpp", &[("PATH", path.to_str().unwrap())])["verdict"], "OK");
    let functions = "template <class T> concept any = true;\nvoid init(int) {} void new_figure(int) {} int get_position() { return 0; } int get_rotation() { return 0; }";
    let folder = folder.with("b.cpp", functions);
    let mut command = command("judge tetris b.cpp --input -");
    assert!(
        run(command.env("PATH", path).current_dir(folder.path("")), "1 1")
            .answer()
            .contains("OK, accepted")
    );
}

#[test]
fn modules_beside_the_file_are_found() {
    assert_verdict(
        "OK",
        &[
            ("a.rs", "mod words; fn main() { println!(\"{}\", words::NO); }"),
            ("words.rs", "pub const NO: &str = \"NIE\";"),
        ],
    );
    if have(&["python3", "javac"]) {
        let modules = [
            ("a.py", "import solution"),
            ("solution.py", "from words.no import NO\nprint(NO)"),
            ("words/no.py", "NO = 'NIE'"),
        ];
        assert_verdict("OK", &modules);
        let main =
            "class Main { public static void main(String[] a) { System.out.println(Words.NO); } }";
        assert_verdict(
            "OK",
            &[
                ("a.java", main),
                ("Words.java", "class Words { static String NO = \"NIE\"; }"),
                ("Main.java", "another's"),
            ],
        );
    }
}

#[test]
fn a_source_may_come_through_a_pipe() {
    let folder = Folder::new().with("in", "7 25 32 40");
    let run = folder.gridproof("judge szachownica /dev/stdin --language c --input in", in_c(""));
    assert!(run.answer().contains("OK, accepted"));
}

#[test]
fn java_starts_in_the_files_first_class() {
    if have(&["javac"]) {
        let class = |name, word| {
            format!(
                "class {name} {{ public static void main(String[] a) {{ System.out.println(\"{word}\"); }} }}\n"
            )
        };
        assert_verdict("OK", &[("Main.java", &(class("Main", "NIE") + &class("Draft", "TAK")))]);
    }
}

#[test]
fn a_huge_file_is_too_much_output_in_python_too() {
    if have(&["python3"]) {
        assert_verdict(
            "OLE",
            &[(
                "a.py",
                "file = open('f', 'wb')\nfor _ in range(33): file.write(bytes(1 << 20))\nprint('NIE')",
            )],
        );
    }
}

#[test]
fn a_crash_has_its_line() {
    for (compiler, name, source) in [
        ("gcc", "a.c", "int *volatile p;\nint main() {\n  return *p;\n}"),
        ("gcc", "a.c", "volatile int zero, one = 1;\nint main() {\n  return one / zero;\n}"),
        (
            "g++",
            "my a.cpp",
            "#include <vector>\nint main() {\n  return std::vector<int>(1).at(2);\n}",
        ),
        (
            "rustc",
            "a.rs",
            "fn main() {\n  let n = std::env::args().count();\n  println!(\"{}\", vec![1][n]);\n}",
        ),
        ("python3", "a.py", "def f():\n  x = 0\n  return 1 / x\nf()"),
        (
            "javac",
            "a.java",
            "public class Main {\n  public static void main(String[] a) {\n    System.out.println(a[0]);\n}}",
        ),
        ("fpc", "a.pas", "var p: ^longint;\nbegin p := nil;\n  writeln(p^)\nend."),
    ] {
        if have(&[compiler]) {
            let report = crate::judge::judge_file(
                "szachownica",
                name,
                source,
                "--input - --time-limit 20",
                "7 25 32 40",
            );
            assert_eq!(report["counterexample"]["crash_place"], format!("{name}:3"), "{report}");
        }
    }
}
