//! Makes the tests that `data/` lacks, in a copy of it: those of a plan, or else by the package's script.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use gridproof_formats::wording::{counted, harmless, quoted};

use crate::error::{JudgeError, Result, refused};
use crate::exec::{Context, Limits, Program, Stdin};
use crate::files::{copy_folder, extension_of, files_under, name_of, named_in};
use crate::language::Language;
use crate::languages::{Constants, build_tool, installed};
use crate::packages::kattis::script;
use crate::packages::kattis::test_case::{Command, EXTENSIONS, TestCase};
use crate::packages::kattis::test_plan::{Entry, PLAN_FILE, TestPlan};
use crate::parallel::{self, first_success};
use crate::verdict::Verdict;

/// What a generator's `{name}` is, for every test.
const STEM: &str = "testcase";

pub(super) struct Generators<'a> {
    pub(super) root: &'a Path,
    pub(super) constants: &'a Constants,
    /// The problem is neither interactive nor multi-pass, so a solution can make an answer.
    pub(super) is_batch: bool,
    pub(super) context: Context<'a>,
}

/// Generators and solutions, by their names in the plan.
type Programs = HashMap<String, Program>;

impl Generators<'_> {
    /// The package's `data/`, or a copy of it with the generated tests. With it, by a test's name, the
    /// submission that the plan names for its answer.
    pub(super) fn data_folder(
        &self,
        notices: &mut Vec<String>,
    ) -> Result<(PathBuf, HashMap<String, PathBuf>)> {
        let mut folder = self.root.join("data");
        let secret_tests = |folder: &Path| count_tests(&folder.join("secret"));
        let generated =
            |by: &str, made| format!("{by} has generated {}", counted(made, "test", "tests"));
        let plan = TestPlan::read(self.root, self.constants);
        let models = plan.iter().flat_map(TestPlan::solutions);
        let models =
            models.filter_map(|(test, name)| Some((test.clone(), self.path_of(name).ok()?)));
        let models = models.collect();
        match plan {
            Ok(plan) if plan.is_met_by(&folder) => {}
            Ok(plan) => {
                let made;
                (folder, made) = self.complete(&plan).map_err(|error| error.about(PLAN_FILE))?;
                notices.extend((made > 0).then(|| generated(PLAN_FILE, made)));
            }
            // A package that comes with its tests has no need of the file.
            Err(error) if secret_tests(&folder)? > 0 => {
                notices.push(format!("only the tests in data/ are judged: {error}"));
            }
            Err(error) => return Err(error),
        }
        if secret_tests(&folder)? == 0
            && let Some(name) = script::name_in(self.root)
        {
            folder = script::run_in_copy(self.root, name, self.context)?;
            notices.push(generated(&format!("data/{name}"), secret_tests(&folder)?));
        }
        if secret_tests(&folder)? == 0 && count_tests(&folder.join("sample"))? > 0 {
            notices.push("data/secret has no tests, so only the examples are judged".to_owned());
        }
        Ok((folder, models))
    }

    /// Returns the copy, and how many tests were made.
    fn complete(&self, plan: &TestPlan) -> Result<(PathBuf, u64)> {
        let (data, copy) = (self.root.join("data"), self.context.scratch()?.keep().join("data"));
        copy_folder(&data, &copy)?;
        for (path, text) in &plan.files {
            fs::write(cleared(copy.join(path))?, text)?;
        }
        let (mut cases, mut included) = (Vec::new(), Vec::new());
        for (path, entry) in plan.lacking_in(&data) {
            match entry {
                Entry::Own(case) => cases.push((path, case)),
                Entry::Included(origin) => included.push((path, origin)),
            }
        }
        let mut names = BTreeSet::new();
        for (_, case) in &cases {
            names.extend(case.command.iter().map(|command| command.generator.clone()));
            names.extend(self.own_solution(case).cloned());
        }
        let names = Vec::from_iter(names);
        let built = parallel::map(names.len(), &|index| self.build(&names[index], plan));
        let programs = names.into_iter().zip(built).map(|(name, program)| Ok((name, program?)));
        let programs = programs.collect::<Result<Programs>>()?;
        first_success(cases.len(), &|index| {
            let (path, case) = cases[index];
            self.make(case, &copy.join(path), &programs).map_err(|error| error.about(path))?;
            Ok::<Option<()>, JudgeError>(None)
        })?;
        for (path, origin) in &included {
            self.context.check()?;
            link_test(&copy.join(origin), &copy.join(path))?;
        }
        Ok((copy, (cases.len() + included.len()) as u64))
    }

    /// A leading slash stands for the package.
    fn path_of(&self, name: &str) -> Result<PathBuf> {
        let start = if name.starts_with('/') { "" } else { "generators" };
        named_in(self.root, start, name.trim_start_matches('/'))
    }

    fn build(&self, name: &str, plan: &TestPlan) -> Result<Program> {
        let role = format!("generator {}", harmless(name));
        let (mut path, mut recipe) = (self.path_of(name)?, self.constants.recipe());
        let sources = plan.sources.words(name);
        let sources: Vec<_> =
            sources.iter().map(|name| self.path_of(name)).collect::<Result<_, _>>()?;
        if let Some(first) = sources.first() {
            path = self.context.scratch()?.keep();
            for source in &sources {
                let name = name_of(source);
                let copied = fs::copy(source, path.join(&name));
                copied.map_err(|error| refused!("{role}: {}: {error}", quoted(&name)))?;
            }
            let is_script = Language::of_name(first) == Some(Language::Python);
            recipe.entry = is_script.then(|| name_of(first));
        } else if name.ends_with(".sh") && path.is_file() {
            let (folder, text) = (self.context.scratch()?, fs::read(&path)?);
            let script = folder.path().join(name_of(&path));
            fs::write(&script, self.constants.fill_in(&String::from_utf8_lossy(&text)))?;
            return Ok(installed(&["bash"], folder)?.with_arguments(&[script]));
        }
        build_tool(&role, &path, &recipe, self.context)
    }

    /// Files that are copied replace those generated, and the plan's own texts replace both.
    fn make(&self, case: &TestCase, target: &Path, programs: &Programs) -> Result<()> {
        self.context.check()?;
        let scratch = self.context.scratch()?;
        let stem = scratch.path().join("work").join(STEM);
        let own = |extension| stem.with_added_extension(extension);
        if let Some(command) = &case.command {
            generate(command, &programs[&command.generator], &stem, self.context)?;
        }
        let copied = case.copied.as_ref().map(|name| self.path_of(name)).transpose()?;
        for extension in EXTENSIONS {
            let source = copied.as_ref().map(|stem| stem.with_added_extension(extension));
            if let Some(source) = source.filter(|source| source.is_file()) {
                fs::copy(source, cleared(own(extension))?)?;
            }
        }
        for (extension, text) in &case.texts {
            fs::write(cleared(own(extension))?, text)?;
        }
        if !own("in").is_file() {
            // An example may have files for the statement alone.
            let mut stems = copied.iter().chain([&stem]);
            let is_shown = stems.any(|stem| stem.with_added_extension("in.download").is_file());
            return if is_shown { Ok(()) } else { Err(refused!("found no input for it")) };
        }
        if let Some(name) = self.own_solution(case).filter(|_| !own("ans").exists()) {
            let run = programs[name].run(Stdin::File(&own("in")), Limits::TOOL, self.context)?;
            fs::write(cleared(own("ans"))?, run.into_output(&harmless(name))?)?;
        }
        link_test(&stem, target)
    }

    /// A submission is built as solutions are, so its answers are made later.
    fn own_solution<'c>(&self, case: &'c TestCase) -> Option<&'c String> {
        case.solution.as_ref().filter(|name| self.is_batch && !name.starts_with("/submissions/"))
    }
}

