//! A problem, built in or from a package: its tests, how they are scored, and the rules of one test.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crate::error::Result;
use crate::exec::{Context, Limits, Overrides, Program, Stdin};
use crate::grading::compare::Comparison;
use crate::grading::counterexample::{Counterexample, search_time};
use crate::grading::test_result::TestResult;
use crate::language::Language;
use crate::languages::{Code, Recipe};

pub struct Problem {
    /// Two parts: the examples, and the group of all other tests.
    pub(crate) tests: Group,
    pub(crate) rules: Box<dyn Rules>,
    /// What the user should know of how it was read.
    pub notices: Vec<String>,
}

pub(crate) struct Group {
    /// Its path, such as `secret/group1`.
    pub(crate) name: String,
    pub(crate) parts: Vec<Part>,
    pub(crate) scoring: Scoring,
}

pub(crate) enum Part {
    Test(Test),
    Group(Group),
}

impl Group {
    pub(crate) fn new(name: &str, parts: impl IntoIterator<Item = Part>, scoring: Scoring) -> Self {
        Self { name: name.to_owned(), parts: parts.into_iter().collect(), scoring }
    }

    pub(crate) fn of_tests(name: &str, tests: Vec<Test>, scoring: Scoring) -> Self {
        Self::new(name, tests.into_iter().map(Part::Test), scoring)
    }

    /// The examples, which score nothing, and groups whose scores add up.
    pub(crate) fn of_examples_and(examples: Vec<Test>, groups: Vec<Group>) -> Self {
        let examples = Self::of_tests("examples", examples, Scoring::whole(0.0));
        let others = Self::new("tests", groups.into_iter().map(Part::Group), Scoring::default());
        Self::new("", [examples, others].map(Part::Group), Scoring::default())
    }

    pub(crate) fn all_tests(&self) -> Vec<&Test> {
        Vec::from_iter(self.parts.iter().flat_map(|part| match part {
            Part::Test(test) => vec![test],
            Part::Group(group) => group.all_tests(),
        }))
    }

