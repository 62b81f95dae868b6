//! Finds the tests of a Polygon package. A standard package has only the manual ones, and commands for the rest.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use gridproof_formats::wording::{counted, harmless, quoted};

use crate::error::{Result, refused};
use crate::exec::{Context, Limits, Program, Stdin};
use crate::files::{entries, extension_of, is_plain_file, name_of, named_in, stem_of};
use crate::grading::problem::{Test, TestOptions};
use crate::languages::{Recipe, build_tool};
use crate::packages::inputs::{as_unix_text, fault_of};
use crate::packages::polygon::xml::Element;
use crate::packages::yaml::unexpected;
use crate::parallel;

const TESTSET_KEYS: [&str; 9] = [
    "name",
    "time-limit",
    "memory-limit",
    "test-count",
    "input-path-pattern",
    "output-path-pattern",
    "answer-path-pattern",
    "tests",
    "groups",
];
const TEST_KEYS: [&str; 7] =
    ["method", "cmd", "from-file", "sample", "group", "points", "description"];

pub(super) struct Tests<'a> {
    pub(super) root: &'a Path,
    pub(super) testset: Element<'a>,
    /// The sources of the package's executables.
    pub(super) generators: Vec<PathBuf>,
    pub(super) recipe: &'a Recipe,
    pub(super) context: Context<'a>,
}

impl<'a> Tests<'a> {
    /// Each with its element. They have no points yet.
    pub(super) fn read(&self, notices: &mut Vec<String>) -> Result<Vec<(Element<'a>, Test)>> {
        let (root, elements) = (self.root, self.testset.all("tests/test"));
        self.testset.allow_only(&TESTSET_KEYS)?;
        elements.iter().try_for_each(|test| test.allow_only(&TEST_KEYS))?;
        let count = self.testset.one("test-count")?.text();
        if count != elements.len().to_string() {
            return Err(unexpected(
                "test-count",
                count,
                &format!("the {} that are listed", elements.len()),
            ));
        }
        let paths = |key| {
            (1..=elements.len()).map(|number| self.path(key, number)).collect::<Result<Vec<_>>>()
        };
        let (inputs, answers) = (paths("input-path-pattern")?, paths("answer-path-pattern")?);
        self.check_none_is_unlisted(&inputs)?;

        let mut commands = BTreeMap::<_, Vec<usize>>::new();
        for (index, input) in inputs.iter().enumerate().filter(|(_, input)| !input.exists()) {
            let command = elements[index].attribute("cmd");
            let command = command.ok_or_else(|| fault_of(root, input, "is missing"))?;
            commands.entry(command).or_default().push(index);
        }
        let made = self.generated(Vec::from_iter(commands), &elements)?;
        let count = counted(made.len() as u64, "test", "tests");
        notices.extend(
            (!made.is_empty()).then(|| format!("the package's generators have made {count}")),
        );

        let test = |index: usize| {
            let input =
                as_unix_text(root, made.get(&index).unwrap_or(&inputs[index]), self.context)?;
            // A generator may print something else here than it did where the answer was made.
            let answer =
                Some(&answers[index]).filter(|it| it.exists() && !made.contains_key(&index));
            let answer =
                answer.map(|answer| as_unix_text(root, answer, self.context)).transpose()?;
            let group =
                elements[index].attribute("group").into_iter().flat_map(|name| ["--group", name]);
            let words = ["--testset", "tests"].into_iter().chain(group).map(String::from).collect();
            let options =
                TestOptions { validator_arguments: vec![(None, words)], ..TestOptions::default() };
            Ok((elements[index], Test::of_files((index + 1).to_string(), input, answer, options)))
        };
        (0..elements.len()).map(test).collect()
    }

