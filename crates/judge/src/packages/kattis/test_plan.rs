//! Reads which tests `generators.yaml` calls for, under the names that BAPCtools gives them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use gridproof_formats::wording::quoted;
use serde_norway::Value;

use crate::error::{JudgeError, Result, refused};
use crate::languages::Constants;
use crate::packages::kattis::test_case::{TestCase, check_keys, handed_down, is_case};
use crate::packages::yaml::{Yaml, text_of, unexpected, words_of};
use crate::sorting::sorted_by;

pub(super) const PLAN_FILE: &str = "generators/generators.yaml";
const MOST_TESTS: usize = 100_000;
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// Its paths are in `data/`, and can't lead out of it.
#[derive(Default)]
pub(super) struct TestPlan {
    /// By path, without an extension.
    pub(super) tests: BTreeMap<String, Entry>,
    /// The groups' settings: each file's path and text.
    pub(super) files: Vec<(String, String)>,
    /// For a generator of several files, their names.
    pub(super) sources: Yaml,
}

pub(super) enum Entry {
    Own(TestCase),
    /// The path of a test that is some group's own.
    Included(String),
}

struct Planner<'a> {
    plan: TestPlan,
    constants: &'a Constants,
    /// The paths of the tests and groups that each key has named so far.
    paths: HashMap<String, Vec<String>>,
    /// Tests are numbered through the whole file.
    last_number: usize,
    digits: usize,
}

impl TestPlan {
    /// Without the file, the plan is empty.
    pub(super) fn read(root: &Path, constants: &Constants) -> Result<Self> {
        let top = Yaml::read(&root.join(PLAN_FILE))?;
        let read = || {
            let digits = numbered_tests(&top)?.to_string().len();
            let plan = Self { sources: top.section("generators"), ..Self::default() };
            let mut planner =
                Planner { plan, constants, paths: HashMap::new(), last_number: 0, digits };
            if let Some(data) = top.get("data").filter(|data| !data.is_mapping()) {
                return Err(unexpected("data", &text_of(data), "sample and secret as keys"));
            }
            planner.note_files("", &top);
            // Any other group only tests the package's validators.
            for name in ["sample", "secret"] {
                let own = top.section("data").section(name);
                planner.group(name, name, &own, &handed_down(&Yaml::default(), &top))?;
            }
            Ok(planner.plan)
        };
        read().map_err(|error| error.about(PLAN_FILE))
    }

    /// The tests that name the program for their answer, each with that name.
    pub(super) fn solutions(&self) -> impl Iterator<Item = (&String, &String)> {
        self.tests.iter().filter_map(|(path, entry)| {
            let origin = if let Entry::Included(origin) = entry { origin } else { path };
            let Entry::Own(case) = self.tests.get(origin)? else { return None };
            Some((path, case.solution.as_ref()?))
        })
    }

    pub(super) fn is_met_by(&self, data: &Path) -> bool {
        self.lacking_in(data).next().is_none()
            && self.files.iter().all(|(path, _)| data.join(path).is_file())
    }

    pub(super) fn lacking_in(&self, data: &Path) -> impl Iterator<Item = (&String, &Entry)> {
        self.tests.iter().filter(move |(path, entry)| {
            let lacks = |extension| !data.join(format!("{path}.{extension}")).is_file();
            lacks("in")
                || matches!(entry, Entry::Own(case) if case.texts.iter().any(|text| lacks(text.0)))
        })
    }
}

