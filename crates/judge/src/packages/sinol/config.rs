//! `config.yml`, read as SIO2 reads it. Where sinol-make differs, pupils are still scored by SIO2.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use crate::error::{Result, refused};
use crate::exec::Overrides;
use crate::language::Language;
use crate::packages::yaml::{Yaml, lacking, text_of, unexpected};

pub(super) const FILE: &str = "config.yml";
const LIMIT_KEYS: &str = "time_limit time_limits memory_limit memory_limits";
const OTHER_KEYS: &str = "override_limits scores subtask_dependencies extra_compilation_args \
    extra_compilation_files extra_execution_files num_processes fake_time no_outgen library testrun_soc title_* \
    sinol_task_id sinol_contest_type sinol_total_score sinol_static_tests sinol_expected_scores \
    sinol_latex_compiler sinol_undocumented_*";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ContestType {
    Default,
    /// A slow solution loses points.
    Oi,
    /// All or nothing.
    Icpc,
}

pub(super) struct Config {
    pub(super) yaml: Yaml,
    pub(super) contest_type: ContestType,
}

impl Config {
    pub(super) fn read(root: &Path) -> Result<Self> {
        let yaml = Yaml::read(&root.join(FILE))?;
        let checked = |yaml: Yaml| {
            yaml.allow_only(&format!("{LIMIT_KEYS} {OTHER_KEYS}"))?;
            let overrides = yaml.table("override_limits")?;
            overrides
                .pairs()
                .try_for_each(|(key, _)| overrides.table(&key)?.allow_only(LIMIT_KEYS))?;
            if yaml.number("num_processes")?.is_some_and(|count| count != 1.0) {
                return Err(lacking("several processes of one solution (num_processes)"));
            } else if yaml.text("fake_time").is_some_and(|clock| clock != "off" && clock != "false")
            {
                return Err(lacking("a false clock (fake_time)"));
            }
            let name = yaml.text("sinol_contest_type").unwrap_or("default".to_owned());
            let contest_type = match name.to_lowercase().as_str() {
                "default" | "oij" => ContestType::Default,
                "oi" => ContestType::Oi,
                "icpc" => ContestType::Icpc,
                _ => {
                    return Err(unexpected(
                        "sinol_contest_type",
                        &name,
                        "default, oi, oij or icpc",
                    ));
                }
            };
            Ok(Self { yaml, contest_type })
        };
        checked(yaml).map_err(|error| error.about(FILE))
    }

    /// The points of each of these groups, which leave out the examples.
    pub(super) fn scores(&self, groups: &BTreeSet<u64>) -> Result<BTreeMap<u64, f64>> {
        let (given, count) = (self.yaml.table("scores")?, groups.len() as u64);
        for (key, _) in given.pairs().filter(|(key, _)| key != "0") {
            group_named("scores", &key, groups)?;
        }
        let score = |(&group, place): (&u64, u64)| match given.number(&group.to_string())? {
            Some(points) => Ok((group, points)),
            // 100 points are shared evenly, and the last groups get one each of those left over.
            None if given.0.is_empty() => Ok((group, ((100 + place) / count) as f64)),
            None => Err(refused!("found no score for group {group}")),
        };
        groups.iter().zip(0..).map(score).collect()
    }

    /// For each group, those whose tests count in it too.
    pub(super) fn dependencies(&self, groups: &BTreeSet<u64>) -> Result<BTreeMap<u64, Vec<u64>>> {
        const KEY: &str = "subtask_dependencies";
        let mut dependencies = BTreeMap::new();
        for (key, value) in self.yaml.table(KEY)?.pairs() {
            let listed =
                value.as_sequence().ok_or_else(|| unexpected(KEY, &text_of(value), "a list"))?;
            let listed = listed.iter().map(|other| group_named(KEY, &text_of(other), groups));
            dependencies
                .insert(group_named(KEY, &key, groups)?, listed.collect::<Result<Vec<_>>>()?);
        }
        let mut open = dependencies.clone();
        while let Some((&first, _)) = open.first_key_value() {
            let free =
                open.iter().find(|(_, own)| own.iter().all(|other| !open.contains_key(other)));
            let free = *free.ok_or(refused!("{KEY} go round in a circle, from group {first}"))?.0;
            open.remove(&free);
        }
        Ok(dependencies)
    }

    /// `test` is a name such as `1a`, and `number` the digits that it starts with.
    pub(super) fn limits(
        &self,
        test: &str,
        number: u64,
        is_example: bool,
    ) -> Result<Vec<(Option<Language>, Overrides)>> {
        let overrides = |limit: &dyn Fn(&str) -> Result<Option<f64>>| -> Result<_> {
            Ok(Overrides {
                time: limit("time_limit")?.map(|ms| Duration::from_secs_f64(ms / 1000.0)),
                memory_bytes: limit("memory_limit")?.map(|kib| (kib * 1024.0) as u64),
            })
        };
        let (number, listed) =
            (number.to_string(), |yaml: &Yaml, key: &str| yaml.table(&format!("{key}s")));
        let narrowest = |key: &str| {
            let each = listed(&self.yaml, key)?;
            Ok(each.positive(test)?.or(each.positive(&number)?).or(self.yaml.positive(key)?))
        };
        let mut limits = vec![(None, overrides(&narrowest)?)];
        for &language in Language::ALL {
            let own = self.yaml.section("override_limits").section(language_key(language));
            // Here the general limit wins, and each example is a group of its own.
            let group = if is_example { test } else { &number };
            let widest = |key: &str| Ok(own.positive(key)?.or(listed(&own, key)?.positive(group)?));
            limits.push((Some(language), overrides(&widest)?));
        }
        Ok(limits)
    }

    /// A key has either one list for every language, or a list for each.
    pub(super) fn words(&self, key: &str, language: Language) -> Vec<String> {
        match self.yaml.section(key) {
            lists if lists.0.is_empty() => self.yaml.words(key),
            lists => lists.words(language_key(language)),
        }
    }
}

fn group_named(key: &str, name: &str, groups: &BTreeSet<u64>) -> Result<u64> {
    let group = name.parse().ok().filter(|group| groups.contains(group));
    group.ok_or_else(|| unexpected(key, name, "a scored group that has tests"))
}

/// A language is named by its usual extension.
fn language_key(language: Language) -> &'static str {
    language.extensions().first().unwrap_or(&"")
}
