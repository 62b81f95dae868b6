//! Reads a Sinol package, the format of SIO2 and Szkopuł.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::error::{Result, refused};
use crate::exec::{Context, Limits, MIB, Overrides, Stdin};
use crate::files::{copy_folder, entries, extension_of, name_of, named_in, stem_of};
use crate::grading::problem::{Combination, Group, Input, Part, Scoring, Test, TestOptions};
use crate::language::Language;
use crate::languages::{Recipe, bash, build_tool};
use crate::packages::checker::Checker;
use crate::packages::parsed::{ParsedPackage, TimeRule};
use crate::packages::rules::Package;
use crate::packages::validators::{Protocol, Validators};
use crate::packages::yaml::{Yaml, lacking, unexpected};

const DEFAULT_LIMITS: Limits =
    Limits { time: Duration::from_secs(1), memory_bytes: 256 * MIB, output_bytes: 50 * MIB };

struct Reader<'a> {
    root: &'a Path,
    config: Yaml,
    /// Every test's and program's name starts with it.
    id: String,
}

pub(super) fn read(root: &Path, context: Context) -> Result<ParsedPackage> {
    let config = Yaml::read(&root.join("config.yml"))?;
    if config.number("num_processes")?.is_some_and(|count| count != 1.0) {
        return Err(lacking("several processes of one solution (num_processes)"));
    }
    let unsupported = ["subtask_dependencies", "fake_time"];
    if let Some(key) = unsupported.iter().find(|key| config.get(key).is_some()) {
        return Err(lacking(key));
    }
    let id = config.text("sinol_task_id").unwrap_or_else(|| guess_id(root));
    if id.contains('/') || id == ".." {
        return Err(unexpected("sinol_task_id", &id, "a name"));
    }
    let reader = Reader { root, id, config };
    let tool = |role, suffix| {
        let build = |path: PathBuf| build_tool(role, &path, &reader.recipe_of_tools()?, context);
        reader.program(suffix).map(build).transpose()
    };
    let checker = match tool("interactor", "soc")? {
        Some(interactor) => Checker::SinolInteractor(interactor),
        None => tool("checker", "chk")?.map_or(Checker::SinolComparison, Checker::SinolProgram),
    };
    let mut inputs = reader.generated_inputs(context)?;
    let shipped = reader.inputs_in(&root.join("in"));
    let generated = inputs.keys().filter(|name| !shipped.contains_key(*name)).count();
    let notice = format!("the package's generator has made {generated} of its tests");
    let notices = Vec::from_iter((generated > 0).then_some(notice));
    inputs.extend(shipped);
    let tests = reader.tests(inputs, matches!(checker, Checker::SinolInteractor(_)))?;

    let has_time = |test: &&Test| {
        test.options.limits.iter().any(|(language, own)| language.is_none() && own.time.is_some())
    };
    let time_rule = (!tests.all_tests().iter().all(has_time))
        .then_some(TimeRule { multiplier: 5.0, resolution: 1.0 });
    let validator = Vec::from_iter(reader.program("inwer"));
    let template = |&language| Ok((language, reader.template(language)?));
    let package = Package {
        limits: DEFAULT_LIMITS,
        checker,
        templates: Language::ALL.iter().map(template).collect::<Result<_>>()?,
        entry_points: Vec::new(),
        longest_source: None,
        rewards_speed: reader.config.text("sinol_contest_type").as_deref() == Some("oi"),
        validators: Validators::new(validator, reader.recipe_of_tools()?, Protocol::Sinol),
        accepted: reader.programs("").collect(),
        model: Default::default(),
    };
    Ok(ParsedPackage { package, tests, time_rule, notices })
}

/// The task's id is the folder's name, unless the generator's or the tests' names say otherwise.
fn guess_id(root: &Path) -> String {
    let (own, programs) = (name_of(root), entries(&root.join("prog")));
    let tests: Vec<_> = entries(&root.join("in")).iter().map(|test| name_of(test)).collect();
    let is_digit = |c: char| c.is_ascii_digit();
    let of_test = tests.iter().find_map(|test| Some(test.split_once(is_digit)?.0.to_owned()));
    let of_generator =
        programs.iter().find_map(|path| stem_of(path).strip_suffix("ingen").map(String::from));
    let mut rests = tests.iter().filter_map(|test| test.strip_prefix(&own));
    let fits = rests.any(|rest| rest.starts_with(is_digit));
    of_generator.or(of_test.filter(|_| !fits)).unwrap_or(own)
}

