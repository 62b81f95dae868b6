//! Reads a Kattis package, in the legacy format or a later one. DOMjudge's are the same.
//!
//! This file reads `problem.yaml`, and `data` the tests. If some are missing, `generators` makes them:
//! as BAPCtools' `generators.yaml` says (`test_plan`), or by a `script` in `data/`.

mod data;
mod generators;
mod script;
mod test_case;
mod test_plan;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::data::{Data, Scores};
use self::generators::Generators;
use crate::error::{Result, refused};
use crate::exec::{Context, Limits, MIB};
use crate::files::{entries, extension_of, files_under, name_of, stem_of, within};
use crate::grading::compare::Comparison;
use crate::language::Language;
use crate::languages::{Constants, Recipe, build_tool};
use crate::packages::checker::{Checker, OutputValidators};
use crate::packages::parsed::{ParsedPackage, TimeRule};
use crate::packages::rules::Package;
use crate::packages::validators::{Protocol, Validators};
use crate::packages::yaml::{Yaml, lacking, text_of, unexpected};

const LATER_VERSIONS: [&str; 4] = ["2025-09", "2023-07", "2023-07-draft", "draft"];
const LEGACY_SCORE_KEYS: [&str; 4] = ["on_reject", "grader_flags", "accept_score", "range"];

struct Reader<'a> {
    root: &'a Path,
    config: Yaml,
    is_legacy: bool,
    /// The words of its `type`, and of a legacy package's `validation`.
    kinds: Vec<String>,
    constants: Constants,
}

pub(super) fn read(root: &Path, context: Context) -> Result<ParsedPackage> {
    let reader = Reader::new(root)?;
    let (config, is_legacy) = (&reader.config, reader.is_legacy);
    let limits = config.section("limits");
    let mut notices = Vec::new();
    if !root.join("problem.yaml").exists() {
        notices.push("the package has no problem.yaml, so it gets the defaults".to_owned());
    }

    let is_batch = !reader.is("interactive") && !reader.is("multi-pass");
    let generators = Generators { root, constants: &reader.constants, is_batch, context };
    let folder = generators.data_folder(&mut notices)?;
    let has_legacy_scores = ["", "secret"].iter().any(|group| {
        let settings = Yaml::read(&folder.join(group).join("testdata.yaml")).unwrap_or_default();
        LEGACY_SCORE_KEYS.iter().any(|key| settings.get(key).is_some())
    });
    let scores = match reader.is("scoring") {
        false => Scores::None,
        true if is_legacy || has_legacy_scores => {
            Scores::Legacy { from_validator: reader.is("score") }
        }
        true => Scores::Modern,
    };
    let common_flags = config.words("validator_flags");
    let tests =
        Data { folder: &folder, scores, common_flags, constants: &reader.constants }.read()?;
    let checker = reader.checker(context)?;
    for test in tests.all_tests().iter().filter(|_| matches!(checker, Checker::KattisComparison)) {
        Comparison::with_flags(&test.options.checker_arguments)?;
    }

    let seconds = limits.positive("time_limit")?.or(reader.domjudge_time_limit()?);
    let multiplier = limits.section("time_multipliers").positive("ac_to_time_limit")?;
    let multiplier = multiplier.or(limits.positive("time_multiplier")?);
    let time_rule = TimeRule {
        multiplier: multiplier.unwrap_or(if is_legacy { 5.0 } else { 2.0 }),
        resolution: limits.positive("time_resolution")?.unwrap_or(1.0),
    };
    let bytes = |mib: Option<f64>, default| (mib.unwrap_or(default) * MIB as f64) as u64;
    let accepted = entries(&root.join("submissions/accepted"));
    let folders = ["input_validators", "input_format_validators"];
    let validators = without_headers(folders.map(|name| entries(&root.join(name))).concat());
    let package = Package {
        limits: Limits {
            time: Duration::from_secs_f64(seconds.unwrap_or(1.0)),
            memory_bytes: bytes(
                limits.positive("memory")?,
                if is_legacy { 1024.0 } else { 2048.0 },
            ),
            output_bytes: bytes(limits.positive("output")?, 8.0),
        },
        checker,
        templates: reader.templates(&accepted)?,
        entry_points: reader.entry_points()?,
        longest_source: limits.positive("code")?.map(|kib| (kib * 1024.0) as u64),
        rewards_speed: false,
        validators: Validators::new(validators, reader.constants.recipe(), Protocol::Kattis),
        accepted,
        model: Default::default(),
    };
    Ok(ParsedPackage { package, tests, time_rule: seconds.is_none().then_some(time_rule), notices })
}

