//! Reads the tests of a Kattis package, and how their groups are scored.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{JudgeError, Result, refused};
use crate::exec::Program;
use crate::files::{entries, extension_of, files_under, name_of, within};
use crate::grading::compare::{Comparison, decimal};
use crate::grading::problem::{Combination, Group, Part, Passes, Scoring, Test, TestOptions};
use crate::languages::Constants;
use crate::packages::inputs::{fault_of, is_named_as_input};
use crate::packages::kattis::script;
use crate::packages::yaml::{Yaml, lacking, unexpected, words_of};
use crate::sorting::sorted_by;

const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
/// What starts so in `data/` tests the package itself, and no solution.
const OTHER_FOLDERS: [&str; 5] = ["invalid_", "valid_", "bad", "fuzz", "testing_tool"];
const TEST_KEYS: &str = "args input_validator_args input_validator_flags output_validator_args \
    output_validator_flags input_visualizer_args output_visualizer_args visualizer_args full_feedback hint";
const GROUP_KEYS: &str = "on_reject grading grader_flags accept_score reject_score range max_score \
    score_aggregation require_pass scoring static_validator_args";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scores {
    /// The legacy format's graders decide even then.
    None,
    Legacy {
        from_validator: bool,
    },
    Modern,
}

pub(super) struct Data<'a> {
    pub(super) folder: &'a Path,
    pub(super) scores: Scores,
    pub(super) is_legacy: bool,
    /// It has no output validator of its own.
    pub(super) is_compared: bool,
    /// The output validator's flags from `problem.yaml`, which go before each test's own.
    pub(super) common_flags: Vec<String>,
    /// Settings from `problem.yaml`, which override every group's.
    pub(super) grading: Yaml,
    /// Builds the package's own grader.
    pub(super) grader: &'a dyn Fn() -> Result<Program>,
    pub(super) built_grader: OnceCell<Program>,
    pub(super) constants: &'a Constants,
}

