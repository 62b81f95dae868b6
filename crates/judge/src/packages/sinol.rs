//! Reads a Sinol package, the format of SIO2 and Szkopuł.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::error::JudgeError;
use crate::exec::context::Context;
use crate::exec::limits::{Limits, MIB, Overrides};
use crate::exec::program::{RunOptions, Stdin};
use crate::files::{copy_folder, entries, name_of, named_in, stem_of};
use crate::grading::problem::{Combination, Group, Input, Part, Scoring, Test, TestOptions};
use crate::language::Language;
use crate::languages::build::{bash, build_tool};
use crate::languages::recipe::Recipe;
use crate::languages::source::language_by_name;
use crate::packages::checker::Checker;
use crate::packages::parsed::{ParsedPackage, TimeRule};
use crate::packages::rules::Package;
use crate::packages::validators::Validators;
use crate::packages::yaml::{Yaml, lacking, unexpected};

/// As `config.yml` names [`Language::ALL`].
const LANGUAGE_CODES: [&str; 7] = ["c", "cpp", "rs", "py", "java", "pas", ""];
const DEFAULT_MEMORY: u64 = 256 * MIB;
const MOST_OUTPUT: u64 = 50 * MIB;

struct Reader<'a> {
    root: &'a Path,
    config: Yaml,
    /// Every test's and program's name starts with it.
    id: String,
}

pub(super) fn read(root: &Path, context: Context) -> Result<ParsedPackage, JudgeError> {
    let config = Yaml::read(&root.join("config.yml"), &[])?;
    if config.number("num_processes")?.is_some_and(|count| count != 1.0) {
        return Err(lacking("several processes of one solution (num_processes)"));
    }
    if let Some(key) =
        ["subtask_dependencies", "fake_time"].iter().find(|key| config.get(key).is_some())
    {
        return Err(lacking(key));
    }
    let id = config.text("sinol_task_id").unwrap_or_else(|| guess_id(root));
    if id.contains('/') || id == ".." {
        return Err(unexpected("sinol_task_id", &id, "a name"));
    }
    let reader = Reader { root, id, config };
    let tool = |role, suffix| {
        reader
            .program(suffix)
            .map(|path| build_tool(role, &reader.recipe_of_tool(&path)?, context))
            .transpose()
    };
    let checker = match tool("interactor", "soc")? {
        Some(interactor) => Checker::SinolInteractor(interactor),
        None => tool("checker", "chk")?.map_or(Checker::SinolComparison, Checker::SinolChecker),
    };
    let mut notices = Vec::new();
    let mut inputs = reader.generated_inputs(context)?;
    let shipped = reader.inputs_in(&root.join("in"));
    let generated = inputs.keys().filter(|name| !shipped.contains_key(*name)).count();
    notices.extend(
        (generated > 0)
            .then(|| format!("the package's generator has made {generated} of its tests")),
    );
    inputs.extend(shipped);
    let tests = reader.tests(inputs, matches!(checker, Checker::SinolInteractor(_)))?;

    let has_time = |test: &&Test| {
        test.options
            .limits
            .iter()
            .any(|(language, limits)| language.is_none() && limits.time.is_some())
    };
    let time_rule = (!tests.all_tests().iter().all(has_time))
        .then_some(TimeRule { multiplier: 5.0, resolution: 1.0 });
    let validator = reader.program("inwer").map(|path| reader.recipe_of_tool(&path)).transpose()?;
    let package = Package {
        limits: Limits {
            time: Duration::from_secs(1),
            memory_bytes: DEFAULT_MEMORY,
            output_bytes: MOST_OUTPUT,
        },
        checker,
        templates: Language::ALL
            .into_iter()
            .map(|language| Ok((language, reader.template(language)?)))
            .collect::<Result<_, JudgeError>>()?,
        entry_points: Vec::new(),
        longest_source: None,
        rewards_speed: reader.config.text("sinol_contest_type").as_deref() == Some("oi"),
        validators: Validators::new(validator.into_iter().collect(), 0),
        accepted: reader.programs("").collect(),
        model: Default::default(),
    };
    Ok(ParsedPackage { package, tests, time_rule, notices })
}