impl Reader<'_> {
    fn programs(&self, suffix: &str) -> impl Iterator<Item = PathBuf> {
        let stem = format!("{}{suffix}", self.id);
        let is_code = |path: &Path| !["", "h", "e"].contains(&extension_of(path).as_str());
        let paths = entries(&self.root.join("prog")).into_iter();
        paths.filter(move |path| stem_of(path) == stem && is_code(path))
    }

    fn program(&self, suffix: &str) -> Option<PathBuf> {
        self.programs(suffix).min_by_key(|path| Language::of_name(path).is_none())
    }

    /// A package's own programs see the extra files, but aren't linked with them.
    fn recipe_of_tools(&self) -> Result<Recipe> {
        let files = self.files(self.config.words("extra_compilation_files"))?;
        Ok(Recipe { files, ..Recipe::default() })
    }

    fn files(&self, names: Vec<String>) -> Result<Vec<(String, Vec<u8>)>> {
        let read = |name: String| {
            let bytes = fs::read(named_in(self.root, "prog", &name)?);
            let bytes = bytes.map_err(|error| refused!("prog/{}: {error}", name.escape_debug()))?;
            Ok((name_of(Path::new(&name)), bytes))
        };
        names.into_iter().map(read).collect()
    }

    fn template(&self, language: Language) -> Result<Recipe> {
        let code = language_key(language);
        // A key has either one list for every language, or a list for each.
        let words = |key| match self.config.section(key) {
            lists if lists.0.is_empty() => self.config.words(key),
            lists => lists.words(code),
        };
        let at_run_time = words("extra_execution_files");
        let flags = words("extra_compilation_args").join(" ");
        Ok(Recipe {
            shows_files: !at_run_time.is_empty(),
            files: self.files([words("extra_compilation_files"), at_run_time].concat())?,
            flags: flags.split_whitespace().map(String::from).collect(),
            ..Recipe::default()
        })
    }

    /// The inputs, keyed by what follows the task's id in their names, such as `1a`.
    fn inputs_in(&self, folder: &Path) -> BTreeMap<String, PathBuf> {
        let named = |path: PathBuf| {
            Some((name_of(&path).strip_prefix(&self.id)?.strip_suffix(".in")?.to_owned(), path))
        };
        entries(folder).into_iter().filter_map(named).collect()
    }

    /// The generator works in a copy, so the package stays as it is.
    fn generated_inputs(&self, context: Context) -> Result<BTreeMap<String, PathBuf>> {
        let Some(source) = self.program("ingen") else { return Ok(BTreeMap::new()) };
        let copy = context.scratch()?.keep().join(&self.id);
        let folder = copy.join("in");
        fs::create_dir_all(&folder)?;
        let script = format!("prog/{}ingen.sh", self.id);
        let generator = if self.root.join(&script).is_file() {
            copy_folder(&self.root.join("prog"), &copy.join("prog"))?;
            bash(context.scratch()?)?.with_arguments(&[copy.join(script)])
        } else {
            build_tool("generator", &source, &self.recipe_of_tools()?, context)?
        };
        let limits = Limits::TOOL.with_time(10 * Limits::TOOL.time);
        let run =
            generator.working_in(&folder).writing(&copy).run(Stdin::Bytes(b""), limits, context)?;
        run.into_output("the generator")?;
        Ok(self.inputs_in(&folder))
    }

    fn tests(&self, inputs: BTreeMap<String, PathBuf>, is_interactive: bool) -> Result<Group> {
        let mut by_group: BTreeMap<u64, Vec<_>> = BTreeMap::new();
        for (name, path) in inputs {
            let digits = name.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
            let expected = "its group's number after the package's name";
            let number = digits
                .parse()
                .map_err(|_| unexpected("a test's name", &name_of(&path), expected))?;
            // Tests such as `1ocen` are examples, whatever their number.
            let group = if name.ends_with("ocen") { 0 } else { number };
            by_group.entry(group).or_default().push((name, path));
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
                None => return Err(refused!("config.yml has no score for group {number}")),
            };
            let test = |(name, path): (String, PathBuf)| {
                let options = TestOptions {
                    points,
                    limits: self.limits(number, &name)?,
                    // An interactive solution is told which of its processes it is.
                    solution_arguments: Vec::from_iter(is_interactive.then(|| "0".to_owned())),
                    validator_arguments: vec![(None, vec![name_of(&path)])],
                    ..TestOptions::default()
                };
                let name = stem_of(&path);
                // A generator may be random, so a shipped answer isn't trusted for a generated input.
                let answer = Some(self.root.join(format!("out/{name}.out"))).filter(|answer| {
                    answer.is_file()
                        && (path.starts_with(self.root) || self.programs("").next().is_none())
                });
                Ok(Test { name, input: Input::File(path), answer, options: Arc::new(options) })
            };
            let tests = inputs.into_iter().map(test).collect::<Result<Vec<_>>>()?;
            if number == 0 {
                examples = tests;
                continue;
            }
            let scoring = Scoring { rounds_up: true, ..Scoring::until_failure(Combination::Least) };
            let tests = tests.into_iter().map(Part::Test);
            groups.push(Group::new(&number.to_string(), tests, scoring));
        }
        Ok(Group::of_examples_and(examples, groups))
    }

    fn limits(&self, group: u64, test: &str) -> Result<Vec<(Option<Language>, Overrides)>> {
        let in_section = |section: &Yaml| -> Result<_> {
            let narrowest = |key: &str| -> Result<_> {
                let each = section.section(&format!("{key}s"));
                let own = each.positive(test)?.or(each.positive(&group.to_string())?);
                Ok(own.or(section.positive(key)?))
            };
            Ok(Overrides {
                time: narrowest("time_limit")?.map(|ms| Duration::from_secs_f64(ms / 1000.0)),
                memory_bytes: narrowest("memory_limit")?.map(|kib| (kib * 1024.0) as u64),
            })
        };
        let mut limits = vec![(None, in_section(&self.config)?)];
        for &language in Language::ALL {
            let section = self.config.section("override_limits").section(language_key(language));
            limits.push((Some(language), in_section(&section)?));
        }
        Ok(limits)
    }
}

/// `config.yml` names a language by its usual extension.
fn language_key(language: Language) -> &'static str {
    language.extensions().first().unwrap_or(&"")
}
