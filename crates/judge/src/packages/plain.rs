//! Reads a plain folder of tests, whose names pair each input with its answer.
//!
//! The words `in`, `input`, `out`, `output`, `ans` and `answer` give a file its role, in its own name or as a
//! folder's. So do `I.` and `O.` at a name's start, and a bare number beside the same with `.a`. Two files are a test if their paths agree in all else.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use gridproof_formats::wording::{counted, harmless};

use crate::error::{Result, refused};
use crate::exec::{Context, Limits};
use crate::files::{authored_files_under, natural_key, within};
use crate::grading::checker::Checker;
use crate::grading::compare::Comparison;
use crate::grading::problem::{Group, Part, Scoring, Test, TestOptions};
use crate::languages::language_of;
use crate::packages::inputs::{as_unix_text, fault_of, is_named_as_input};
use crate::packages::parsed::ParsedPackage;
use crate::packages::rules::Package;
use crate::sorting::sorted_by;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Input,
    Answer,
}

/// `has_checker` may judge without answers.
pub(super) fn read(root: &Path, has_checker: bool, context: Context) -> Result<ParsedPackage> {
    let mut pairs: BTreeMap<String, [Vec<PathBuf>; 2]> = BTreeMap::new();
    let mut others = Vec::new();
    // A compiler's `a.out` is no answer.
    for path in authored_files_under(root)?.into_iter().filter(|it| language_of(it).is_err()) {
        match role_and_key(&within(root, &path)) {
            Some((role, key)) => pairs.entry(key).or_default()[role as usize].push(path),
            None if is_named_as_input(&path) => {
                return Err(fault_of(
                    root,
                    &path,
                    "is named like an input, but can't be read as one; unpack it",
                ));
            }
            None => others.push(harmless(&within(root, &path))),
        }
    }
    if pairs.is_empty() {
        return Err(refused!(
            "found no package and no tests, expected files such as 1.in and 1.out, or a Kattis, Sinol or Polygon package"
        ));
    }
    let needs_answers = !has_checker || pairs.values().any(|[_, answers]| !answers.is_empty());
    let options =
        TestOptions { points: Scoring::FULL / pairs.len() as f64, ..TestOptions::default() };
    let nothing = context.scratch()?.keep().join("answer");
    fs::write(&nothing, "")?;
    let mut tests = Vec::new();
    for (_, [inputs, answers]) in sorted_by(Vec::from_iter(pairs), |pair| natural_key(&pair.0)) {
        let Some(input) = only_one(root, &inputs, context)? else {
            return Err(fault_of(root, &answers[0], "is named like an answer, but has no input"));
        };
        let answer = match only_one(root, &answers, context)? {
            None if needs_answers => return Err(fault_of(root, &inputs[0], "has no answer")),
            answer => answer.unwrap_or(nothing.clone()),
        };
        tests.push(Test::of_files(within(root, &inputs[0]), input, Some(answer), options.clone()));
    }
    let notice =
        format!("judging on a plain folder of {}", counted(tests.len() as u64, "test", "tests"));
    let left_out = format!(
        "left out {} not named as a test: {}",
        counted(others.len() as u64, "file", "files"),
        others[..others.len().min(20)].join(", ")
    );
    let notices = [notice].into_iter().chain((!others.is_empty()).then_some(left_out)).collect();
    let groups = [("examples", Vec::new()), ("tests", tests)];
    let groups =
        groups.map(|(name, tests)| Part::Group(Group::of_tests(name, tests, Scoring::default())));
    let package =
        Package { allows_more_time: true, ..Package::new(Limits::USUAL, Checker::Comparison) };
    let tests = Group::new("", groups, Scoring::default());
    Ok(ParsedPackage { root: root.to_owned(), package, tests, time_rule: None, notices })
}

