//! `gridproof statement`

use std::fs;

use serde_json::json;

use crate::support::{Folder, gridproof, in_repository};

const TASKS: [&str; 3] = ["klasy", "szachownica", "tetris"];

fn folder_of(files: &[(&str, &str)]) -> Folder {
    files.iter().fold(Folder::new(), |folder, (name, content)| folder.with(name, content))
}

#[test]
fn a_built_in_statement_stands_alone() {
    for task in TASKS {
        let text = gridproof(&format!("statement {task}"), "").answer();
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
        assert!(!["](", "examples/", "```"].iter().any(|markup| text.contains(markup)), "{text}");
        let flowing = text.replace('\n', " ");
        assert!(flowing.contains(" s. The time limit is ours"), "{text}");

        // No word of the source is lost.
        let source = fs::read_to_string(in_repository(&format!("tasks/{task}/statement.md")));
        let source = source.unwrap().replace("in [examples/](examples/)", "");
        let mut rest = flowing.as_str();
        for word in source.split_whitespace().filter(|word| !word.starts_with(['#', '`'])) {
            rest = rest.split_once(word).unwrap_or_else(|| panic!("{task} lacks {word}")).1;
        }

        for file in fs::read_dir(in_repository(&format!("tasks/{task}/examples"))).unwrap() {
            let path = file.unwrap().path();
            let (number, side) = (path.file_stem().unwrap(), path.extension().unwrap());
            let content = fs::read_to_string(&path).unwrap();
            let example =
                format!("Example {}, {}put:\n{content}", number.display(), side.display());
            assert!(text.contains(&example), "{text} lacks {example}");
        }
    }
}

/// Each starter builds, and runs to its end.
#[cfg(target_os = "linux")]
fn check_starters(language: &str, extension: &str, tools: &[&str]) {
    if !crate::support::have(tools) {
        return;
    }
    let inputs = ["5 POLUDNIE PRAWO\n2 4 2 3\n", "3 2 5 7\n", "5\n2\n2\n2\n2\n2\n"];
    for (task, input) in TASKS.into_iter().zip(inputs) {
        let (folder, file) = (Folder::new().with("in", input), format!("start.{extension}"));
        folder.gridproof(&format!("statement {task} --starter {language} -o {file}"), "").answer();
        assert!(folder.read(&file).contains("TODO"));
        let run = folder.gridproof(&format!("judge {task} {file} --input in --format json"), "");
        let report: serde_json::Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
        assert_eq!(report["verdict"], "WA", "{task}: {report}");
    }
}

#[cfg(target_os = "linux")]
mod starters_build_in {
    use super::check_starters;

    #[test]
    fn c() {
        check_starters("c", "c", &[]);
    }

    #[test]
    fn cpp() {
        check_starters("cpp", "cpp", &["g++"]);
    }

    #[test]
    fn rust() {
        check_starters("rust", "rs", &[]);
    }

    #[test]
    fn python() {
        check_starters("python", "py", &["python3"]);
    }

    #[test]
    fn java() {
        check_starters("java", "java", &["javac", "java"]);
    }

    #[test]
    fn pascal() {
        check_starters("pascal", "pas", &["fpc"]);
    }
}

#[test]
fn a_starter_is_its_file() {
    let file = fs::read_to_string(in_repository("tasks/tetris/starters/starter.cpp")).unwrap();
    assert_eq!(gridproof("statement TETRIS --starter C++", "").answer(), file);
    let answer = gridproof("statement tetris --starter cpp --format json", "").json();
    assert_eq!(answer, json!({"language": "c++", "starter": file}));
}

#[test]
fn a_kattis_package_is_shown_in_english_with_its_samples() {
    let folder = folder_of(&[
        ("klasy/statement/problem.de.md", "Addiere."),
        ("klasy/statement/problem.en.pdf", "%PDF"),
        ("klasy/statement/problem.en.tex", "Add\x1b[2J them.\r\n"),
        ("klasy/data/sample/1.in", "1 2"),
        ("klasy/data/sample/1.ans", "3\x07\n"),
        ("klasy/data/sample/2.in", "seed 7\n"),
        ("klasy/data/sample/2.interaction", "<2 2\n>4\n"),
        ("klasy/data/sample/3.in", "seed 8\n"),
        ("klasy/data/sample/3.in.statement", "3 3\n"),
        ("klasy/data/sample/3.ans", "for the checker\n"),
        ("klasy/data/sample/3.out", "6\n"),
        ("klasy/data/secret/1.in", "5 5\n"),
    ]);
    assert_eq!(
        folder.gridproof("statement ./klasy", "").answer(),
        "Add\u{FFFD}[2J them.\n\nExample 1, input:\n1 2\n\nExample 1, output:\n3\u{FFFD}\n\n\
         Example 2, with < before what is read and > before what is written:\n<2 2\n>4\n\n\
         Example 3, input:\n3 3\n\nExample 3, output:\n6\n"
    );
    assert!(folder.gridproof("statement klasy", "").answer().starts_with("Klasy\n=====\n"));
    folder.gridproof("statement ./klasy --starter c", "").assert_refused("has no starters");
}

#[test]
fn a_sinol_package_names_its_pdf_and_shows_group_0() {
    let folder = folder_of(&[
        ("doc/sumzad.pdf", "%PDF"),
        ("doc/sumopr.tex", "The editorial."),
        ("in/sum0.in", "1 2\n"),
        ("out/sum0.out", "3\n"),
        ("in/sum0b.in", "2 2\n"),
        ("in/sum10a.in", "5 5\n"),
    ]);
    assert_eq!(
        folder.gridproof("statement . --format json", "").json(),
        json!({
            "statement": "The statement is the package's file doc/sumzad.pdf.\n",
            "examples": [{"input": "1 2\n", "output": "3\n"}, {"input": "2 2\n", "output": null}],
        })
    );
    let run = folder.with("doc/sumzad.tex", b"Dodaj \xb3adnie.").gridproof("statement .", "");
    assert!(run.stdout.starts_with("Dodaj \u{FFFD}adnie.\n") && run.stderr.contains("UTF-8"));
}

#[test]
fn an_exported_zip_is_shown() {
    let folder = Folder::new();
    folder.gridproof("export szachownica --to domjudge -o board.zip", "").answer();
    let text = folder.gridproof("statement board.zip", "").answer();
    assert!(text.contains("Three cells are cut out") && text.ends_with("output:\nNIE\n"), "{text}");
}

#[test]
fn what_has_no_statement_is_refused() {
    let folder = folder_of(&[("empty/problem.yaml", ""), ("notes.zip", "words")]);
    folder.gridproof("statement tetriss", "").assert_refused("did you mean tetris?");
    folder.gridproof("statement -", "").assert_refused("name its file");
    folder.gridproof("statement empty", "").assert_refused("empty: found no statement");
    folder.gridproof("statement notes.zip", "").assert_refused("no archive");
    folder
        .gridproof("statement notes.zip -o notes.zip --format text", "")
        .assert_refused("destroy");
    folder.gridproof("statement klasy --starter executable", "").assert_refused("pascal");

    let huge = folder_of(&[("data/sample/1.in", "")]);
    fs::File::create(huge.path("data/sample/1.ans")).unwrap().set_len(17 << 20).unwrap();
    huge.gridproof("statement .", "").assert_refused("over 16 MiB");
}
