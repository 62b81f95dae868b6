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
        .with_script("class/group b/right", &format!("exec '{GRIDPROOF}' solve szachownica"))
}

#[test]
fn a_folder_gives_a_row_for_each_solution() {
    let run = class().gridproof(&format!("{JUDGE} class missing.c"), "");
    assert_eq!(run.code, Some(1));
    assert!(run.stderr.contains("left out 1 file") && run.stderr.contains("notes.txt"), "{run:?}");
    let lines: Vec<_> = run
        .stdout
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let starts = [
        "file verdict score ",
        "class/=1+1, \"x\".c RE 0 RE 0",
        "class/broken.c CE 0",
        "class/group b/right OK 100",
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
    assert_eq!(row["file"], "class/group b/right");
}

#[test]
fn no_solution_is_lost_and_none_is_no_success() {
    let folder = class().with("empty/notes.txt", "");
    folder.gridproof("judge klasy empty", "").assert_refused("found no solution");
    folder
        .gridproof("judge klasy class --output class/broken.c", "")
        .assert_refused("would destroy it");
}