impl Data<'_> {
    pub(super) fn read(&self) -> Result<Group> {
        self.check_none_is_passed_over()?;
        let own = self.own_settings(self.folder).map_err(|error| error.about("data"))?;
        let settings = own.under(&self.grading);
        let group = |name| self.group(&self.folder.join(name), &settings, true).map(Part::Group);
        let parts = [group("sample")?, group("secret")?];
        let graded =
            || self.legacy_scoring(&settings, &own, true).map_err(|error| error.about("data"));
        let whole = Combination::Whole(Scoring::FULL);
        let scoring = match self.scores {
            Scores::None => {
                Scoring { combination: whole, max_score: None, ceiling: None, ..graded()? }
            }
            Scores::Legacy { .. } => graded()?,
            Scores::Modern => Scoring { ignores_examples: true, ..Scoring::default() },
        };
        Ok(Group::new("", parts, scoring))
    }

    /// This also refuses links that lead in a circle, before the groups are walked.
    fn check_none_is_passed_over(&self) -> Result<()> {
        // A script keeps the tests that it copies in folders of any name.
        let has_script = script::name_in(&self.folder.with_file_name("")).is_some();
        let is_known = |folder: &str| {
            has_script
                || ["sample", "secret"].contains(&folder)
                || OTHER_FOLDERS.iter().any(|it| folder.starts_with(it))
        };
        for path in files_under(self.folder)? {
            let name = within(self.folder, &path);
            let has_input = path.with_extension("in").symlink_metadata().is_ok();
            let fault =
                match (name.split_once('/').map(|parts| parts.0), extension_of(&path).as_str()) {
                    _ if name.contains(".files/") => continue,
                    (None, "ans") if has_input => "lies outside data/sample and data/secret",
                    (Some(folder), "ans") if has_input && !is_known(folder) => {
                        "lies outside data/sample and data/secret"
                    }
                    (Some("secret"), "ans") if !has_input => "has no input",
                    (Some("sample" | "secret"), extension)
                        if extension != "in" && is_named_as_input(&path) =>
                    {
                        "is named like an input, but doesn't end in .in"
                    }
                    _ => continue,
                };
            return Err(fault_of(&self.folder.with_file_name(""), &path, fault));
        }
        Ok(())
    }

    fn settings_in(&self, file: &Path, known: &str) -> Result<Yaml> {
        let settings = Yaml::read_with(file, self.constants)?;
        let checked = settings.allow_only(&format!("{TEST_KEYS} {known}"));
        checked.map(|()| settings).map_err(|error| error.about(name_of(file).escape_debug()))
    }

    fn own_settings(&self, folder: &Path) -> Result<Yaml> {
        let [old, new] = GROUP_FILES.map(|name| self.settings_in(&folder.join(name), GROUP_KEYS));
        let own = old?.under(&new?);
        // A draft of the format had these under one key.
        let draft = own.table("scoring")?;
        draft.allow_only("score aggregation require_pass")?;
        let renamed = [
            ("score", "max_score"),
            ("aggregation", "score_aggregation"),
            ("require_pass", "require_pass"),
        ];
        let rename = |(old, new): (&str, &str)| Some((new.into(), draft.get(old)?.clone()));
        Ok(Yaml(renamed.into_iter().filter_map(rename).collect()).under(&own))
    }

    /// In the later format, a folder that isn't a group only holds tests for the one above it.
    fn group(&self, folder: &Path, inherited: &Yaml, is_group: bool) -> Result<Group> {
        let name = within(self.folder, folder);
        self.named_group(&name, folder, inherited, is_group).map_err(|error| match error {
            JudgeError::Refused(ref reason) if reason.starts_with("data/") => error,
            error => error.about(format_args!("data/{}", name.escape_debug())),
        })
    }

    fn named_group(
        &self,
        name: &str,
        folder: &Path,
        inherited: &Yaml,
        is_group: bool,
    ) -> Result<Group> {
        let own = self.own_settings(folder)?;
        let settings = inherited.under(&own).under(&self.grading);
        // problemtools goes by the answers' names, and the later format by the tests'.
        let paths = sorted_by(entries(folder), |path| match path.is_dir() {
            true => path.clone().into_os_string(),
            false => path.with_extension(if self.is_legacy { "ans" } else { "" }).into_os_string(),
        });
        let has_settings = |path: &PathBuf| GROUP_FILES.iter().any(|name| path.join(name).exists());
        let has_groups =
            self.scores != Scores::Modern || name == "secret" && paths.iter().any(has_settings);
        let mut parts = Vec::new();
        for path in paths {
            if path.is_dir() && extension_of(&path) != "files" {
                let group = self.group(&path, &settings, has_groups)?;
                if !has_groups {
                    parts.extend(group.parts);
                } else if !group.parts.is_empty() {
                    parts.push(Part::Group(group));
                }
            } else if extension_of(&path) == "in" {
                parts.push(Part::Test(self.test(path, &settings)?));
            }
        }
        let has_own_tests = parts.iter().any(|part| matches!(part, Part::Test(_)));
        let is_scored = is_group && name != "sample";
        let scoring = match self.scores {
            Scores::None => Scoring {
                combination: Combination::Whole(0.0),
                max_score: None,
                ceiling: None,
                ..self.legacy_scoring(&settings, &own, false)?
            },
            Scores::Legacy { .. } => self.legacy_scoring(&settings, &own, false)?,
            Scores::Modern if is_scored => modern_scoring(&own, name == "secret", &mut parts)?,
            _ => Scoring { stops_at_failure: has_own_tests, ..Scoring::default() },
        };
        Ok(Group::new(name, parts, scoring))
    }

    fn test(&self, input: PathBuf, inherited: &Yaml) -> Result<Test> {
        let settings = inherited.under(&self.settings_in(&input.with_extension("yaml"), "")?);
        let either = |stem: &str| {
            settings.get(&format!("{stem}_args")).or(settings.get(&format!("{stem}_flags")))
        };
        let by_name = either("input_validator").map(Yaml::of).unwrap_or_default();
        let validator_arguments = match (either("input_validator"), by_name.get("flags")) {
            (Some(words), _) if !words.is_mapping() => vec![(None, words_of(words))],
            (_, Some(flags)) => vec![(by_name.text("name"), words_of(flags))],
            _ => by_name.pairs().map(|(name, words)| (Some(name), words_of(words))).collect(),
        };
        let score = |key, default| settings.number(key).map(|score| score.unwrap_or(default));
        let (points, points_if_failed) = match self.scores {
            Scores::Legacy { from_validator: true } => (f64::INFINITY, score("reject_score", 0.0)?),
            Scores::Legacy { .. } => (score("accept_score", 1.0)?, score("reject_score", 0.0)?),
            _ => (0.0, 0.0),
        };
        let own_flags = either("output_validator").map(words_of).unwrap_or_default();
        let flags = [self.common_flags.clone(), own_flags].concat();
        let options = TestOptions {
            points,
            points_if_failed,
            solution_arguments: settings.words("args"),
            files: Some(input.with_extension("files")).filter(|folder| folder.is_dir()),
            comparison: Comparison::with_flags(if self.is_compared { &flags } else { &[] })?,
            checker_arguments: flags,
            validator_arguments,
            ..TestOptions::default()
        };
        let answer = Some(input.with_extension("ans")).filter(|it| it.symlink_metadata().is_ok());
        Ok(Test::of_files(within(self.folder, &input.with_extension("")), input, answer, options))
    }

    /// `own` are the settings that the group doesn't merely inherit.
    fn legacy_scoring(&self, settings: &Yaml, own: &Yaml, is_root: bool) -> Result<Scoring> {
        let stops_at_failure = match settings.text("on_reject").as_deref() {
            None | Some("break" | "first_error") => true,
            Some("continue" | "worst_error" | "grade") => false,
            Some(other) => return Err(unexpected("on_reject", other, "break or continue")),
        };
        let top_of =
            |settings: &Yaml| settings.words("range").get(1).and_then(|it| decimal(it.as_bytes()));
        let (max_score, ceiling) = (top_of(own), top_of(settings));
        let mut scoring = Scoring { stops_at_failure, max_score, ceiling, ..Scoring::default() };
        (scoring.has_last_word, scoring.takes_worst) = (is_root, true);
        let flags = settings.words("grader_flags");
        match settings.text("grading").as_deref() {
            None | Some("default") => {}
            Some("custom") => {
                let grader = self.built_grader.get().cloned().map_or_else(self.grader, Ok)?;
                let grader = self.built_grader.get_or_init(|| grader).with_arguments(&flags);
                return Ok(Scoring { grader: Some(grader.into()), ..scoring });
            }
            Some(other) => return Err(unexpected("grading", other, "default or custom")),
        }
        // Of flags of one kind, the last holds.
        let mut always_accepts = false;
        for flag in &flags {
            match flag.as_str() {
                "sum" => scoring.combination = Combination::Sum,
                "avg" => scoring.combination = Combination::Mean,
                "min" => scoring.combination = Combination::Least,
                "max" => scoring.combination = Combination::Most,
                "always_accept" | "first_error" | "worst_error" | "no_errors" => {
                    (always_accepts, scoring.takes_worst) =
                        (flag == "always_accept", flag != "first_error")
                }
                "accept_if_any_accepted" => scoring.passes = Passes::IfAnyDoes,
                "ignore_sample" => scoring.ignores_examples = is_root,
                _ => return Err(lacking(format_args!("the grader flag {}", flag.escape_debug()))),
            }
        }
        Ok(Scoring {
            passes: if always_accepts { Passes::Always } else { scoring.passes },
            ..scoring
        })
    }
}