/// It is the folder's name, unless that has been changed.
fn guess_id(root: &Path) -> String {
    let (own, programs) = (name_of(root), entries(&root.join("prog")));
    let tests = entries(&root.join("in"));
    let of_test = tests.iter().find_map(|test| {
        Some(name_of(test).split_once(|c: char| c.is_ascii_digit())?.0.to_owned())
    });
    let of_generator =
        programs.iter().find_map(|path| stem_of(path).strip_suffix("ingen").map(String::from));
    let fits = tests.iter().any(|test| {
        name_of(test)
            .strip_prefix(&own)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    });
    of_generator.or(of_test.filter(|_| !fits)).unwrap_or(own)
}

impl Reader<'_> {
    fn programs(&self, suffix: &str) -> impl Iterator<Item = PathBuf> {
        let stem = format!("{}{suffix}", self.id);
        let is_code = |path: &Path| {
            path.extension().is_some_and(|extension| extension != "h" && extension != "e")
        };
        entries(&self.root.join("prog"))
            .into_iter()
            .filter(move |path| stem_of(path) == stem && is_code(path))
    }

    fn program(&self, suffix: &str) -> Option<PathBuf> {
        self.programs(suffix).min_by_key(|path| language_by_name(path).is_none())
    }

    /// A package's own programs see the extra files, but aren't linked with them.
    fn recipe_of_tool(&self, path: &Path) -> Result<Recipe, JudgeError> {
        Ok(Recipe {
            files: self.files(self.config.words("extra_compilation_files"))?,
            ..Recipe::of(path)
        })
    }

    fn files(&self, names: Vec<String>) -> Result<Vec<(String, Vec<u8>)>, JudgeError> {
        let read = |name: String| {
            let bytes = fs::read(named_in(self.root, "prog", &name)?);
            let bytes = bytes.map_err(|error| {
                JudgeError::from(error).about(format_args!("prog/{}", name.escape_debug()))
            })?;
            Ok((name_of(Path::new(&name)), bytes))
        };
        names.into_iter().map(read).collect()
    }

    fn template(&self, language: Language) -> Result<Recipe, JudgeError> {
        let code = LANGUAGE_CODES[language as usize];
        // A list is for every language.
        let words = |key| {
            if self.config.section(key).0.is_empty() {
                self.config.words(key)
            } else {
                self.config.section(key).words(code)
            }
        };
        let at_run_time = words("extra_execution_files");
        let flags = words("extra_compilation_args");
        Ok(Recipe {
            shows_files: !at_run_time.is_empty(),
            files: self.files([words("extra_compilation_files"), at_run_time].concat())?,
            flags: flags
                .iter()
                .flat_map(|flag| flag.split_whitespace())
                .map(String::from)
                .collect(),
            ..Recipe::default()
        })
    }

    /// By what follows the package's name, such as `1a`.
    fn inputs_in(&self, folder: &Path) -> BTreeMap<String, PathBuf> {
        let named = |path: PathBuf| {
            Some((name_of(&path).strip_prefix(&self.id)?.strip_suffix(".in")?.to_owned(), path))
        };
        entries(folder).into_iter().filter_map(named).collect()
    }

    /// The generator works in a copy, so the package stays as it is.
    fn generated_inputs(&self, context: Context) -> Result<BTreeMap<String, PathBuf>, JudgeError> {
        let Some(source) = self.program("ingen") else { return Ok(BTreeMap::new()) };
        let copy = context.scratch()?.keep().join(&self.id);
        let folder = copy.join("in");
        fs::create_dir_all(&folder)?;
        let script = format!("prog/{}ingen.sh", self.id);
        let generator = if self.root.join(&script).is_file() {
            copy_folder(&self.root.join("prog"), &copy.join("prog"))?;
            bash([copy.join(script)], context.scratch()?)?
        } else {
            build_tool("generator", &self.recipe_of_tool(&source)?, context)?
        };
        let limits = Limits { time: 10 * Limits::TOOL.time, ..Limits::TOOL };
        let run = generator.run(
            RunOptions { folder: Some(&folder), ..RunOptions::new(Stdin::Bytes(b""), limits) },
            context,
        )?;
        match run.failure {
            None => Ok(self.inputs_in(&folder)),
            Some(_) => Err(JudgeError::Refused(format!("the generator {}", run.complaint()))),
        }
    }

    fn tests(
        &self,
        inputs: BTreeMap<String, PathBuf>,
        is_interactive: bool,
    ) -> Result<Group, JudgeError> {
        let mut by_group: BTreeMap<u64, Vec<_>> = BTreeMap::new();
        for (name, path) in inputs {
            let digits = name.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
            let number = digits.parse().map_err(|_| {
                unexpected(
                    "a test's name",
                    &name_of(&path),
                    "its group's number after the package's name",
                )
            })?;
            by_group
                .entry(if name.ends_with("ocen") { 0 } else { number })
                .or_default()
                .push((name, path));
        }
        let scores = self.config.section("scores");
        let scored = by_group.keys().filter(|&&number| number > 0).count() as u64;
        let (mut examples, mut groups) = (Vec::new(), Vec::new());
        for (number, inputs) in by_group {
            // Unless they are given, 100 points are shared evenly, and the last group takes what is left over.
            let is_last = groups.len() as u64 + 1 == scored;
            let points = match scores.number(&number.to_string())? {
                _ if number == 0 => 0.0,
                Some(points) => points,
                None if scores.0.is_empty() => {
                    (100 / scored + if is_last { 100 % scored } else { 0 }) as f64
                }
                None => {
                    return Err(JudgeError::Refused(format!(
                        "config.yml has no score for group {number}"
                    )));
                }
            };
            let test = |(name, path): (String, PathBuf)| {
                let options = TestOptions {
                    points,
                    limits: self.limits(number, &name)?,
                    // The number of its process, of one.
                    solution_arguments: is_interactive
                        .then(|| "0".to_owned())
                        .into_iter()
                        .collect(),
                    validator_arguments: vec![(None, vec![name_of(&path)])],
                    ..TestOptions::default()
                };
                let name = stem_of(&path);
                // A generator may be random, so an answer goes only with the input beside it.
                let answer = Some(self.root.join(format!("out/{name}.out"))).filter(|answer| {
                    answer.is_file()
                        && (path.starts_with(self.root) || self.programs("").next().is_none())
                });
                Ok(Test { name, input: Input::File(path), answer, options: Arc::new(options) })
            };
            let tests = inputs.into_iter().map(test).collect::<Result<Vec<_>, JudgeError>>()?;
            if number == 0 {
                examples = tests;
                continue;
            }
            let scoring = Scoring {
                combination: Combination::Least,
                rounds_up: true,
                stops_at_failure: true,
                ..Scoring::default()
            };
            groups.push(Group::new(
                &number.to_string(),
                tests.into_iter().map(Part::Test),
                scoring,
            ));
        }
        Ok(Group::of_examples_and(examples, groups))
    }

    fn limits(
        &self,
        group: u64,
        test: &str,
    ) -> Result<Vec<(Option<Language>, Overrides)>, JudgeError> {
        let in_section = |section: &Yaml| {
            let narrowest = |key: &str| {
                let each = section.section(&format!("{key}s"));
                Ok::<_, JudgeError>(
                    each.positive(test)?
                        .or(each.positive(&group.to_string())?)
                        .or(section.positive(key)?),
                )
            };
            Ok(Overrides {
                time: narrowest("time_limit")?
                    .map(|milliseconds| Duration::from_secs_f64(milliseconds / 1000.0)),
                memory_bytes: narrowest("memory_limit")?.map(|kib| (kib * 1024.0) as u64),
            })
        };
        let by_language = self.config.section("override_limits");
        let own = Language::ALL
            .into_iter()
            .zip(LANGUAGE_CODES)
            .map(|(language, code)| (Some(language), by_language.section(code)));
        let sections = [(None, self.config.clone())].into_iter().chain(own);
        sections
            .map(|(language, section)| in_section(&section).map(|limits| (language, limits)))
            .collect()
    }
}
