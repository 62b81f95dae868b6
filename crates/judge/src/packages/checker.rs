//! Runs a solution on one test of a package, and judges it: by comparing, a checker or an interactor.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use rustix::process::Signal;

use crate::error::{JudgeError, Result, refused};
use crate::exec::{Limits, Program, Run, Stdin, Termination};
use crate::files::{entries, name_of};
use crate::grading::compare::{Comparison, decimal};
use crate::grading::problem::{Submission, TestOptions};
use crate::grading::test_result::TestResult;
use crate::verdict::Verdict;

const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
/// How many characters of a checker's message are kept.
const LONGEST_MESSAGE: usize = 400;

pub(super) enum Checker {
    KattisComparison,
    KattisValidators(OutputValidators),
    SinolComparison,
    SinolProgram(Program),
    SinolInteractor(Program),
}

pub(super) struct OutputValidators {
    /// They must all accept. An interactive problem has just one.
    pub(super) programs: Vec<Program>,
    pub(super) is_interactive: bool,
    pub(super) gives_scores: bool,
    pub(super) most_passes: u64,
}

/// A submission and one test, whose input and answer are files.
#[derive(Clone, Copy)]
pub(super) struct TestRun<'a> {
    pub(super) submission: Submission<'a>,
    pub(super) options: &'a TestOptions,
    pub(super) limits: Limits,
    pub(super) input: &'a Path,
    pub(super) answer: &'a Path,
    /// An empty folder.
    pub(super) scratch: &'a Path,
}

impl Checker {
    /// Whether a solution reads one input and writes one output, so that a model can make an answer.
    pub(super) fn is_batch(&self) -> bool {
        match self {
            Self::KattisValidators(kattis) => !kattis.is_interactive && kattis.most_passes == 1,
            Self::SinolInteractor(_) => false,
            _ => true,
        }
    }

    pub(super) fn decide(&self, test_run: TestRun) -> Result<TestResult> {
        match self {
            Self::KattisComparison => {
                test_run.compared(Comparison::with_flags(&test_run.options.checker_arguments)?)
            }
            Self::KattisValidators(validators) => test_run.kattis_passes(validators),
            Self::SinolComparison => test_run.compared(Comparison::by_lines()),
            Self::SinolProgram(checker) => test_run.sinol_checked(checker),
            Self::SinolInteractor(interactor) => test_run.sinol_interaction(interactor),
        }
    }
}

impl Submission<'_> {
    /// With a test's own arguments and files.
    pub(super) fn run(self, test: &TestOptions, stdin: Stdin, limits: Limits) -> Result<Run> {
        let Self { program, context, .. } = self;
        let program = program.with_arguments(&test.solution_arguments);
        let Some(files) = &test.files else { return program.run(stdin, limits, context) };
        let folder = context.scratch()?;
        for file in entries(files) {
            fs::copy(&file, folder.path().join(name_of(&file)))?;
        }
        program.working_in(folder.path()).run(stdin, limits, context)
    }
}

