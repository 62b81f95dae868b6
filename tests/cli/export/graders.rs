//! The exported graders take the solutions that `gridproof judge` takes, under problemtools' command lines.

use std::fs;

use super::exported;
use super::judge::{WHOLE_PROGRAM, build, shell};
use crate::support::{Folder, have, run};

const FUNCTIONS: &str = r#"
#include <stdio.h>
static int last;
__attribute__((constructor)) static void greet(void) { puts("hello"), fflush(stdout); }
void init(int n) { printf("%d figures\n", n); }
void new_figure(int type) { last = type; }
int get_position(void) { return last - 1; }
int get_rotation(void) { return last; }
"#;

fn respelled(source: &str) -> String {
    source.replace("get_position", "getPosition").replace("get_rotation", "getRotation")
}

/// What the program `run` answers to three figures.
fn moves(folder: &Folder) -> String {
    let run = run(&mut shell(folder, "./run"), "3\n1\n3\n2\n");
    assert_eq!(run.code, Some(0), "{run:?}");
    run.stdout
}

#[test]
fn c_and_cpp_link_with_or_without_the_header() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let folder = exported("tetris", "kattis");
    for (language, compiler) in [("c", "gcc -std=gnu17"), ("cpp", "g++ -std=gnu++23")] {
        let include = format!("package/include/{language}");
        let moves_of = |source: &str| {
            fs::write(folder.path(&format!("{include}/solution.{language}")), source).unwrap();
            build(&folder, &format!("{compiler} -O2 -o run {include}/*.{language}"));
            moves(&folder)
        };
        let with_header = format!("#include \"tetris.h\"\n{FUNCTIONS}");
        for source in [
            FUNCTIONS,
            &respelled(FUNCTIONS),
            &respelled(&with_header),
            &format!("{with_header}int main(void) {{ return 1; }}\n"),
        ] {
            assert_eq!(moves_of(source), "0 1\n2 3\n1 2\n", "{language}: {source}");
        }
        assert_eq!(moves_of(WHOLE_PROGRAM), "0 0\n0 0\n0 0\n", "{language}");
    }
}

#[test]
fn rust_may_use_either_spelling() {
    if !have(&["rustc"]) {
        return;
    }
    let folder = exported("tetris", "kattis");
    let functions = "fn init(_: i32) {}\nfn new_figure(_: u8) {}\n\
                     fn get_position() -> usize { 1 }\npub fn get_rotation() -> i32 { 2 }\n";
    for source in [functions, &respelled(functions)] {
        fs::write(folder.path("package/include/rust/solution.rs"), source).unwrap();
        build(&folder, "rustc --crate-type bin --edition 2021 package/include/rust/main.rs -o run");
        assert_eq!(moves(&folder), "1 2\n1 2\n1 2\n", "{source}");
    }
}