    /// From a pattern such as `tests/%02d.a`.
    fn path(&self, key: &str, number: usize) -> Result<PathBuf> {
        let pattern = self.testset.one(key)?.text();
        let filled = || {
            let (start, rest) = pattern.split_once('%')?;
            let (width, end) = rest.split_once('d')?;
            let width: u8 = if width.is_empty() { 0 } else { width.parse().ok()? };
            Some(format!("{start}{number:0width$}{end}", width = width.into()))
        };
        named_in(
            self.root,
            "",
            &filled().ok_or_else(|| unexpected(key, pattern, "a path with %02d"))?,
        )
    }

    fn check_none_is_unlisted(&self, inputs: &[PathBuf]) -> Result<()> {
        let Some(first) = inputs.first() else { return Ok(()) };
        let listed: HashSet<_> = inputs.iter().collect();
        let is_unlisted = |path: &PathBuf| {
            extension_of(path) == extension_of(first)
                && stem_of(path).bytes().all(|byte| byte.is_ascii_digit())
                && !listed.contains(path)
        };
        let unlisted = entries(&first.with_file_name("")).into_iter().find(is_unlisted);
        unlisted
            .map_or(Ok(()), |path| Err(fault_of(self.root, &path, "is not among the listed tests")))
    }

    /// Runs each command once for the tests of these indices, and returns their files.
    fn generated(
        &self,
        commands: Vec<(&str, Vec<usize>)>,
        elements: &[Element],
    ) -> Result<BTreeMap<usize, PathBuf>> {
        let name_in =
            |command: &str| stem_of(command.split_whitespace().next().unwrap_or_default().as_ref());
        let mut names: Vec<_> = commands.iter().map(|command| name_in(command.0)).collect();
        names.dedup();
        let build = |index: usize| {
            let source = self.generators.iter().find(|path| stem_of(path) == names[index]);
            let source =
                source.ok_or_else(|| refused!("found no generator {}", quoted(&names[index])))?;
            build_tool(
                &format!("generator {}", harmless(&name_of(source))),
                source,
                self.recipe,
                self.context,
            )
        };
        let programs =
            parallel::map(names.len(), &build).into_iter().collect::<Result<Vec<_>>>()?;
        let run = |index: usize| {
            let (command, tests) = &commands[index];
            let program =
                &programs[names.iter().position(|name| *name == name_in(command)).unwrap_or(0)];
            let made = self.run(program, command, tests, elements);
            made.map_err(|error| error.about(format_args!("test {}", tests[0] + 1)))
        };
        let made = parallel::map(commands.len(), &run).into_iter().collect::<Result<Vec<_>>>()?;
        Ok(made.into_iter().flatten().collect())
    }

    /// A generator prints one test, or writes several as files that are named by their numbers.
    fn run(
        &self,
        program: &Program,
        command: &str,
        tests: &[usize],
        elements: &[Element],
    ) -> Result<Vec<(usize, PathBuf)>> {
        let folder = self.context.scratch()?.keep();
        // Polygon runs on Windows, where a # or a backslash is a plain character.
        let escaped = command.replace('\\', "\\\\").replace('#', "\0");
        let words =
            shlex::split(&escaped).ok_or_else(|| unexpected("cmd", command, "a command"))?;
        let arguments: Vec<_> = words.iter().skip(1).map(|word| word.replace('\0', "#")).collect();
        let program = program.with_arguments(&arguments).working_in(&folder);
        let run = program.run(Stdin::Bytes(b""), Limits::TOOL, self.context)?;
        let (output, printed) =
            (run.into_output("the generator")?, self.context.scratch()?.keep().join("input"));
        fs::write(&printed, output)?;
        let file_of = |&index: &usize| {
            let Some(name) = elements[index].attribute("from-file") else {
                return Ok((index, printed.clone()));
            };
            let mut spellings = ["", "0", "00"]
                .iter()
                .filter_map(|zeros| named_in(&folder, "", &format!("{zeros}{name}")).ok());
            let file = spellings.find(|path| is_plain_file(path));
            Ok((
                index,
                file.ok_or_else(|| refused!("the generator has written no file {}", quoted(name)))?,
            ))
        };
        tests.iter().map(file_of).collect()
    }
}
