//! Builds are kept between runs, and never outlive what they were made from.

use std::fs;
use std::os::unix::fs::MetadataExt;

use crate::support::*;

const STRESS: &str = "stress a.c --generator gen.c --reference b.c --tests 3 --shrink-seconds 0";

fn setup() -> Folder {
    Folder::new()
        .with("a.c", in_c("puts(\n#include \"word.h\"\n)"))
        .with("word.h", "\"1\"")
        .with("b.c", in_c("puts(\"1\")"))
        .with("gen.c", in_c("puts(argv[1])"))
        .with("t/1.in", "")
        .with("t/1.out", "1")
        .with("tmp/.keep", "")
}

/// With a cache of the test's own.
fn code_of(folder: &Folder, arguments: &str) -> Option<i32> {
    let mut command = command(arguments);
    command.env("XDG_CACHE_HOME", folder.path("cache")).env("TMPDIR", folder.path("tmp"));
    command.env("CPATH", folder.path("include"));
    let run = run(command.current_dir(folder.path("")), "");
    assert_ne!(run.code, Some(2), "{run:?}");
    run.code
}

/// Each entry's path and inode, which changes when it is built again.
fn entries(folder: &Folder) -> Vec<(std::path::PathBuf, u64)> {
    let files = fs::read_dir(folder.path("cache/gridproof/builds")).unwrap().map(Result::unwrap);
    let mut entries: Vec<_> =
        files.map(|file| (file.path(), file.metadata().unwrap().ino())).collect();
    entries.sort();
    entries
}

/// A header that is as new as the build isn't trusted.
fn aged(folder: Folder) -> Folder {
    std::thread::sleep(std::time::Duration::from_millis(50));
    folder
}

#[test]
fn only_what_has_changed_is_built_again() {
    let folder = aged(setup());
    assert_eq!(code_of(&folder, STRESS), Some(0));
    let first = entries(&folder);
    assert_eq!((code_of(&folder, STRESS), entries(&folder)), (Some(0), first.clone()));
    let folder = aged(folder.with("word.h", "\"2\""));
    assert_eq!(code_of(&folder, STRESS), Some(1));
    let now = entries(&folder);
    assert!(
        now.len() == first.len() + 1 && first.iter().all(|entry| now.contains(entry)),
        "{now:?}"
    );
}

#[test]
fn a_system_header_a_flag_and_a_module_each_count() {
    let folder =
        aged(setup().with("a.c", in_c("puts(\n#include <far.h>\n)")).with("include/far.h", "WORD"));
    assert_eq!(code_of(&folder, "judge t a.c --flags -DWORD=\\\"1\\\""), Some(0));
    assert_eq!(code_of(&folder, "judge t a.c --flags -DWORD=\\\"2\\\""), Some(1));
    let folder = folder.with("include/far.h", "\"1\" ");
    assert_eq!(code_of(&folder, "judge t a.c --flags -DWORD=\\\"2\\\""), Some(0));

    let folder = folder
        .with("a.rs", "mod word; fn main() { print!(\"{}\", word::IT) }")
        .with("word.rs", "pub const IT: u8 = 1;");
    let before = entries(&folder).len();
    assert_eq!([0; 2].map(|_| code_of(&folder, "judge t a.rs")), [Some(0); 2]);
    assert_eq!(entries(&folder).len(), before + 1);
    assert_eq!(code_of(&folder.with("word.rs", "pub const IT: u8 = 2;"), "judge t a.rs"), Some(1));
}

#[test]
fn two_runs_at_once_and_damaged_entries_do_no_harm() {
    let folder = aged(setup());
    std::thread::scope(|scope| {
        let runs = [0; 2].map(|_| scope.spawn(|| code_of(&folder, STRESS)));
        assert_eq!(runs.map(|run| run.join().unwrap()), [Some(0); 2]);
    });
    for (index, (path, _)) in entries(&folder).iter().enumerate() {
        let mut bytes = fs::read(path).unwrap();
        let half = bytes.len() / 2;
        if index % 2 == 0 {
            bytes.truncate(half)
        } else {
            bytes[half..half + 999].fill(1)
        }
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(code_of(&folder, STRESS), Some(0));
}

#[test]
fn no_program_can_read_or_write_the_cache() {
    let folder = setup();
    let builds = folder.path("cache/gridproof/builds").display().to_string();
    let folder = folder.with_script("reader", &format!("ls '{builds}' >&2 && echo 1"));
    let folder = folder.with_script("writer", &format!("touch '{builds}/x' && echo 1"));
    for program in ["reader", "writer"] {
        assert_eq!(code_of(&folder, &format!("judge t {program}")), Some(1));
        assert_eq!(code_of(&folder, &format!("judge t {program} --no-sandbox")), Some(0));
    }
}

#[test]
fn a_header_that_appears_counts() {
    let source = in_c("\n#if __has_include(<new/it.h>)\nputs(\"2\");\n#endif\nputs(\"1\")");
    let folder = aged(setup().with("a.c", source).with("include/new/.keep", ""));
    assert_eq!(code_of(&folder, "judge t a.c"), Some(0));
    assert_eq!(code_of(&folder.with("include/new/it.h", ""), "judge t a.c"), Some(1));
}