/// Also shares the group's points among its own tests.
fn modern_scoring(own: &Yaml, is_secret: bool, parts: &mut [Part]) -> Result<Scoring> {
    let max_score = match own.text("max_score").as_deref() {
        Some("unbounded") => None,
        _ => own.number("max_score")?.or(is_secret.then_some(Scoring::FULL)),
    };
    let (most, count) = (max_score.unwrap_or(f64::INFINITY), parts.len() as f64);
    let usual = if is_secret { "sum" } else { "pass-fail" };
    let (combination, points) = match own.text("score_aggregation").as_deref().unwrap_or(usual) {
        "sum" => (Combination::Sum, most / count),
        "min" => (Combination::Least, most),
        "pass-fail" if most.is_finite() => (Combination::Whole(most), 0.0),
        "pass-fail" => return Err(refused!("found no max_score, which a pass-fail group needs")),
        other => return Err(unexpected("score_aggregation", other, "pass-fail, sum or min")),
    };
    for part in parts {
        if let Part::Test(test) = part {
            Arc::make_mut(&mut test.options).points = points;
        }
    }
    let stops_at_failure = !is_secret && combination != Combination::Sum;
    let requires = own.words("require_pass");
    Ok(Scoring { combination, stops_at_failure, max_score, requires, ..Scoring::default() })
}
