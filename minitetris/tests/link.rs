//! Links C and C++ programs against the static library. `.ci/releasable` tries its release build.

// The library's name and the compilers' flags are those of Unix.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use gridproof::tetris::{Figure, MiniPlayer};

const HERE: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(SCRATCH).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    assert!(
        cargo
            // These select the features of `cargo test --workspace`, so its engines are reused.
            .args(["build", "-q", "--workspace", "--lib", "--test", "link", "--target-dir"])
            .arg(target)
            .current_dir(HERE)
            .status()
            .unwrap()
            .success()
    );
    target.join("debug/libminitetris.a")
});

fn build(compiler: &str, file_name: &str, source: &str) -> PathBuf {
    let path = Path::new(SCRATCH).join(file_name);
    let program = path.with_extension("exe");
    fs::write(&path, source).unwrap();
    let mut compile = Command::new(compiler);
    compile
        .args(["-Wall", "-Werror", "-s", "-I", HERE, "-o"])
        .args([&program, &path, &LIBRARY])
        .arg("-lm");
    assert!(compile.status().unwrap().success());
    program
}

fn run(program: &Path, input: &str) -> Output {
    let input_file = program.with_extension("in");
    fs::write(&input_file, input).unwrap();
    Command::new(program).stdin(fs::File::open(input_file).unwrap()).output().unwrap()
}

fn assert_plays_the_strategy(compiler: &str, file_name: &str, source: &str) {
    let types: Vec<u32> = (0..1000u32).map(|index| index.pow(2) / 7 % 3 + 1).collect();
    let input: String = [1000].iter().chain(&types).map(|number| format!("{number}\n")).collect();
    let mut player = MiniPlayer::new();
    let moves = types.iter().map(|&number| player.play(Figure::from_type(number).unwrap()));
    let expected: String =
        moves.map(|chosen| format!("{} {}\n", chosen.position, chosen.rotation)).collect();
    assert_eq!(
        String::from_utf8(run(&build(compiler, file_name, source), &input).stdout).unwrap(),
        expected
    );
}

fn sample_grader() -> String {
    fs::read_to_string(Path::new(HERE).join("../tasks/tetris/grader.c")).unwrap()
}

#[test]
fn c_graders_link_with_either_spelling() {
    assert_plays_the_strategy("cc", "plain.c", &sample_grader());
    let polish = sample_grader()
        .replace("get_position()", "(getRotation(), getPosition())")
        .replace("get_rotation", "getRotation");
    assert_plays_the_strategy("cc", "polish.c", &polish);
}

#[test]
fn cpp_graders_link_with_our_header_or_their_own() {
    if Command::new("c++").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "c++ is missing");
        return std::io::Write::write_all(&mut std::io::stderr(), b"skipped: needs c++\n").unwrap();
    }
    assert_plays_the_strategy("c++", "ours.cpp", &sample_grader());
    let declarations =
        "void init(int); void new_figure(int); int get_position(); int get_rotation();";
    assert_plays_the_strategy(
        "c++",
        "theirs.cpp",
        &sample_grader().replace("#include \"tetris.h\"", declarations),
    );
}

#[test]
fn misuse_gets_a_message() {
    let cases = [
        ("new_figure(1);", "new_figure: called before init"),
        ("get_rotation();", "get_rotation: called before init"),
        (
            "init(1); new_figure(1); init(1); get_position();",
            "get_position: called before new_figure",
        ),
        ("init(-1);", "init: found n = -1, expected 0 or more figures"),
        ("init(1); new_figure(4);", "new_figure: found the type 4, expected 1, 2 or 3"),
        ("init(1); new_figure(-1);", "new_figure: found the type -1, expected 1, 2 or 3"),
        (
            "init(1); new_figure(1); new_figure(1);",
            "new_figure: called more often than init(1) announced",
        ),
    ];
    let branches: String = ('a'..)
        .zip(cases)
        .map(|(key, (calls, _))| format!("case '{key}': {calls} break;\n"))
        .collect();
    let main = format!("int main(void) {{ switch (getchar()) {{ {branches} }} return 0; }}\n");
    let program =
        build("cc", "misuse.c", &format!("#include <stdio.h>\n#include \"tetris_c.h\"\n{main}"));
    for (key, (_, message)) in ('a'..).zip(cases) {
        let output = run(&program, &key.to_string());
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(String::from_utf8(output.stderr).unwrap(), format!("minitetris: {message}\n"));
    }
}