fn count_tests(folder: &Path) -> Result<u64> {
    Ok(files_under(folder)?.iter().filter(|path| extension_of(path) == "in").count() as u64)
}

fn generate(command: &Command, generator: &Program, stem: &Path, context: Context) -> Result<()> {
    let (folder, input) = (stem.with_file_name(""), stem.with_added_extension("in"));
    let mut complaint = String::new();
    for retry in 0..command.tries {
        fs::create_dir(&folder)?;
        let generator = generator.with_arguments(&command.arguments(STEM, retry));
        let run = generator.working_in(&folder).run(Stdin::Bytes(b""), Limits::TOOL, context)?;
        complaint = match run.failure {
            None if input.is_file() => return Ok(()),
            None if !run.output.is_empty() => return Ok(fs::write(cleared(input)?, run.output)?),
            None => "has written no input".to_owned(),
            Some(_) => run.complaint(),
        };
        if matches!(run.failure, Some((Verdict::TimeLimit, _))) {
            break;
        }
        fs::remove_dir_all(&folder)?;
    }
    Err(refused!("the generator {} {complaint}", harmless(&command.generator)))
}

/// Makes room for a new file. An old one may be read-only, or a link.
fn cleared(path: PathBuf) -> std::io::Result<PathBuf> {
    fs::create_dir_all(path.with_file_name(""))?;
    let _ = fs::remove_file(&path);
    Ok(path)
}

fn link_test(from: &Path, to: &Path) -> Result<()> {
    for extension in EXTENSIONS {
        // Not `with_extension`, since a test's name may have dots of its own.
        let [source, target] = [from, to].map(|stem| stem.with_added_extension(extension));
        let target = cleared(target)?;
        if source.is_file() && (source.is_symlink() || fs::hard_link(&source, &target).is_err()) {
            fs::copy(source, target)?;
        }
    }
    Ok(())
}
