//! A built-in task as a problem.

use std::time::Duration;

use gridproof_formats::Format;
use gridproof_formats::input::Words;
use rustix::time::{ClockId, clock_gettime};

use crate::error::{JudgeError, Result, refused};
use crate::exec::{Context, Limits, Overrides, Reservations, Run, Stdin};
use crate::grading::counterexample::{Counterexample, search_time};
use crate::grading::problem::{
    Group, Problem, Rules, Scoring, Shrunk, Submission, Test, TestOptions,
};
use crate::grading::running::Running;
use crate::grading::test_result::{KEPT_OUTPUT, TestResult};
use crate::language::Language;
use crate::languages::{Code, Recipe};
use crate::task::Task;
use crate::task::answer::{Answer, CheckError, Fault};
use crate::task::contest::{Interactor, Probe};

impl Problem {
    pub fn built_in(task: &'static dyn Task, running: &Running) -> Result<Self> {
        if running.checker.is_some() || running.tolerance.is_some() {
            return Err(refused!("it has a checker of its own, so drop --checker and --tolerance"));
        } else if running.files.is_some()
            && task.turns(task.contest().materials.examples[0].0).is_some()
        {
            return Err(refused!("it is interactive, so drop --files"));
        }
        let contest = task.contest();
        let examples =
            contest.materials.examples.iter().map(|example| Test::of_text(example.0.to_owned()));
        let groups = contest.groups.iter().enumerate().map(|(index, group)| {
            let tests = task.tests(index).into_iter().map(Test::of_text).collect();
            Group::of_tests(group.name, tests, Scoring::whole(group.points.into()))
        });
        let tests = Group::of_examples_and(examples.collect(), groups.collect());
        Ok(Self { tests, rules: Box::new(BuiltIn(task)), notices: Vec::new() })
    }
}

/// One of a task's own searches.
type Search<'a> = &'a dyn Fn(&mut dyn Probe) -> Result<()>;