impl TestRun<'_> {
    fn run_solution(self, stdin: Stdin) -> Result<Run> {
        self.submission.run(self.options, stdin, self.limits)
    }

    fn run_tool(self, tool: &Program, stdin: Stdin) -> Result<Run> {
        // An interactor must outlast the solution.
        let limits = Limits::TOOL.with_time(Limits::TOOL.time + self.limits.time);
        tool.run(stdin, limits, self.submission.context)
    }

    /// The solution's run and the interactor's, each with its output as the other's input.
    fn interact(self, interactor: &Program) -> Result<(Run, Run)> {
        let ((questions, asker), (replies, replier)) = (io::pipe()?, io::pipe()?);
        // Once one side has ended, the other's output is drained, so it neither blocks nor gets SIGPIPE.
        let (mut unread_questions, mut unread_replies) =
            (questions.try_clone()?, replies.try_clone()?);
        std::thread::scope(|scope| {
            let interactor = std::thread::Builder::new().spawn_scoped(scope, move || {
                let pipes = Stdin::Pipes { from: replies, to: asker, is_interactor: true };
                let run = self.run_tool(interactor, pipes);
                io::copy(&mut unread_replies, &mut io::sink())?;
                run
            })?;
            let pipes = Stdin::Pipes { from: questions, to: replier, is_interactor: false };
            let run = self.run_solution(pipes);
            io::copy(&mut unread_questions, &mut io::sink())?;
            Ok((run?, interactor.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?))
        })
    }

    fn compared(self, comparison: Comparison) -> Result<TestResult> {
        let run = self.run_solution(Stdin::File(self.input))?;
        let mut result = TestResult::of(&run);
        if run.failure.is_none() {
            result.compare(&run.output, &fs::read(self.answer)?, &comparison);
        }
        Ok(result)
    }

    /// In a multi-pass problem, a validator may leave the next pass's input in the feedback folder.
    fn kattis_passes(self, validators: &OutputValidators) -> Result<TestResult> {
        let (feedback, most) = (self.scratch.join("feedback/"), validators.most_passes);
        fs::create_dir(&feedback)?;
        let (left, next_input) = (feedback.join("nextpass.in"), self.scratch.join("pass.in"));
        let mut result = self.kattis_pass(validators, &feedback)?;
        for pass in 1.. {
            if most == 1 || result.verdict != Verdict::Ok || !left.exists() {
                break;
            } else if pass == most {
                return Err(refused!("the output validator asked for more than {most} passes"));
            }
            fs::rename(&left, &next_input)?;
            let TestResult { time, memory_bytes, .. } = result;
            result = TestRun { input: &next_input, ..self }.kattis_pass(validators, &feedback)?;
            result.time = result.time.max(time);
            result.memory_bytes = result.memory_bytes.max(memory_bytes);
        }
        if validators.gives_scores && result.verdict == Verdict::Ok {
            result.points = kattis_points(&feedback, self.options.points)?;
        }
        Ok(result)
    }

    fn kattis_pass(self, validators: &OutputValidators, feedback: &Path) -> Result<TestResult> {
        let (paths, flags) = ([self.input, self.answer, feedback], &self.options.checker_arguments);
        let called = |program: &Program| {
            program.with_arguments(&paths).with_arguments(flags).reading(&paths).writing(feedback)
        };
        let (run, checks) = if validators.is_interactive {
            let (run, check) = self.interact(&called(&validators.programs[0]))?;
            (run, vec![check])
        } else {
            let run = self.run_solution(Stdin::File(self.input))?;
            let check = |program| self.run_tool(&called(program), Stdin::Bytes(&run.output));
            let checks = validators.programs.iter().filter(|_| run.failure.is_none()).map(check);
            let checks = checks.collect::<Result<_>>()?;
            (run, checks)
        };
        let mut result = TestResult::of(&run);
        for check in checks.iter().filter(|check| verdict_counts(check, &run)) {
            match check.exit_code() {
                Some(KATTIS_ACCEPTS) => {}
                Some(KATTIS_REJECTS) => {
                    let files = ["judgemessage.txt", "teammessage.txt"]
                        .map(|name| fs::read(feedback.join(name)));
                    let message = files.into_iter().flatten().find(|message| !message.is_empty());
                    let message = message.unwrap_or(check.usage.stderr.clone().into());
                    result.reject(rejection(&String::from_utf8_lossy(&message)));
                }
                _ => return Err(broken("output validator", check)),
            }
        }
        Ok(result)
    }

    fn sinol_checked(self, checker: &Program) -> Result<TestResult> {
        let run = self.run_solution(Stdin::File(self.input))?;
        if run.failure.is_some() {
            return Ok(TestResult::of(&run));
        }
        let output = self.scratch.join("output");
        fs::write(&output, &run.output)?;
        let paths = [self.input, &output, self.answer];
        let checker = checker.with_arguments(&paths).reading(&paths);
        let check = self.run_tool(&checker, Stdin::Bytes(b""))?;
        if check.output.is_empty() {
            return Err(broken("checker", &check));
        }
        self.sinol_verdict(&run, "checker", &check)
    }

    fn sinol_interaction(self, interactor: &Program) -> Result<TestResult> {
        // It reads the test on standard input, prints its verdict, and talks on descriptors 3 and 4.
        let script = r#"test=$1 verdict=$2; shift 2; exec "$@" 3<&0 4>&1 <"$test" >"$verdict""#;
        let verdict = self.scratch.join("verdict");
        let mut wired = interactor
            .with_arguments(&["1", "3", "4"])
            .reading(&[self.input])
            .writing(self.scratch);
        let shell = ["/bin/sh", "-c", script, "sh"].map(OsString::from);
        let files = [self.input.into(), verdict.clone().into()];
        wired.command.splice(..0, shell.into_iter().chain(files));
        let (run, check) = self.interact(&wired)?;
        let (mut result, check) =
            (TestResult::of(&run), Run { output: fs::read(verdict)?, ..check });
        // By SIO2's convention, it ends with SIGPIPE when the solution's output has ended too soon.
        let broken_pipe = Signal::PIPE.as_raw();
        let was_left = [Termination::Signal(broken_pipe), Termination::Exit(128 + broken_pipe)]
            .contains(&check.usage.termination);
        if was_left && run.failure.is_none() {
            result.reject("ended before the dialogue did");
        }
        if was_left || !verdict_counts(&check, &run) {
            return Ok(result);
        }
        self.sinol_verdict(&run, "interactor", &check)
    }

    /// A Sinol verdict has three lines: `OK` or not, a comment, and the percentage earned.
    fn sinol_verdict(self, run: &Run, role: &str, check: &Run) -> Result<TestResult> {
        if check.exit_code().is_none_or(|code| code > 2) {
            return Err(broken(role, check));
        }
        let (mut result, lines) = (TestResult::of(run), String::from_utf8_lossy(&check.output));
        let line = |index| lines.lines().nth(index).unwrap_or_default().trim();
        if line(0) != "OK" {
            result.reject(rejection(line(1)));
        } else if !line(2).is_empty() {
            let (over, under) = line(2).split_once('/').unwrap_or((line(2), "1"));
            let fraction = decimal(over.as_bytes()).zip(decimal(under.as_bytes()));
            let percent =
                fraction.map(|(over, under)| over / under).filter(|it| (0.0..=100.0).contains(it));
            let percent = percent.ok_or(refused!("the {role} gave no score from 0 to 100"))?;
            result.points = Some(self.options.points * percent / 100.0);
        }
        Ok(result)
    }
}

/// If the solution has failed first, an interactor's rejection only follows from that.
fn verdict_counts(check: &Run, solution: &Run) -> bool {
    solution.failure.is_none() || check.usage.ended <= solution.usage.ended
}

fn rejection(message: &str) -> String {
    let words = message.split_whitespace().collect::<Vec<_>>().join(" ");
    let words: String = words.chars().take(LONGEST_MESSAGE).collect();
    if words.is_empty() { "was rejected".to_owned() } else { format!("was rejected: {words}") }
}

fn broken(role: &str, run: &Run) -> JudgeError {
    run.blame(&format!("the package's {role} gave no verdict; it"))
}

fn kattis_points(feedback: &Path, full_points: f64) -> Result<Option<f64>> {
    let read = |name| {
        let Ok(text) = fs::read(feedback.join(name)) else { return Ok(None) };
        let refusal = || refused!("the output validator wrote no number in {name}");
        decimal(text.trim_ascii()).map(Some).ok_or_else(refusal)
    };
    let points =
        read("score.txt")?.or(read("score_multiplier.txt")?.map(|share| share * full_points));
    match points.unwrap_or(full_points).is_finite() {
        true => Ok(points),
        false => Err(refused!("the output validator accepted, but wrote no score.txt")),
    }
}