impl Planner<'_> {
    fn note_files(&mut self, prefix: &str, own: &Yaml) {
        let file = |name| Some((format!("{prefix}{name}"), own.text(name)? + "\n"));
        self.plan.files.extend(GROUP_FILES.into_iter().filter_map(file));
    }

    fn group(&mut self, key: &str, path: &str, own: &Yaml, inherited: &Yaml) -> Result<()> {
        let here = |error: JudgeError| error.about(path);
        check_keys(own, &[&GROUP_FILES[..], &["data", "include", "visualizer"]].concat())
            .map_err(here)?;
        self.note_files(&format!("{path}/"), own);
        let included = self.included(own).map_err(here)?;
        self.paths.entry(key.to_owned()).or_default().push(path.to_owned());
        let settings = handed_down(inherited, own);
        let (is_numbered, children) = children(own).map_err(here)?;
        let digits = children.iter().filter(|child| !is_case(child.1)).count().to_string().len();
        let mut groups = 0;
        for (key, value) in children {
            let path_of = |number: usize, digits: usize, suffix: &str| {
                let name = match (is_numbered, key.is_empty()) {
                    (false, _) => format!("{key}{suffix}"),
                    (true, true) => format!("{number:0digits$}{suffix}"),
                    (true, false) => format!("{number:0digits$}-{key}{suffix}"),
                };
                checked(&name).map(|name| format!("{path}/{name}")).map_err(here)
            };
            if !is_case(value) {
                groups += 1;
                self.group(&key, &path_of(groups, digits, "")?, &Yaml::of(value), &settings)?;
                continue;
            }
            for (count, suffix) in counts(value).map_err(here)? {
                self.last_number += usize::from(is_numbered);
                let path = path_of(self.last_number, self.digits, &suffix)?;
                let case = TestCase::read(value, count, &settings, self.constants)
                    .map_err(|error| error.about(&path))?;
                self.paths.entry(key.clone()).or_default().push(path.clone());
                if !case.is_for_show {
                    self.add(path, Entry::Own(case))?;
                }
            }
        }
        for origin in included {
            let name = origin.rsplit('/').next().unwrap_or_default();
            self.add(format!("{path}/{name}"), Entry::Included(origin))?;
        }
        Ok(())
    }

    /// The tests that a group takes from earlier ones.
    fn included(&self, own: &Yaml) -> Result<BTreeSet<String>> {
        let mut origins = BTreeSet::new();
        for key in own.get("include").map(words_of).unwrap_or_default() {
            let Some([path]) = self.paths.get(&key).map(Vec::as_slice) else {
                return Err(unexpected("include", &key, "the key of one earlier test or group"));
            };
            // All the paths below the group's: `0` is the byte after `/`.
            let below = self.plan.tests.range(format!("{path}/")..format!("{path}0"));
            for (path, entry) in below.chain(self.plan.tests.get_key_value(path)) {
                let origin = if let Entry::Included(origin) = entry { origin } else { path };
                origins.insert(origin.clone());
            }
        }
        Ok(origins)
    }

    fn add(&mut self, path: String, entry: Entry) -> Result<()> {
        if self.plan.tests.insert(path.clone(), entry).is_some() {
            return Err(refused!("found two tests named {path}"));
        }
        bounded(self.plan.tests.len()).map(drop)
    }
}

fn bounded(tests: usize) -> Result<usize> {
    if tests > MOST_TESTS { Err(refused!("found more than {MOST_TESTS} tests")) } else { Ok(tests) }
}

fn checked(name: &str) -> Result<&str> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
    if name.is_empty() || name.starts_with(['.', '-']) || !is_plain {
        let expected = "letters, digits and _, with . and - after the first";
        return Err(refused!("found the name {}, expected {expected}", quoted(name)));
    }
    Ok(name)
}

type Children<'a> = Vec<(String, &'a Value)>;

/// Whether a group's children are numbered, and the children in BAPCtools' order.
fn children(group: &Yaml) -> Result<(bool, Children<'_>)> {
    let data = group.get("data");
    let list = data.and_then(Value::as_sequence);
    let mut children = Vec::new();
    for item in list.map_or(Vec::from_iter(data), |items| items.iter().collect()) {
        let Some(keys) = item.as_mapping() else {
            return Err(unexpected("data", &text_of(item), "names, each with a test or a group"));
        };
        let named = keys.iter().map(|(key, value)| (text_of(key), value)).collect();
        children.extend(sorted_by(named, |child| child.0.clone()));
    }
    Ok((list.is_some(), children))
}

fn numbered_tests(group: &Yaml) -> Result<usize> {
    let (is_numbered, children) = children(group)?;
    children.into_iter().try_fold(0, |total, (_, value)| {
        let more = match is_case(value) {
            false => numbered_tests(&Yaml::of(value))?,
            true if is_numbered => counts(value)?.len(),
            true => 0,
        };
        bounded(total + more)
    })
}

/// For each test that an entry stands for, its `{count}` and the end of its name.
fn counts(case: &Value) -> Result<Vec<(Option<i64>, String)>> {
    let Some(count) = case.get("count").filter(|count| !count.is_null()) else {
        return Ok(vec![(None, String::new())]);
    };
    let text = text_of(count);
    let numbers: Option<Vec<i64>> = match count {
        Value::Sequence(items) => items.iter().map(Value::as_i64).collect(),
        _ => {
            let (first, last) = text.split_once("..=").unwrap_or(("1", &text));
            let ends = first.parse().ok().zip(last.parse().ok());
            ends.map(|(first, last): (i64, i64)| (first..=last).take(MOST_TESTS + 1).collect())
        }
    };
    let numbers = numbers.unwrap_or_default();
    let (Some(least), Some(most)) = (numbers.iter().min(), numbers.iter().max()) else {
        return Err(unexpected("count", &text, "a number above 0, a list, or a range like 2..=5"));
    };
    let is_run = most.abs_diff(*least) == bounded(numbers.len())? as u64 - 1;
    let width = if is_run { least.to_string().len().max(most.to_string().len()) } else { 0 };
    Ok(numbers.iter().map(|&number| (Some(number), format!("-{number:0width$}"))).collect())
}
