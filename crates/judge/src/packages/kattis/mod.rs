//! Reads a Kattis package, in the legacy format or a later one. DOMjudge's are the same.
//!
//! This file reads `problem.yaml`, `data` the tests, and `submissions` which solutions set the time limit. If
//! tests are missing, `generators` makes them: as BAPCtools' `generators.yaml` says (`test_plan`), or by a
//! `script` in `data/`.

mod data;
mod generators;
mod script;
mod submissions;
mod test_case;
mod test_plan;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::data::{Data, Scores};
use self::generators::Generators;
use self::submissions::Submissions;
use crate::error::{Result, refused};
use crate::exec::{Context, Limits, MIB, Program, Reservations};
use crate::files::{entries, extension_of, files_under, name_of, read_decoded, stem_of, within};
use crate::grading::checker::{Checker, OutputValidators};
use crate::language::Language;
use crate::languages::{Constants, Recipe, build_tool};
use crate::packages::parsed::{ParsedPackage, TimeRule};
use crate::packages::rules::Package;
use crate::packages::validators::{Protocol, Validators};
use crate::packages::yaml::{Yaml, lacking, text_of, unexpected};

const FILE: &str = "problem.yaml";
const DOMJUDGE_FILE: &str = "domjudge-problem.ini";
const LATER_VERSIONS: [&str; 3] = ["2025-09", "2023-07", "draft"];
const LEGACY_SCORE_KEYS: [&str; 4] = ["on_reject", "grader_flags", "accept_score", "range"];
const KEYS: &str = "problem_format_version type limits validation validator_flags grading scoring languages \
    allow_file_writing constants";
const LIMIT_KEYS: &str = "time_limit time_multiplier time_multipliers time_safety_margin time_resolution memory \
    output code compilation_time compilation_memory validation_time validation_memory validation_output \
    validation_passes";
const GRADING_KEYS: &str =
    "objective show_test_data_groups accept_score reject_score range on_reject";
const DOMJUDGE_KEYS: &str =
    "timelimit probid short-name label externalid color points allow_submit allow_judge";

struct Reader<'a> {
    root: &'a Path,
    config: Yaml,
    is_legacy: bool,
    /// The words of its `type`, and of a legacy package's `validation`.
    kinds: Vec<String>,
    constants: Constants,
}

/// Whether a folder with no settings and no tests can make a Kattis package's tests.
pub(super) fn has_generators(root: &Path) -> bool {
    script::name_in(root).is_some() || root.join(test_plan::PLAN_FILE).exists()
}

pub(super) fn read(root: &Path, context: Context) -> Result<ParsedPackage> {
    let config = Yaml::read(&root.join(FILE))?;
    let reader = Reader::new(root, config).map_err(|error| error.about(FILE))?;
    let (config, is_legacy) = (&reader.config, reader.is_legacy);
    let limits = config.section("limits");
    let limit = |key| limits.positive(key).map_err(|error| error.about(FILE));
    let mut notices = Vec::new();
    if !root.join(FILE).exists() {
        notices.push("the package has no problem.yaml, so it gets the defaults".to_owned());
    }

    let is_batch = !reader.is("interactive") && !reader.is("multi-pass");
    let generators = Generators { root, constants: &reader.constants, is_batch, context };
    let (folder, mut models) = generators.data_folder(&mut notices)?;
    let has_legacy_scores = ["", "secret"].iter().any(|group| {
        let settings = Yaml::read(&folder.join(group).join("testdata.yaml")).unwrap_or_default();
        LEGACY_SCORE_KEYS.iter().any(|key| settings.get(key).is_some())
    });
    let scores = match (reader.is("scoring"), is_legacy || has_legacy_scores) {
        (false, _) => Scores::None,
        (true, true) => Scores::Legacy { from_validator: reader.is("score") },
        (true, false) => Scores::Modern,
    };
    let checker = reader.checker(context)?;
    let data = Data {
        folder: &folder,
        scores,
        is_legacy,
        is_compared: matches!(checker, Checker::Comparison),
        common_flags: config.words("validator_flags"),
        grading: reader.grading(),
        grader: &|| reader.grader(context),
        built_grader: Default::default(),
        constants: &reader.constants,
    };
    let mut tests = data.read()?;
    for test in tests.all_tests_mut() {
        Arc::make_mut(&mut test.options).model = models.remove(&test.name);
    }

    let submissions = Submissions::read(root, is_legacy)?;
    let seconds = limit("time_limit")?.or(reader.domjudge_time_limit()?);
    let multiplier = limits.section("time_multipliers").positive("ac_to_time_limit")?;
    let time_rule = TimeRule {
        multiplier: multiplier.or(limit("time_multiplier")?).unwrap_or(if is_legacy {
            5.0
        } else {
            2.0
        }),
        resolution: limit("time_resolution")?.unwrap_or(1.0),
        timed: if seconds.is_none() { submissions.timed(&tests.all_tests()) } else { Vec::new() },
    };
    let bytes = |key, default| limit(key).map(|mib| (mib.unwrap_or(default) * MIB as f64) as u64);
    let time = |key| limit(key).map(|seconds| Duration::from_secs_f64(seconds.unwrap_or(0.0)));
    let accepted = entries(&root.join("submissions/accepted"));
    let folders = ["input_validators", "input_format_validators"];
    let validators = without_headers(folders.map(|name| entries(&root.join(name))).concat());
    let common = Recipe {
        lacks_online_judge: !root.join(DOMJUDGE_FILE).exists(),
        compiler_needs: (time("compilation_time")?, bytes("compilation_memory", 0.0)?),
        ..Recipe::default()
    };
    let own_limits = Limits {
        time: Duration::from_secs_f64(seconds.unwrap_or(1.0)),
        memory_bytes: bytes("memory", if is_legacy { 1024.0 } else { 2048.0 })?,
        output_bytes: bytes("output", 8.0)?,
        reservations: Reservations::Noted,
    };
    let package = Package {
        checker_limits: Limits {
            time: time("validation_time")?.max(Limits::TOOL.time),
            memory_bytes: bytes("validation_memory", 0.0)?.max(Limits::TOOL.memory_bytes),
            ..Limits::TOOL
        },
        templates: reader.templates(&accepted, &common)?,
        entry_points: submissions.entry_points(),
        constants: Some((root.join("submissions"), reader.constants.clone())),
        longest_source: limit("code")?.map(|kib| (kib * 1024.0) as u64),
        validators: Validators::new(validators, reader.constants.recipe(), Protocol::Kattis),
        accepted,
        ..Package::new(own_limits, checker)
    };
    let time_rule = seconds.is_none().then_some(time_rule);
    Ok(ParsedPackage { root: root.to_owned(), package, tests, time_rule, notices })
}