    pub(crate) fn all_tests_mut(&mut self) -> Vec<&mut Test> {
        Vec::from_iter(self.parts.iter_mut().flat_map(|part| match part {
            Part::Test(test) => vec![test],
            Part::Group(group) => group.all_tests_mut(),
        }))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Scoring {
    pub(crate) combination: Combination,
    /// A Kattis package's own program, with its arguments, in place of `combination` and `passes`.
    pub(crate) grader: Option<Arc<Program>>,
    /// It has the verdict of its gravest failure, and not of its first.
    pub(crate) takes_worst: bool,
    pub(crate) stops_at_failure: bool,
    pub(crate) passes: Passes,
    /// The first part, which is the examples, affects neither the score nor whether the group passes.
    pub(crate) ignores_examples: bool,
    /// By default, the combination of the parts' own, or the `ceiling` if that is less.
    pub(crate) max_score: Option<f64>,
    pub(crate) ceiling: Option<f64>,
    /// It is run only if the groups of these names have passed.
    pub(crate) requires: Vec<String>,
    /// It scores no more than it would with the tests of these groups, which lie beside it, among its own.
    pub(crate) includes: Vec<String>,
    /// At the root: its verdict is the solution's, and only if it passes does its score count.
    pub(crate) has_last_word: bool,
}

impl Scoring {
    /// What a problem without scores gives for passing every test.
    pub(crate) const FULL: f64 = 100.0;

    /// All the points, or none.
    pub(crate) fn whole(points: f64) -> Self {
        Self::until_failure(Combination::Whole(points))
    }

    pub(crate) fn until_failure(combination: Combination) -> Self {
        Self { combination, stops_at_failure: true, ..Self::default() }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Combination {
    #[default]
    Sum,
    Mean,
    Least,
    Most,
    Whole(f64),
}

/// When a group counts as passed, for the group around it.
#[derive(Clone, Copy, Default)]
pub(crate) enum Passes {
    #[default]
    IfAllDo,
    IfAnyDoes,
    Always,
}

#[derive(Clone)]
pub struct Test {
    /// Empty for a built-in task's test.
    pub(crate) name: String,
    pub(crate) input: Input,
    /// Without one, the task's checker needs none, or the package's model solution makes it.
    pub(crate) answer: Option<PathBuf>,
    pub(crate) options: Arc<TestOptions>,
}

#[derive(Clone)]
pub(crate) enum Input {
    Text(String),
    File(PathBuf),
}

impl Input {
    pub(crate) fn stdin(&self) -> Stdin<'_> {
        match self {
            Self::Text(text) => Stdin::Bytes(text.as_bytes()),
            Self::File(path) => Stdin::File(path),
        }
    }

    pub(crate) fn text(&self) -> io::Result<Cow<'_, str>> {
        Ok(match self {
            Self::Text(text) => text.into(),
            Self::File(path) => String::from_utf8_lossy(&std::fs::read(path)?).into_owned().into(),
        })
    }
}

impl Test {
    pub(crate) fn of_text(input: String) -> Self {
        let (name, answer, options) = Default::default();
        Self { name, input: Input::Text(input), answer, options }
    }

    pub(crate) fn of_files(
        name: String,
        input: PathBuf,
        answer: Option<PathBuf>,
        options: TestOptions,
    ) -> Self {
        Self { name, input: Input::File(input), answer, options: Arc::new(options) }
    }

    /// Another input, with the same name and options.
    pub(crate) fn with_input(&self, input: &str) -> Self {
        Self { input: Input::Text(input.to_owned()), answer: None, ..self.clone() }
    }
}

/// What a package may set for each test.
#[derive(Clone, Default)]
pub(crate) struct TestOptions {
    /// Infinite if the checker may give any number.
    pub(crate) points: f64,
    pub(crate) points_if_failed: f64,
    /// Each overrides those before it; one without a language is for all.
    pub(crate) limits: Vec<(Option<Language>, Overrides)>,
    pub(crate) solution_arguments: Vec<String>,
    /// Its files are put in the solution's working folder.
    pub(crate) files: Option<PathBuf>,
    pub(crate) comparison: Comparison,
    pub(crate) checker_arguments: Vec<String>,
    /// The solution that makes its answer, if not just any accepted one.
    pub(crate) model: Option<PathBuf>,
    /// For the validator of that name, or for all.
    pub(crate) validator_arguments: Vec<(Option<String>, Vec<String>)>,
}

/// A solution, ready to run.
#[derive(Clone, Copy)]
pub(crate) struct Submission<'a> {
    pub(crate) program: &'a Program,
    pub(crate) overrides: Overrides,
    pub(crate) context: Context<'a>,
}

impl Submission<'_> {
    /// For a search, which has only so long.
    pub(crate) fn timed(self) -> Self {
        Self { context: self.context.until(Instant::now() + search_time(self.overrides)), ..self }
    }
}

/// How a search for a smaller failing input has ended.
#[expect(clippy::large_enum_variant, reason = "there is one for each solution")]
pub(crate) enum Shrunk {
    Searched {
        smaller: Option<TestResult>,
        cut_short: bool,
        remark: Option<String>,
    },
    /// No search was made, for this reason.
    Impossible(String),
}

/// What differs between a built-in task and a package.
pub(crate) trait Rules: Sync {
    /// What is added to a solution when it is built, such as a grader.
    fn recipe(&self, solution: &Code) -> Result<Recipe>;

    /// A test's limits, with the language's allowance.
    fn limits(&self, options: &TestOptions, language: Language, overrides: Overrides) -> Limits;

    /// The input in the form that a solution gets it, if it is valid under the options of `like`.
    fn validate(&self, input: &str, like: &Test, context: Context) -> Result<String>;

    /// The result's `input` is sure to be filled in only if it is a failure.
    fn run_test(&self, submission: Submission, test: &Test) -> Result<TestResult>;

    fn shrink(&self, submission: Submission, test: &Test, failure: &TestResult) -> Result<Shrunk>;

    /// Looks for a failure beyond the fixed tests.
    fn attack(&self, _: Submission) -> Result<Option<TestResult>> {
        Ok(None)
    }

    /// The narrowest group that allows an input, if failures from elsewhere count against it.
    fn group_of(&self, _input: &str) -> Option<usize> {
        None
    }

    fn explain(&self, _: &mut Counterexample) {}
}
