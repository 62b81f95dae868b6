//! What a package says of its example submissions: where each starts, and which of them set the time limit.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::files::{entries, within};
use crate::grading::problem::Test;
use crate::packages::yaml::{Yaml, words_of};

/// Unless `submissions.yaml` says otherwise, these may not be too slow. In the legacy format, only the first.
const NEVER_SLOW: [&str; 3] = ["accepted", "wrong_answer", "run_time_error"];
/// Matching goes back on each of a pattern's stars and braces.
const MOST_WILDCARDS: usize = 6;

pub(super) struct Submissions {
    folder: PathBuf,
    never_slow: &'static [&'static str],
    /// `submissions.yaml`, whose keys are patterns.
    listed: Yaml,
}

impl Submissions {
    pub(super) fn read(root: &Path, is_legacy: bool) -> Result<Self> {
        let folder = root.join("submissions");
        let listed = Yaml::read(&folder.join("submissions.yaml"))?;
        Ok(Self { folder, never_slow: &NEVER_SLOW[..if is_legacy { 1 } else { 3 }], listed })
    }

    /// Each with the rules whose patterns match it.
    fn all(&self) -> impl Iterator<Item = (PathBuf, Vec<(String, Yaml)>)> {
        entries(&self.folder).into_iter().flat_map(|folder| entries(&folder)).map(|path| {
            let name = within(&self.folder, &path);
            let own = self.listed.pairs().filter(|(pattern, _)| covers(pattern, &name));
            (path, own.map(|(pattern, rule)| (pattern, Yaml::of(rule))).collect())
        })
    }

    pub(super) fn entry_points(&self) -> Vec<(PathBuf, String)> {
        let entry =
            |rules: Vec<(String, Yaml)>| rules.iter().find_map(|rule| rule.1.text("entrypoint"));
        self.all().filter_map(|(path, rules)| Some((path, entry(rules)?))).collect()
    }

    /// Those that bound the time limit from below, each with the names of the tests where it does.
    pub(super) fn timed(&self, tests: &[&Test]) -> Vec<(PathBuf, HashSet<String>)> {
        let timed = self.all().map(|(path, rules)| {
            let name = within(&self.folder, &path);
            let folder = name.split('/').next().unwrap_or_default();
            let is_redefined =
                rules.iter().any(|rule| rule.0 == folder && rule.1.get("permitted").is_some());
            let by_default = self.never_slow.contains(&folder) && !is_redefined;
            let is_timed = |test: &&&Test| {
                let mut applying = Vec::new();
                for (_, rule) in &rules {
                    let of_test = rule.pairs().filter(|(pattern, _)| covers(pattern, &test.name));
                    applying.extend(of_test.map(|(_, own)| Yaml::of(own)).chain([rule.clone()]));
                }
                let usage = |rule: &Yaml| rule.text("use_for_time_limit").unwrap_or_default();
                let forbids_tle = |rule: &Yaml| {
                    rule.get("permitted")
                        .is_some_and(|list| !words_of(list).contains(&"TLE".to_owned()))
                };
                by_default && applying.iter().all(|rule| usage(rule) != "false")
                    || applying.iter().any(|rule| {
                        usage(rule) == "lower" || usage(rule) != "false" && forbids_tle(rule)
                    })
            };
            (
                path.clone(),
                tests.iter().filter(is_timed).map(|test| test.name.clone()).collect::<HashSet<_>>(),
            )
        });
        timed.filter(|(_, names)| !names.is_empty()).collect()
    }
}

/// Whether a pattern, with `*` and `{a,b}`, matches a path or a folder above it.
fn covers(pattern: &str, path: &str) -> bool {
    let Some(at) = pattern.find(['*', '{']) else {
        return path
            .strip_prefix(pattern)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    };
    let (Some(path), true) =
        (path.strip_prefix(&pattern[..at]), pattern.matches(['*', '{']).count() <= MOST_WILDCARDS)
    else {
        return false;
    };
    match (pattern[at..].starts_with('{'), &pattern[at + 1..]) {
        (true, rest) => rest.split_once('}').is_some_and(|(choices, rest)| {
            choices.split(',').any(|choice| covers(&format!("{choice}{rest}"), path))
        }),
        (false, rest) => (0..=path.find('/').unwrap_or(path.len()))
            .any(|skipped| path.get(skipped..).is_some_and(|path| covers(rest, path))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_cover_what_lies_below_them() {
        for pattern in
            ["accepted", "accepted/*", "*/slow.py", "acc*/s*.{c,py}", "{a,accepted}/slow.*"]
        {
            assert!(covers(pattern, "accepted/slow.py"), "{pattern}");
        }
        for pattern in ["accept", "*.py", "accepted/slow", "accepted/*.{c,cpp}", "accepted/{"] {
            assert!(!covers(pattern, "accepted/slow.py"), "{pattern}");
        }
    }
}
