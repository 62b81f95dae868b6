//! The small setups of `tests/files/`, each with the outcomes that are right.

use std::fs;

use serde_json::Value;

use crate::support::*;

/// The last line of the answer, with the exit code.
fn outcome(folder: &Folder, arguments: &str) -> Value {
    let run = folder.gridproof(&format!("{arguments} --format json"), "");
    let mut outcome: Value =
        serde_json::from_str(run.stdout.lines().last().unwrap_or("{}")).unwrap();
    outcome["exit"] = run.code.into();
    outcome["stderr"] = run.stderr.into();
    outcome
}

/// Returns the names of those that come out wrong with `flags`.
fn wrong_cases(file: &str, most: usize, flags: &str) -> Vec<String> {
    let mut wrong = Vec::new();
    for line in fs::read_to_string(in_repository(file)).unwrap().lines().take(most) {
        let (case, mut folder) = (serde_json::from_str::<Value>(line).unwrap(), Folder::new());
        let (here, mut files) = (folder.path("").display().to_string(), Vec::new());
        for (name, text) in case["files"].as_object().unwrap() {
            let text = text.as_str().unwrap().replace("$DIR", &here);
            let bytes: Vec<u8> = match case["encoding"].as_str() {
                Some("latin-1") => text.chars().map(|c| c as u8).collect(),
                _ => text.into(),
            };
            folder = folder.with(name, &bytes);
            files.push((name, bytes));
        }
        let words = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let (before, outcome) =
            (folder.names(), outcome(&folder, &(Vec::from_iter(words).join(" ") + flags)));
        let fits = |right: &Value| {
            right.as_object().unwrap().iter().all(|(key, value)| outcome[key] == *value)
        };
        let is_kept = |(name, bytes): &(&String, Vec<u8>)| {
            fs::read(folder.path(name)).is_ok_and(|now| now == *bytes)
        };
        if !(case["right"].as_array().unwrap().iter().any(fits)
            && files.iter().all(is_kept)
            && folder.names() == before)
        {
            wrong.push(format!("{}: {outcome}", case["name"]));
        }
    }
    wrong
}

#[test]
fn the_judges_cases_come_out_right() {
    if have(&["python3"]) {
        assert_eq!(wrong_cases("tests/files/judge.jsonl", usize::MAX, ""), [""; 0]);
    }
}

#[test]
fn the_cases_of_stress_come_out_right() {
    if have(&["python3"]) {
        // The verdict is all that they ask for.
        assert_eq!(
            wrong_cases("tests/files/stress.jsonl", usize::MAX, " --shrink-seconds 0.2"),
            [""; 0]
        );
    }
}

#[test]
fn without_the_sandbox_the_first_three_cheats_work() {
    if have(&["python3"]) {
        assert_eq!(wrong_cases("tests/files/judge.jsonl", 3, " --no-sandbox").len(), 3);
    }
}
