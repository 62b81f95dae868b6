//! What the project has written down: the manual's examples, and proofs from released versions.

use std::fs;

use crate::support::*;

/// Files under tests/proofs are never changed or removed. Each has its claim beside it.
#[test]
fn released_proofs_still_verify() {
    let paths =
        fs::read_dir(in_repository("tests/proofs")).unwrap().map(|entry| entry.unwrap().path());
    let proofs: Vec<_> = paths.filter(|path| path.extension().unwrap() == "json").collect();
    assert!(proofs.len() >= 15);
    for proof in proofs {
        assert_eq!(
            gridproof("verify", fs::read(&proof).unwrap()).answer(),
            fs::read_to_string(proof.with_extension("txt")).unwrap()
        );
    }
}

/// One of them runs the judge in its sandbox.
#[test]
#[cfg(target_os = "linux")]
fn the_manuals_examples_print_what_it_says() {
    use std::path::Path;
    use std::process::Command;

    let pages = fs::read_dir(in_repository("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    let path = format!(
        "{}:{}",
        Path::new(GRIDPROOF).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut examples = 0;
    for page in pages.chain([in_repository("README.md")]) {
        let folder = Folder::new();
        std::os::unix::fs::symlink(in_repository("tasks"), folder.path("tasks")).unwrap();
        let text = fs::read_to_string(&page).unwrap();
        for block in
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0)
        {
            for example in block.split("\n$ ").skip(1) {
                let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
                let run = run(
                    Command::new("sh")
                        .args(["-c", line])
                        .env("PATH", &path)
                        .current_dir(folder.path("")),
                    "",
                );
                assert_eq!(
                    (run.stdout.trim_end(), run.stderr.as_str()),
                    (expected, ""),
                    "{}: {line}",
                    page.display()
                );
                examples += 1;
            }
        }
    }
    assert!(examples >= 15);
}

#[test]
fn completions_and_the_manual_page_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(gridproof(&format!("completions {shell}"), "").answer().contains("pieces-file"));
    }
    let page = gridproof("man", "").answer();
    assert!(
        page.contains(".SH \"GRIDPROOF DOMINO COUNT\"") && page.contains(r"\-\-modulo"),
        "{page}"
    );
}