struct BuiltIn(&'static dyn Task);

impl Rules for BuiltIn {
    fn recipe(&self, solution: &Code) -> Result<Recipe> {
        let (mut recipe, language) = (Recipe::default(), solution.language);
        let uses = |name: &str| solution.sources.iter().any(|source| source.uses(name));
        let Some(grader) = self.0.grader(language, &uses) else { return Ok(recipe) };
        let entry = grader.files[0].0.to_owned();
        match language {
            Language::C | Language::Cpp => {
                let flags = ["-include", grader.header, "-Dmain=gridproof_unused_main"];
                recipe.flags = flags.map(String::from).into();
                recipe.linked.push(entry);
            }
            Language::Java => {
                (recipe.entry, recipe.driven_class) =
                    (Some("GridproofGrader".to_owned()), Some(grader.module));
                recipe.linked.push(entry);
            }
            _ => {
                recipe.module = (language == Language::Pascal).then(|| grader.module.to_owned());
                recipe.entry = Some(entry);
            }
        }
        recipe.files =
            grader.files.into_iter().map(|(name, text)| (name.to_owned(), text.into())).collect();
        Ok(Recipe { appendix: grader.appendix, ..recipe })
    }

    fn limits(&self, _: &TestOptions, language: Language, overrides: Overrides) -> Limits {
        let contest = self.0.contest();
        let own = Limits::new(contest.time_limit, contest.memory_mib.into());
        let reservations = if contest.counts_reserved_memory {
            Reservations::Counted
        } else {
            Reservations::Ignored
        };
        overrides.over(Limits { reservations, ..own }).with_allowance(language)
    }

    fn validate(&self, input: &str, _: &Test, _: Context) -> Result<String> {
        Ok(self.0.classify(&mut words(input))?.0)
    }

    fn run_test(&self, submission: Submission, test: &Test) -> Result<TestResult> {
        let input = test.input.text()?;
        let turns = self.0.turns(&input);
        let is_interactive = turns.is_some();
        let run = match turns.map(Vec::into_iter) {
            Some(mut turns) => self.run(submission, Stdin::Interactive(&mut |_| turns.next()))?,
            None => self.run(submission, test.input.stdin())?,
        };
        let mut result = TestResult::of(&run);
        // In an interactive task, a wrong move outranks a later crash or time-out.
        let whole_lines = || run.output.iter().filter(|&&byte| byte == b'\n').count() as u64;
        if (run.failure.is_none() || is_interactive)
            && let Some(fault) = self.first_fault(&input, &run.output)
            && (run.failure.is_none() || fault.line <= whole_lines())
        {
            result.reject_at(&run.output, &fault);
        }
        Ok(TestResult { input: input.into_owned(), ..result })
    }

    fn shrink(&self, submission: Submission, _: &Test, failure: &TestResult) -> Result<Shrunk> {
        let (smaller, cut_short) =
            self.search(submission, &|probe| self.0.shrink(&mut words(&failure.input), probe))?;
        Ok(Shrunk::Searched { smaller, cut_short, remark: None })
    }

    fn attack(&self, submission: Submission) -> Result<Option<TestResult>> {
        Ok(self.search(submission, &|probe| self.0.attack(probe))?.0)
    }

    fn group_of(&self, input: &str) -> Option<usize> {
        self.0.classify(&mut words(input)).ok().map(|(_, group)| group)
    }

    fn explain(&self, Counterexample { result, picture, .. }: &mut Counterexample) {
        let line = result.line.unwrap_or(u64::MAX);
        let explanation =
            self.0.explain(&mut words(&result.input), &result.output, line).unwrap_or_default();
        (result.expected, *picture) = (explanation.expected, explanation.picture);
    }
}

impl BuiltIn {
    fn run(&self, submission: Submission, stdin: Stdin) -> Result<Run> {
        let limits =
            self.limits(&TestOptions::default(), submission.program.language, submission.overrides);
        submission.program.run(stdin, limits, submission.context)
    }

    fn first_fault(&self, input: &str, output: &[u8]) -> Option<Fault> {
        // A large output that equals the solver's is right, and comparing is far quicker than checking.
        let mut model = Vec::with_capacity(output.len());
        if output.len() > KEPT_OUTPUT
            && self.0.solve(&mut words(input), Format::Text, &mut model).is_ok()
            && same_lines(output, &model)
        {
            return None;
        }
        let answer = Answer::new(Words::of_bytes(output));
        match answer.and_then(|mut answer| self.0.check(&mut words(input), &mut answer)) {
            Ok(_) => None,
            Err(CheckError::Wrong(fault)) => Some(fault),
            Err(error) => Some(Fault { line: 1, reason: error.to_string() }),
        }
    }

    /// The last failure that `search` met, and whether time ran out.
    fn search(&self, submission: Submission, search: Search) -> Result<(Option<TestResult>, bool)> {
        let budget = own_time() + search_time(submission.overrides);
        let mut probe = Prober { rules: self, submission, budget, last_failure: None };
        match search(&mut probe) {
            Err(JudgeError::OutOfTime) => Ok((probe.last_failure, true)),
            ending => ending.map(|()| (probe.last_failure, false)),
        }
    }
}

fn words(input: &str) -> Words<'_> {
    Words::new(input.as_bytes())
}

fn same_lines(output: &[u8], model: &[u8]) -> bool {
    let lines =
        |text| str::from_utf8(text).map(|text| text.lines().map(|line| line.trim_end_matches(' ')));
    output == model
        || matches!((lines(output), lines(model)), (Ok(output), Ok(model)) if output.clone().eq(model.clone()))
}

/// Runs a submission for a task's own search.
struct Prober<'a> {
    rules: &'a BuiltIn,
    submission: Submission<'a>,
    /// The search ends when this thread's processor time reaches it, and each run's time is taken off it. What it
    /// finds changes the score, so a busy machine must not shorten it.
    budget: Duration,
    last_failure: Option<TestResult>,
}

impl Prober<'_> {
    fn spend(&mut self, time: Duration) -> Result<()> {
        self.budget = self.budget.saturating_sub(time);
        if own_time() < self.budget { Ok(()) } else { Err(JudgeError::OutOfTime) }
    }
}

fn own_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

impl Probe for Prober<'_> {
    fn fails(&mut self, input: &str) -> Result<bool> {
        let result = self.rules.run_test(self.submission, &Test::of_text(input.to_owned()))?;
        let (time, fails) = (result.time + result.idle, result.is_wrong_or_crashed());
        if fails {
            self.last_failure = Some(result);
        }
        self.spend(time).map(|()| fails)
    }

    fn interact(&mut self, interactor: Interactor) -> Result<()> {
        let usage = self.rules.run(self.submission, Stdin::Interactive(interactor))?.usage;
        self.spend(usage.cpu + usage.idle)
    }
}