impl<'a> Reader<'a> {
    fn new(root: &'a Path) -> Result<Self> {
        let config = Yaml::read(&root.join("problem.yaml"))?;
        let version = config.text("problem_format_version").unwrap_or("legacy".to_owned());
        let is_legacy = ["legacy", "legacy-icpc"].contains(&version.as_str());
        if !is_legacy && !LATER_VERSIONS.contains(&version.trim_end_matches("-draft")) {
            return Err(unexpected("problem_format_version", &version, "legacy or 2025-09"));
        }
        let kinds = [config.words("type"), config.words("validation")].concat();
        let known =
            ["pass-fail", "scoring", "interactive", "multi-pass", "default", "custom", "score"];
        if let Some(kind) = kinds.iter().find(|kind| !known.contains(&kind.as_str())) {
            return Err(lacking(format_args!("the type {}", kind.escape_debug())));
        } else if !entries(&root.join("static_validator")).is_empty() {
            return Err(lacking("a static validator"));
        }
        let mut constants = Vec::new();
        for (name, value) in config.section("constants").pairs() {
            // A constant may have variants, such as `{{n.tex}}` beside `{{n}}`.
            let spellings = Yaml::of(value);
            for (key, value) in spellings.pairs() {
                constants.push((format!("{{{{{name}.{key}}}}}"), text_of(value)));
            }
            let value = spellings.text("value").unwrap_or(text_of(value));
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
        let is_unused = self.is_legacy && !is_needed && self.root.join("problem.yaml").exists();
        let paths = without_headers(paths);
        if paths.is_empty() && is_needed {
            return Err(refused!("found no output validator, which problem.yaml calls for"));
        } else if paths.is_empty() || is_unused {
            return Ok(Checker::KattisComparison);
        } else if is_interactive && paths.len() > 1 {
            return Err(lacking("several interactors"));
        }
        let recipe = self.constants.recipe();
        let programs =
            paths.iter().map(|path| build_tool("output validator", path, &recipe, context));
        let passes = self.config.section("limits").positive("validation_passes")?;
        Ok(Checker::KattisValidators(OutputValidators {
            programs: programs.collect::<Result<_, _>>()?,
            is_interactive,
            gives_scores: self.is("scoring") && (self.is("score") || !self.is_legacy),
            most_passes: if is_multi_pass { (passes.unwrap_or(2.0) as u64).max(2) } else { 1 },
        }))
    }

    fn entry_points(&self) -> Result<Vec<(PathBuf, String)>> {
        let folder = self.root.join("submissions");
        let listed = Yaml::read(&folder.join("submissions.yaml"))?;
        let entry =
            |name: String| Some((folder.join(&name), listed.section(&name).text("entrypoint")?));
        Ok(listed.pairs().filter_map(|(name, _)| entry(name)).collect())
    }

    fn domjudge_time_limit(&self) -> Result<Option<f64>> {
        let read = |name| fs::read_to_string(self.root.join(name)).ok();
        let ini = read("domjudge-problem.ini").unwrap_or_default();
        let mut pairs = ini.lines().filter_map(|line| line.split_once('='));
        let pair = pairs.find(|pair| pair.0.trim() == "timelimit");
        let text = pair.map(|pair| pair.1.to_owned()).or(read(".timelimit"));
        let value =
            text.map(|text| ("timelimit".into(), text.trim().trim_matches(['\'', '"']).into()));
        Yaml(value.into_iter().collect()).positive("timelimit")
    }

    /// For each language that is allowed, what `include/` adds to a solution.
    fn templates(&self, accepted: &[PathBuf]) -> Result<Vec<(Language, Recipe)>> {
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
            let folders = [code, "default"].map(|name| self.root.join("include").join(name));
            let folder = folders.iter().find(|folder| folder.is_dir());
            let recipe = folder.map(|folder| self.template(language, folder, accepted));
            templates.push((language, recipe.transpose()?.unwrap_or_default()));
        }
        Ok(templates)
    }

    fn template(&self, language: Language, folder: &Path, accepted: &[PathBuf]) -> Result<Recipe> {
        let is_own = |path: &PathBuf| Language::of_name(path) == Some(language);
        let mut recipe = Recipe { shows_files: true, ..Recipe::default() };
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
