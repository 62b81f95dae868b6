//! `gridproof export`: the folder that it writes. The programs in it are for judges that run Linux.

#[cfg(target_os = "linux")]
mod domjudge;
#[cfg(target_os = "linux")]
mod graders;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(target_os = "linux")]
mod kattis;
#[cfg(target_os = "linux")]
mod programs;
#[cfg(target_os = "linux")]
mod sio2;

use std::fs;

use crate::support::{Folder, command, exported, run};

#[test]
fn statements_keep_the_credit_and_need_no_checkout() {
    let (klasy, szachownica) = (exported("klasy", "kattis"), exported("szachownica", "sinol"));
    for (statement, credit) in [
        (klasy.read("package/problem_statement/problem.en.tex"), "Kędzierski and Błażej Osiński"),
        (szachownica.read("package/doc/szazad.tex"), "Wojciech Rytter"),
    ] {
        assert!(statement.contains(credit) && !statement.contains("]("), "{statement}");
    }
}

#[test]
fn an_empty_folder_is_filled_in_place() {
    let folder = Folder::new();
    folder.gridproof("export tetris --to sinol --output .", "").answer();
    assert_eq!(folder.names(), ["config.yml", "doc", "in", "out", "prog"]);
}

#[test]
fn a_name_in_zip_gives_a_zip_in_any_format() {
    for (format, name, entry) in
        [("kattis", "x.zip", "problem.yaml"), ("sinol", "x.ZIP", "sza/config.yml")]
    {
        let folder = Folder::new();
        folder.gridproof(&format!("export szachownica --to {format} -o {name}"), "").answer();
        let zip = String::from_utf8_lossy(&fs::read(folder.path(name)).unwrap()).into_owned();
        assert!(zip.starts_with("PK\x03\x04") && zip.contains(&format!("\0{entry}")), "{format}");
        assert!(folder.gridproof(&format!("statement {name}"), "").answer().contains("\nNIE\n"));
    }
}

#[test]
fn anything_but_a_new_or_empty_folder_is_refused_and_left_alone() {
    let folder = Folder::new().with("notes", "mine");
    for (output, message) in [
        (".", "found notes in it, expected a new or empty folder"),
        ("notes", "found a file"),
        ("missing/package", "the folder above it doesn't exist"),
        ("-", "name a folder"),
    ] {
        let arguments = format!("export tetris --to kattis --output {output}");
        folder.gridproof(&arguments, "").assert_refused(message);
        assert_eq!((folder.names(), folder.read("notes")), (vec!["notes".into()], "mine".into()));
    }
}

#[test]
fn a_name_that_verifyproblem_rejects_gets_a_notice() {
    let folder = Folder::new();
    let mut export = command("export tetris --to kattis --output");
    let run = run(export.arg(folder.path("Mini Tetris/")), "");
    assert!(run.code == Some(0) && run.stderr.contains("only a-z and 0-9"), "{run:?}");
    assert!(fs::exists(folder.path("Mini Tetris/problem.yaml")).unwrap());
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_nothing() {
    for output in ["package", "."] {
        let folder = Folder::new();
        let script = format!("ulimit -f 4; exec \"$0\" export tetris --to sinol --output {output}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, crate::support::GRIDPROOF]).current_dir(folder.path(""));
        run(&mut shell, "").assert_refused("can't write");
        assert_eq!(folder.names(), [""; 0]);
    }
}