/// Of the files that have one role in one test. If there are several, they must say the same.
fn only_one(root: &Path, paths: &[PathBuf], context: Context) -> Result<Option<PathBuf>> {
    let Some((first, others)) = paths.split_first() else { return Ok(None) };
    let text = as_unix_text(root, first, context)?;
    for other in others {
        let [first_text, other_text] =
            [text.clone(), as_unix_text(root, other, context)?].map(fs::read);
        if Comparison::default().difference(&first_text?, &other_text?).is_some() {
            let fault = format!(
                "and {} differ, but are named for one test",
                harmless(&within(root, other))
            );
            return Err(fault_of(root, first, fault));
        }
    }
    Ok(Some(text))
}

fn role_of(word: &str) -> Option<Role> {
    match word {
        "in" | "inp" | "input" | "inputs" => Some(Role::Input),
        "out" | "output" | "outputs" | "ans" | "answer" | "answers" => Some(Role::Answer),
        _ => None,
    }
}

/// The key is the path, less what tells its role.
fn role_and_key(path: &str) -> Option<(Role, String)> {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (mut role, mut key) = (None, String::new());
    for folder in folders.split('/') {
        match role_of(&folder.to_lowercase()) {
            None if !folder.is_empty() => key += &format!("{folder}/"),
            named => role = named.or(role),
        }
    }
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let extension = extension.to_lowercase();
    if let Some(role) = role_of(&extension).filter(|_| !stem.eq_ignore_ascii_case("makefile")) {
        return Some((role, key + stem + "."));
    } else if let Some((letter @ ("I" | "O" | "i" | "o"), rest)) = name.split_once('.') {
        return Some((
            if matches!(letter, "I" | "i") { Role::Input } else { Role::Answer },
            key + "." + rest,
        ));
    }
    if !stem.is_empty()
        && stem.bytes().all(|byte| byte.is_ascii_digit())
        && role.is_none()
        && ["", "a"].contains(&&*extension)
    {
        return Some((
            if extension.is_empty() { Role::Input } else { Role::Answer },
            key + stem + ".",
        ));
    }
    let is_data = ["", "txt", "dat"].contains(&&*extension) || extension.parse::<u64>().is_ok();
    let name = if ["txt", "dat"].contains(&&*extension) { stem } else { name };
    // The last such word decides, so that `in_order.out.txt` is an answer.
    let words = name.split(|c: char| !c.is_ascii_alphabetic()).rev();
    // In `testInput`, the word starts at the capital.
    let words = words.flat_map(|word| [word, &word[word.rfind(char::is_uppercase).unwrap_or(0)..]]);
    let named = words.filter_map(|word| Some((word, role_of(&word.to_lowercase())?))).next();
    let (role, rest) = match named
        .filter(|_| is_data && (!name.contains(' ') || name.contains(|c: char| c.is_ascii_digit())))
    {
        Some((word, role)) => (role, name.rsplit_once(word).map(|(a, b)| format!("{a}{b}"))?),
        None => {
            (role.filter(|_| is_data && !name.eq_ignore_ascii_case("readme"))?, format!("{name}."))
        }
    };
    Some((role, key + &rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_pair_up_and_differ_between_tests() {
        let mut keys = Vec::new();
        for (input, answer) in [
            ("1.in", "1.out"),
            ("in_order.IN", "in_order.ans"),
            ("in/a.b.in", "out/a.b.out"),
            ("big/1.in", "big/out/1.out"),
            ("input1.txt", "output1.txt"),
            ("input/input02.txt", "output/output02.txt"),
            ("input.txt", "output.txt"),
            ("I.1", "O.1"),
            ("02", "02.a"),
            ("testInput2.txt", "testOutput2.txt"),
            ("input1 (1).txt", "output1 (1).txt"),
            ("in/7.txt", "out/7.txt"),
            ("3.in.txt", "3.out.txt"),
            ("sum.in.4", "sum.out.4"),
            ("T.in", "T.out"),
            ("t.in", "t.out"),
        ] {
            let (role, key) = role_and_key(input).unwrap();
            assert_eq!(
                (role, role_and_key(answer)),
                (Role::Input, Some((Role::Answer, key.clone())))
            );
            assert!(!keys.contains(&key), "{input}");
            keys.push(key);
        }
        for other in ["Makefile.in", "input.pdf", "notes in class.txt", "main.txt", "in/README"] {
            assert_eq!(role_and_key(other), None, "{other}");
        }
    }
}
