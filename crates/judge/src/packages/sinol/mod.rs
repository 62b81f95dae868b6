//! Reads a Sinol package, the format of SIO2 and Szkopuł: its programs and its tests, by its `config`.

mod config;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::config::{Config, ContestType};
use crate::error::{Result, refused};
use crate::exec::{Context, Limits, MIB, Reservations, Stdin};
use crate::files::{
    copy_folder, entries, extension_of, files_under, name_of, named_in, natural_key, stem_of,
};
use crate::grading::checker::Checker;
use crate::grading::compare::Comparison;
use crate::grading::problem::{Combination, Group, Scoring, Test, TestOptions};
use crate::language::Language;
use crate::languages::{Recipe, build_tool, installed};
use crate::packages::inputs::{fault_of, is_named_as_input};
use crate::packages::parsed::ParsedPackage;
use crate::packages::rules::Package;
use crate::packages::validators::{Protocol, Validators};
use crate::packages::yaml::unexpected;
use crate::sorting::sorted_by;

/// SIO2's own.
const DEFAULT_LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory_bytes: 66_000 << 10,
    output_bytes: 50 * MIB,
    reservations: Reservations::Counted,
};

/// By what follows the task's id in their names, such as `1a`.
type Inputs = BTreeMap<String, PathBuf>;

struct Reader<'a> {
    root: &'a Path,
    config: Config,
    /// Every test's and program's name starts with it.
    id: String,
}

/// Whether a folder with no settings or programs has its tests in `in/`, under a Sinol package's names.
pub(super) fn fits(root: &Path) -> bool {
    let id = guess_id(root);
    let Ok(inputs) = inputs_in(root, &root.join("in"), &id) else { return false };
    let has_letters = inputs.keys().any(|name| name.ends_with(|c: char| c.is_ascii_lowercase()));
    let has_statement = root.join(format!("doc/{id}zad.tex")).exists();
    !inputs.is_empty() && (has_statement || id.len() == 3 && (has_letters || id == name_of(root)))
}

