//! Many solutions, in one table.

use serde_json::Value;

use crate::support::*;

const JUDGE: &str = "judge szachownica --time-limit 20";

fn class() -> Folder {
    Folder::new()
        .with("class/=1+1, \"x\".c", "int main() { return 1; }")
        .with("class/broken.c", "int main( {")
        .with("class/notes.txt", "")
        .with("class/._broken.c", "")
        .with("class/group b/.keep", "")
        .with("class/group b/venv/lib/site.py", "")
        .with("class/group b/cmake-build-debug/probe.c", "")
        .with(
            "class/group b/right.c",
            std::fs::read(in_repository("tests/files/solutions/szachownica.c")).unwrap(),
        )
}

#[test]
fn a_folder_gives_a_row_for_each_solution() {
    let run = class()
        .with("class/group b/CMakeCache.txt", "")
        .gridproof(&format!("{JUDGE} class missing.c"), "");
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("left out 2 files") && run.stderr.contains("notes.txt"), "{run:?}");
    let lines: Vec<_> = run
        .stdout
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let starts = [
        "file verdict score ",
        "class/=1+1, \"x\".c RE 0 RE 0",
        "class/broken.c CE 0",
        "class/group b/right.c OK 100",
        "missing.c ERROR 0",
        "",
        "missing.c: can't read it",
    ];
    assert_eq!(lines.len(), starts.len(), "{run:?}");
    assert!(lines.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{run:?}");
}

#[test]
fn in_csv_a_name_stays_text() {
    let folder = class();
    let mut command = command(&format!("{JUDGE} --output ../scores.csv broken.c"));
    assert_eq!(
        run(command.arg("=1+1, \"x\".c").current_dir(folder.path("class")), "").code,
        Some(1)
    );
    let table = folder.read("scores.csv");
    let starts = ["file,verdict,score,", "broken.c,CE,0,0,", "\"'=1+1, \"\"x\"\".c\",RE,0,0,"];
    assert!(
        table.lines().count() == 3
            && table.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{table}"
    );
}

#[test]
fn json_is_an_object_a_line_and_success_needs_them_all() {
    let folder = class();
    let options = "--format json --input -";
    let run = folder.gridproof(&format!("{JUDGE} class {options}"), "7 25 32 40");
    let rows: Vec<Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        rows.iter().map(|row| row["verdict"].as_str().unwrap()).collect::<Vec<_>>(),
        ["RE", "CE", "OK"]
    );
    assert_eq!(rows[1]["file"], "class/broken.c");
    let mut command = command(&format!("{JUDGE} {options}"));
    let row = crate::support::run(
        command.arg("class/group b").current_dir(folder.path("")),
        "7 25 32 40",
    )
    .json();
    assert_eq!(row["file"], "class/group b/right.c");
}

#[test]
fn no_solution_is_lost_and_none_is_no_success() {
    let folder = class().with("empty/notes.txt", "");
    folder.gridproof("judge klasy empty", "").assert_refused("found no solution");
    folder
        .gridproof("judge klasy class --output class/broken.c", "")
        .assert_refused("would destroy it");
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn every_pupil_in_moodles_zip_gets_a_row() {
    let (main, word) = (in_c("puts(\n#include \"word.h\"\n)"), b"\"NIE\"");
    let own = zip(&[("hw/main.c", main.as_bytes()), ("hw/word.h", word)]);
    let class = zip(&[
        ("Anna Żak_11_assignsubmission_file/main.c", main.as_bytes()),
        ("Anna Żak_11_assignsubmission_file/word.h", word),
        ("Bob_12_assignsubmission_file/hw.zip", &own),
        ("Cyril_13_assignsubmission_file/hw.zip", &own[..40]),
        ("Dora_14_assignsubmission_onlinetext/onlinetext.html", b"<p>"),
        ("Ewa_15_assignsubmission_file_main.c", main.as_bytes()),
        ("Fay_16_assignsubmission_file/a.c", b"int say(); int main() { say(); }"),
        (
            "Fay_16_assignsubmission_file/b.c",
            b"int puts(const char *); int say() { return puts(\"NIE\"); }",
        ),
        ("Fay_16_assignsubmission_onlinetext/onlinetext.html", b"<p>"),
        ("word.h", word),
    ]);
    let folder =
        Folder::new().with("c.zip", &class).with("cut.zip", &class[..99]).with("in", "7 25 32 40");
    let run = folder.gridproof(&format!("{JUDGE} c.zip --input in --format csv"), "");
    let rows: Vec<_> =
        run.stdout.lines().skip(1).map(|row| row.split(",0,").next().unwrap()).collect();
    let expected = [
        "c.zip/Anna Żak_11_assignsubmission_file/main.c,OK",
        "c.zip/Bob_12_assignsubmission_file/hw.zip/hw/main.c,OK",
        "c.zip/Cyril_13_assignsubmission_file/hw.zip,ERROR",
        "c.zip/Ewa_15_assignsubmission_file_main.c,CE",
        "c.zip/Fay_16_assignsubmission_file,OK",
        "c.zip/Dora_14_assignsubmission_onlinetext,ERROR",
    ];
    assert_eq!(rows, expected, "{run:?}");
    let inner = "szachownica c.zip/Bob_12_assignsubmission_file/hw.zip/hw/main.c --input in";
    folder.assert_judged(inner, "OK", 0.0);
    folder.gridproof("judge klasy cut.zip", "").assert_refused("cut.zip: the zip is damaged");
    assert_eq!(folder.names(), ["c.zip", "cut.zip", "in"]);
}

#[test]
fn a_run_bit_makes_no_program() {
    let folder = Folder::new().with("a.kt", "echo NIE");
    std::fs::set_permissions(
        folder.path("a.kt"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    folder.gridproof("judge szachownica a.kt", "").assert_refused("unknown kind of file");
}

#[test]
fn a_row_says_if_it_builds_on_another() {
    let folder = Folder::new()
        .with("t/1.in", "")
        .with("t/1.out", "1")
        .with("class/3a/anna.c", "#include <stdio.h>\nint main() { puts(\"1\"); }")
        .with("class/3a/bob.c", "#include \"anna.c\"");
    let table = folder.gridproof("judge t class --format csv", "").stdout;
    let noted = Vec::from_iter(table.lines().filter(|row| row.contains("it may use anna.c")));
    assert!(noted.len() == 1 && noted[0].contains("bob.c"), "{table}");
    let apart = folder.gridproof("judge t class/3a --format csv", "").stdout;
    assert!(apart.contains("bob.c,CE") && !apart.contains("it may use"), "{apart}");
}
