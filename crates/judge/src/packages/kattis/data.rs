//! Reads the tests of a Kattis package, and how their groups are scored.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{JudgeError, Result, refused};
use crate::files::{entries, extension_of, files_under, within};
use crate::grading::compare::decimal;
use crate::grading::problem::{
    Combination, Group, Input, Part, Passes, Scoring, Test, TestOptions,
};
use crate::languages::Constants;
use crate::packages::yaml::{Yaml, lacking, unexpected, words_of};
use crate::sorting::sorted_by;

/// What a problem without scores gives for passing every test.
const FULL_SCORE: f64 = 100.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scores {
    None,
    Legacy { from_validator: bool },
    Modern,
}

pub(super) struct Data<'a> {
    pub(super) folder: &'a Path,
    pub(super) scores: Scores,
    /// The output validator's flags from `problem.yaml`, which go before each test's own.
    pub(super) common_flags: Vec<String>,
    pub(super) constants: &'a Constants,
}

impl Data<'_> {
    pub(super) fn read(&self) -> Result<Group> {
        // This also refuses links that lead in a circle, before the groups are walked.
        files_under(self.folder)?;
        let settings = self.own_settings(self.folder)?;
        let group = |name| self.group(&self.folder.join(name), &settings).map(Part::Group);
        let parts = [group("sample")?, group("secret")?];
        let scoring = match self.scores {
            Scores::None => Scoring { stops_at_failure: false, ..Scoring::whole(FULL_SCORE) },
            Scores::Legacy { .. } => legacy_scoring(&settings, true)?,
            Scores::Modern => Scoring { ignores_examples: true, ..Scoring::default() },
        };
        Ok(Group::new("", parts, scoring))
    }

    fn own_settings(&self, folder: &Path) -> Result<Yaml> {
        let [old, new] = ["testdata.yaml", "test_group.yaml"]
            .map(|name| Yaml::read_with(&folder.join(name), self.constants));
        let own = old?.under(&new?);
        // A draft of the format had these under one key.
        let draft = own.section("scoring");
        let renamed = [
            ("score", "max_score"),
            ("aggregation", "score_aggregation"),
            ("require_pass", "require_pass"),
        ];
        let rename = |(old, new): (&str, &str)| Some((new.into(), draft.get(old)?.clone()));
        Ok(Yaml(renamed.into_iter().filter_map(rename).collect()).under(&own))
    }

    fn group(&self, folder: &Path, inherited: &Yaml) -> Result<Group> {
        let name = within(self.folder, folder);
        self.named_group(&name, folder, inherited).map_err(|error| match error {
            JudgeError::Refused(ref reason) if reason.starts_with("data/") => error,
            error => error.about(format_args!("data/{}", name.escape_debug())),
        })
    }

    fn named_group(&self, name: &str, folder: &Path, inherited: &Yaml) -> Result<Group> {
        let own = self.own_settings(folder)?;
        let settings = inherited.under(&own);
        let paths = sorted_by(entries(folder), |path| {
            if path.is_dir() { path.clone() } else { path.with_extension("") }.into_os_string()
        });
        let mut parts = Vec::new();
        for path in paths {
            if path.is_dir() && extension_of(&path) != "files" {
                let group = self.group(&path, &settings)?;
                if self.scores == Scores::Modern && name != "secret" {
                    // Deeper folders are no groups of their own.
                    parts.extend(group.parts);
                } else if !group.parts.is_empty() {
                    parts.push(Part::Group(group));
                }
            } else if extension_of(&path) == "in" {
                parts.push(Part::Test(self.test(path, &settings)?));
            }
        }
        let has_own_tests = parts.iter().any(|part| matches!(part, Part::Test(_)));
        let is_scored = matches!(Vec::from_iter(name.split('/'))[..], ["secret"] | ["secret", _]);
        let scoring = match self.scores {
            Scores::Legacy { .. } => legacy_scoring(&settings, false)?,
            Scores::Modern if is_scored => modern_scoring(&own, name == "secret", &mut parts)?,
            _ => Scoring { stops_at_failure: has_own_tests, ..Scoring::default() },
        };
        Ok(Group::new(name, parts, scoring))
    }

    fn test(&self, input: PathBuf, inherited: &Yaml) -> Result<Test> {
        let settings =
            inherited.under(&Yaml::read_with(&input.with_extension("yaml"), self.constants)?);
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
        let options = TestOptions {
            points,
            points_if_failed,
            limits: Vec::new(),
            solution_arguments: settings.words("args"),
            files: Some(input.with_extension("files")).filter(|folder| folder.is_dir()),
            checker_arguments: [self.common_flags.clone(), own_flags].concat(),
            validator_arguments,
        };
        Ok(Test {
            name: within(self.folder, &input.with_extension("")),
            answer: Some(input.with_extension("ans")).filter(|answer| answer.exists()),
            input: Input::File(input),
            options: Arc::new(options),
        })
    }
}

fn legacy_scoring(settings: &Yaml, is_root: bool) -> Result<Scoring> {
    if settings.text("grading").is_some_and(|grading| grading != "default") {
        return Err(lacking("a custom grader (grading: custom)"));
    }
    let stops_at_failure = match settings.text("on_reject").as_deref() {
        None | Some("break" | "first_error") => true,
        Some("continue" | "worst_error" | "grade") => false,
        Some(other) => return Err(unexpected("on_reject", other, "break or continue")),
    };
    let max_score = settings.words("range").get(1).and_then(|most| decimal(most.as_bytes()));
    let mut scoring = Scoring { stops_at_failure, max_score, ..Scoring::default() };
    for flag in settings.words("grader_flags") {
        match flag.as_str() {
            "sum" => scoring.combination = Combination::Sum,
            "avg" => scoring.combination = Combination::Mean,
            "min" => scoring.combination = Combination::Least,
            "max" => scoring.combination = Combination::Most,
            "always_accept" => scoring.passes = Passes::Always,
            "accept_if_any_accepted" if !matches!(scoring.passes, Passes::Always) => {
                scoring.passes = Passes::IfAnyDoes
            }
            "ignore_sample" => scoring.ignores_examples = is_root,
            "accept_if_any_accepted" | "first_error" | "worst_error" | "no_errors" => {}
            _ => return Err(lacking(format_args!("the grader flag {}", flag.escape_debug()))),
        }
    }
    Ok(scoring)
}

/// Also shares the group's points among its own tests.
fn modern_scoring(own: &Yaml, is_secret: bool, parts: &mut [Part]) -> Result<Scoring> {
    let max_score = match own.text("max_score").as_deref() {
        Some("unbounded") => None,
        _ => own.number("max_score")?.or(is_secret.then_some(FULL_SCORE)),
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