pub(super) fn read(root: &Path, context: Context) -> Result<ParsedPackage> {
    let config = Config::read(root)?;
    let id = config.yaml.text("sinol_task_id").unwrap_or_else(|| guess_id(root));
    if id.contains('/') || id == ".." {
        return Err(unexpected("sinol_task_id", &id, "a name").about(config::FILE));
    }
    let reader = Reader { root, id, config };
    let tool = |role, suffix| {
        let build = |path: PathBuf| build_tool(role, &path, &reader.recipe_of_tools()?, context);
        reader.program(suffix).map(build).transpose()
    };
    let checker = match tool("interactor", "soc")? {
        Some(interactor) => Checker::SinolInteractor(interactor),
        None => tool("checker", "chk")?.map_or(Checker::Comparison, Checker::Sinol),
    };
    let mut inputs = inputs_in(root, &root.join("in"), &reader.id)?;
    let mut generated = reader.generated_inputs(context)?;
    let is_shipped = |name: &String, path: &Path| {
        inputs.get(name).is_some_and(|shipped| fs::read(shipped).ok() == fs::read(path).ok())
    };
    generated.retain(|name, path| !is_shipped(name, path));
    let notice = format!("the package's generator has made {} of its tests", generated.len());
    let mut notices = Vec::from_iter((!generated.is_empty()).then_some(notice));
    inputs.extend(generated);
    if !root.join(config::FILE).exists() {
        notices.push("by its names this is a Sinol package, so it is judged as on SIO2, with its default limits".to_owned());
    }
    let has_input = |answer: &PathBuf| {
        stem_of(answer).strip_prefix(&reader.id).is_some_and(|it| inputs.contains_key(it))
    };
    let orphan = entries(&root.join("out"))
        .into_iter()
        .find(|it| extension_of(it) == "out" && !has_input(it));
    notices
        .extend(orphan.map(|it| fault_of(root, &it, "has no input, so it is no test").to_string()));
    let tests =
        reader.tests(inputs, !checker.is_batch()).map_err(|error| error.about(config::FILE))?;

    let validator = Vec::from_iter(reader.program("inwer"));
    let template = |&language| Ok((language, reader.template(language)?));
    let memory_bytes = reader.memory_in_statement().unwrap_or(DEFAULT_LIMITS.memory_bytes);
    let package = Package {
        templates: Language::ALL.iter().map(template).collect::<Result<_>>()?,
        rewards_speed: reader.config.contest_type == ContestType::Oi,
        validators: Validators::new(validator, reader.recipe_of_tools()?, Protocol::Sinol),
        accepted: reader.programs("").collect(),
        ..Package::new(Limits { memory_bytes, ..DEFAULT_LIMITS }, checker)
    };
    Ok(ParsedPackage { root: root.to_owned(), package, tests, time_rule: None, notices })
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

fn inputs_in(root: &Path, folder: &Path, id: &str) -> Result<Inputs> {
    let named = |path: PathBuf| {
        let name = name_of(&path);
        let name = name.strip_prefix(id).and_then(|rest| rest.strip_suffix(".in"));
        match name.filter(|name| number_of(name).is_some() && path.parent() == Some(folder)) {
            Some(name) => Ok((name.to_owned(), path)),
            None => Err(fault_of(
                root,
                &path,
                format_args!(
                    "is not named as this task's tests are, like in/{}1a.in",
                    id.escape_debug()
                ),
            )),
        }
    };
    let is_input = |path: &PathBuf| {
        is_named_as_input(path)
            || extension_of(path) == "txt"
                && name_of(path).strip_prefix(id).and_then(number_of).is_some()
    };
    files_under(folder)?.into_iter().filter(is_input).map(named).collect()
}

fn number_of(test: &str) -> Option<u64> {
    test.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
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
        let files = self.files(self.config.yaml.words("extra_compilation_files"))?;
        Ok(Recipe { files, lacks_online_judge: true, ..Recipe::default() })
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
        let words = |key| self.config.words(key, language);
        let at_run_time = words("extra_execution_files");
        let flags = words("extra_compilation_args").join(" ");
        Ok(Recipe {
            shows_files: !at_run_time.is_empty(),
            files: self.files([words("extra_compilation_files"), at_run_time].concat())?,
            flags: flags.split_whitespace().map(String::from).collect(),
            lacks_online_judge: true,
            ..Recipe::default()
        })
    }

    /// From `\RAM{64}`, which SIO2 makes 66,000 KiB.
    fn memory_in_statement(&self) -> Option<u64> {
        let bytes = fs::read(self.root.join(format!("doc/{}zad.tex", self.id))).ok()?;
        let mb: u32 = String::from_utf8_lossy(&bytes).lines().find_map(|line| {
            line.split('%').next()?.split_once("\\RAM{")?.1.split_once('}')?.0.parse().ok()
        })?;
        Some((u64::from(mb) + u64::from(mb).div_ceil(32)) * 1000 * 1024)
    }

    /// The generator works in a copy, so the package stays as it is.
    fn generated_inputs(&self, context: Context) -> Result<Inputs> {
        let Some(source) = self.program("ingen") else { return Ok(Inputs::new()) };
        let copy = context.scratch()?.keep().join(&self.id);
        let folder = copy.join("in");
        fs::create_dir_all(&folder)?;
        let script = format!("prog/{}ingen.sh", self.id);
        let generator = if self.root.join(&script).is_file() {
            copy_folder(&self.root.join("prog"), &copy.join("prog"))?;
            installed(&["bash"], context.scratch()?)?.with_arguments(&[copy.join(script)])
        } else {
            build_tool("generator", &source, &self.recipe_of_tools()?, context)?
        };
        let limits = Limits::TOOL.with_time(10 * Limits::TOOL.time);
        let run =
            generator.working_in(&folder).writing(&copy).run(Stdin::Bytes(b""), limits, context)?;
        run.into_output("the generator")?;
        inputs_in(&copy, &folder, &self.id).map_err(|error| error.about("the generator"))
    }

    fn tests(&self, inputs: Inputs, is_interactive: bool) -> Result<Group> {
        // Tests such as `1ocen` are examples, whatever their number.
        let group_of = |name: &str| number_of(name).filter(|_| !name.contains("ocen")).unwrap_or(0);
        let scored: BTreeSet<_> =
            inputs.keys().map(|name| group_of(name)).filter(|&it| it > 0).collect();
        let (scores, dependencies) =
            (self.config.scores(&scored)?, self.config.dependencies(&scored)?);
        let is_icpc = self.config.contest_type == ContestType::Icpc;
        // A shipped answer may be to another input than the generator has just made.
        let makes_answers = self.programs("").next().is_some()
            && self.config.yaml.text("no_outgen").as_deref() != Some("true");
        let mut by_group: BTreeMap<u64, Vec<Test>> = BTreeMap::new();
        for (name, path) in sorted_by(Vec::from_iter(inputs), |input| natural_key(&input.0)) {
            let group = group_of(&name);
            let options = TestOptions {
                points: scores.get(&group).copied().filter(|_| !is_icpc).unwrap_or(0.0),
                limits: self.config.limits(&name, number_of(&name).unwrap_or(0), group == 0)?,
                comparison: Comparison::by_lines(),
                // An interactive solution is told which of its processes it is.
                solution_arguments: Vec::from_iter(is_interactive.then(|| "0".to_owned())),
                validator_arguments: vec![(None, vec![name_of(&path)])],
                ..TestOptions::default()
            };
            let answer = Some(self.root.join(format!("out/{}.out", stem_of(&path))));
            let answer =
                answer.filter(|it| it.exists() && (path.starts_with(self.root) || !makes_answers));
            by_group.entry(group).or_default().push(Test::of_files(
                stem_of(&path),
                path,
                answer,
                options,
            ));
        }
        let examples = by_group.remove(&0).unwrap_or_default();
        let group = |(number, tests): (u64, _)| {
            let includes =
                dependencies.get(&number).into_iter().flatten().map(u64::to_string).collect();
            let scoring = Scoring { includes, ..Scoring::until_failure(Combination::Least) };
            Group::of_tests(&number.to_string(), tests, scoring)
        };
        let mut root = Group::of_examples_and(examples, by_group.into_iter().map(group).collect());
        if is_icpc {
            root.scoring.combination = Combination::Whole(Scoring::FULL);
        }
        Ok(root)
    }
}