impl<'a> Reader<'a> {
    fn new(root: &'a Path, config: Yaml) -> Result<Self> {
        let version = config.text("problem_format_version").unwrap_or("legacy".to_owned());
        let is_legacy = ["legacy", "legacy-icpc"].contains(&version.as_str());
        if !is_legacy && !LATER_VERSIONS.contains(&version.trim_end_matches("-draft")) {
            return Err(unexpected("problem_format_version", &version, "legacy or 2025-09"));
        }
        config.allow_only(KEYS)?;
        config.table("limits")?.allow_only(LIMIT_KEYS)?;
        config
            .section("limits")
            .table("time_multipliers")?
            .allow_only("ac_to_time_limit time_limit_to_tle")?;
        config.table("grading")?.under(&config.table("scoring")?).allow_only(GRADING_KEYS)?;
        let kinds = [config.words("type"), config.words("validation")].concat();
        let known =
            ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"];
        if let Some(kind) = kinds.iter().find(|kind| !known.contains(&kind.as_str())) {
            return Err(lacking(format_args!("the type {}", kind.escape_debug())));
        } else if !entries(&root.join("static_validator")).is_empty() {
            return Err(lacking("a static validator"));
        }
        let mut constants = Vec::new();
        for (name, value) in config.table("constants")?.pairs() {
            // A constant may have variants, such as `{{n.tex}}` beside `{{n}}`.
            let spellings = Yaml::of(value);
            for (key, value) in spellings.pairs() {
                constants.push((format!("{{{{{name}.{key}}}}}"), text_of(value)));
            }
            let value = spellings.text("value").unwrap_or(text_of(value));
            constants.push((format!("{{{{{name}.value}}}}"), value.clone()));
            constants.push((format!("{{{{{name}}}}}"), value));
        }
        Ok(Self { root, config, is_legacy, kinds, constants: Constants(constants) })
    }

    fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own == kind)
    }

    fn checker(&self, context: Context) -> Result<Checker> {
        let single = self.root.join("output_validator");
        let paths = match &entries(&single)[..] {
            [] => entries(&self.root.join("output_validators")),
            [only] if only.is_dir() => vec![only.clone()],
            _ => vec![single],
        };
        let (is_interactive, is_multi_pass) = (self.is("interactive"), self.is("multi-pass"));
        let is_needed = is_interactive || is_multi_pass || self.is("custom");
        let is_unused = self.is_legacy && !is_needed && self.root.join(FILE).exists();
        let paths = without_headers(paths);
        if paths.is_empty() && is_needed {
            return Err(refused!("found no output validator, which problem.yaml calls for"));
        } else if paths.is_empty() || is_unused {
            return Ok(Checker::Comparison);
        } else if is_interactive && paths.len() > 1 {
            return Err(lacking("several interactors"));
        }
        let recipe = self.constants.recipe();
        let programs =
            paths.iter().map(|path| build_tool("output validator", path, &recipe, context));
        let passes = self.config.section("limits").positive("validation_passes")?;
        Ok(Checker::Kattis(OutputValidators {
            programs: programs.collect::<Result<_, _>>()?,
            is_interactive,
            gives_scores: self.is("scoring") && (self.is("score") || !self.is_legacy),
            most_passes: if is_multi_pass { (passes.unwrap_or(2.0) as u64).max(2) } else { 1 },
        }))
    }

    /// Old packages have some of the groups' settings in `problem.yaml`, and those win.
    fn grading(&self) -> Yaml {
        let mut grading = self.config.section("grading");
        let is_kept = |key: &str, value: &str| match key {
            "on_reject" => value != "worst_error",
            _ => ["accept_score", "reject_score", "range"].contains(&key),
        };
        grading.0.retain(|key, value| is_kept(&text_of(key), &text_of(value)));
        grading
    }

    fn grader(&self, context: Context) -> Result<Program> {
        match &without_headers(entries(&self.root.join("graders")))[..] {
            [only] => build_tool("grader", only, &self.constants.recipe(), context),
            all => Err(refused!(
                "found {} programs in graders/, expected one for grading: custom",
                all.len()
            )),
        }
    }

    fn domjudge_time_limit(&self) -> Result<Option<f64>> {
        let read = |name| {
            Some(
                String::from_utf8_lossy(&read_decoded(&self.root.join(name), MIB).ok()??)
                    .into_owned(),
            )
        };
        let own = read(".timelimit").map(|text| format!("timelimit={text}\n"));
        let lines = own.unwrap_or_default() + &read(DOMJUDGE_FILE).unwrap_or_default();
        let pairs = lines.lines().filter(|line| !line.starts_with([';', '#'])).filter_map(|line| {
            let (key, value) = line.split_once('=')?;
            let value = value.trim().trim_matches(['\'', '"']);
            (!value.is_empty()).then(|| (key.trim().into(), value.into()))
        });
        let settings = Yaml(pairs.collect());
        settings.allow_only(DOMJUDGE_KEYS).map_err(|error| error.about(DOMJUDGE_FILE))?;
        settings.positive("timelimit")
    }

    /// For each language that is allowed, what `include/` adds to a solution.
    fn templates(&self, accepted: &[PathBuf], common: &Recipe) -> Result<Vec<(Language, Recipe)>> {
        let allowed = self.config.words("languages");
        let mut templates = Vec::new();
        for &language in Language::ALL {
            let code = match language {
                Language::Cpp => "cpp",
                Language::Python => "python3",
                Language::Executable => "all",
                _ => language.name(),
            };
            if !allowed.is_empty() && !allowed.iter().any(|own| own == code || own == "all") {
                continue;
            }
            let mut folders =
                Vec::from(["default", code].map(|name| self.root.join("include").join(name)));
            folders.retain(|folder| folder.is_dir());
            // problemtools adds a language's files to the default ones. The later format replaces those.
            folders.drain(..if self.is_legacy { 0 } else { folders.len().saturating_sub(1) });
            let recipe = Recipe { prefers_pypy: language == Language::Python, ..common.clone() };
            let add = |recipe, folder: &PathBuf| self.template(recipe, language, folder, accepted);
            templates.push((language, folders.iter().try_fold(recipe, add)?));
        }
        Ok(templates)
    }

    fn template(
        &self,
        recipe: Recipe,
        language: Language,
        folder: &Path,
        accepted: &[PathBuf],
    ) -> Result<Recipe> {
        let is_own = |path: &PathBuf| Language::of_name(path) == Some(language);
        let mut recipe = Recipe { shows_files: true, ..recipe };
        for path in files_under(folder)? {
            let (name, stem) = (within(folder, &path), stem_of(&path));
            recipe.files.push((name.clone(), self.constants.fill_in_file(&fs::read(&path)?)));
            recipe.linked.extend(is_own(&path).then(|| name.clone()));
            if is_own(&path) && ["main", "__main__", "Main"].contains(&stem.as_str()) {
                recipe.entry = Some(if language == Language::Java { stem } else { name });
            }
        }
        // A driver imports a solution under the file name that the accepted one has.
        let own = accepted.iter().find(|path| recipe.entry.is_some() && is_own(path));
        let own = own.filter(|path| !name_of(path).starts_with("main."));
        Ok(Recipe { module: own.map(|path| stem_of(path)), ..recipe })
    }
}

/// Headers may lie beside the programs in a folder of validators.
fn without_headers(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.retain(|path| !["h", "hpp"].contains(&extension_of(path).as_str()));
    paths
}
