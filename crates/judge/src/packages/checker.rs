//! How a package decides on one run: by comparing, by a checker, or by an interactor.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use rustix::process::Signal;

use crate::error::JudgeError;
use crate::exec::launcher::Ending;
use crate::exec::limits::Limits;
use crate::exec::program::{Feed, Launch, Program, Run};
use crate::exec::verdict::Verdict;
use crate::files::{entries, name_of};
use crate::grading::compare::{Comparison, decimal};
use crate::grading::problem::{Entrant, Terms};
use crate::grading::test_result::Trial;

const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
/// Of a checker's message, so many characters are kept.
const LONGEST_MESSAGE: usize = 400;

pub(super) enum Referee {
    KattisComparison,
    /// All must accept. An interactor is the only one.
    KattisValidators {
        programs: Vec<Program>,
        is_interactive: bool,
        gives_scores: bool,
        most_passes: u64,
    },
    SinolComparison,
    SinolChecker(Program),
    SinolInteractor(Program),
}

/// One test, as files.
#[derive(Clone, Copy)]
pub(super) struct Sitting<'a> {
    pub(super) entrant: Entrant<'a>,
    pub(super) terms: &'a Terms,
    pub(super) limits: Limits,
    pub(super) input: &'a Path,
    pub(super) answer: &'a Path,
    /// An empty folder.
    pub(super) scratch: &'a Path,
}

impl Referee {
    /// Otherwise running a solution on an input alone gives no answer.
    pub(super) fn is_one_way(&self) -> bool {
        match self {
            Self::KattisValidators { is_interactive, most_passes, .. } => {
                !is_interactive && *most_passes == 1
            }
            Self::SinolInteractor(_) => false,
            _ => true,
        }
    }

    pub(super) fn decide(&self, sitting: Sitting) -> Result<Trial, JudgeError> {
        match self {
            Self::KattisComparison => sitting.compared(
                Comparison::with_flags(&sitting.terms.checker_arguments)
                    .map_err(JudgeError::Refused)?,
            ),
            Self::KattisValidators { programs, is_interactive, gives_scores, most_passes } => {
                let feedback = sitting.scratch.join("feedback/");
                fs::create_dir(&feedback)?;
                let mut trial =
                    sitting.kattis_passes(programs, *is_interactive, *most_passes, &feedback)?;
                if *gives_scores && trial.verdict == Verdict::Ok {
                    trial.points = kattis_points(&feedback, sitting.terms.points)?;
                }
                Ok(trial)
            }
            Self::SinolComparison => sitting.compared(Comparison::by_lines()),
            Self::SinolChecker(checker) => sitting.sinol_checked(checker),
            Self::SinolInteractor(interactor) => sitting.sinol_interaction(interactor),
        }
    }
}

impl Sitting<'_> {
    pub(super) fn run_solution(self, feed: Feed) -> Result<Run, JudgeError> {
        let folder = self.terms.files.as_ref().map(|_| self.entrant.place.scratch()).transpose()?;
        let mut launch = Launch::new(feed, self.limits);
        launch.arguments.extend(self.terms.solution_arguments.iter().map(Into::into));

        if let Some((files, folder)) = self.terms.files.as_ref().zip(folder.as_ref()) {
            for file in entries(files) {
                fs::copy(&file, folder.path().join(name_of(&file)))?;
            }
            launch.folder = Some(folder.path());
        }
        self.entrant.program.run(launch, self.entrant.place)
    }

    fn run_tool(
        self,
        tool: &Program,
        feed: Feed,
        arguments: Vec<OsString>,
    ) -> Result<Run, JudgeError> {
        // An interactor must outlast the solution.
        let limits = Limits { time: Limits::TOOL.time + self.limits.time, ..Limits::TOOL };
        tool.run(Launch { arguments, ..Launch::new(feed, limits) }, self.entrant.place)
    }

    /// The solution's run and the interactor's, each with its output as the other's input.
    fn converse(
        self,
        interactor: &Program,
        arguments: Vec<OsString>,
    ) -> Result<(Run, Run), JudgeError> {
        let ((questions, asker), (replies, replier)) = (io::pipe()?, io::pipe()?);
        // Once one side has ended, the other's words go to waste: it is neither blocked nor killed for them.
        let (mut unread_questions, mut unread_replies) =
            (questions.try_clone()?, replies.try_clone()?);
        std::thread::scope(|scope| {
            let interactor = std::thread::Builder::new().spawn_scoped(scope, move || {
                let run = self.run_tool(
                    interactor,
                    Feed::Pipes { from: replies, to: asker, is_interactor: true },
                    arguments,
                );
                io::copy(&mut unread_replies, &mut io::sink())?;
                run
            })?;
            let run = self.run_solution(Feed::Pipes {
                from: questions,
                to: replier,
                is_interactor: false,
            });
            io::copy(&mut unread_questions, &mut io::sink())?;
            Ok((run?, interactor.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?))
        })
    }

    fn compared(self, comparison: Comparison) -> Result<Trial, JudgeError> {
        let run = self.run_solution(Feed::File(self.input))?;
        let mut trial = Trial::of(&run);
        if run.trouble.is_none() {
            trial.compare(&run.output, &fs::read(self.answer)?, &comparison);
        }
        Ok(trial)
    }

    /// A validator may leave the input of another pass in its folder.
    fn kattis_passes(
        self,
        validators: &[Program],
        is_interactive: bool,
        most_passes: u64,
        feedback: &Path,
    ) -> Result<Trial, JudgeError> {
        let (left, next_input) = (feedback.join("nextpass.in"), self.scratch.join("pass.in"));
        let mut trial = self.kattis_pass(validators, is_interactive, feedback)?;
        for pass in 1.. {
            if most_passes == 1 || trial.verdict != Verdict::Ok || !left.exists() {
                break;
            } else if pass == most_passes {
                return Err(JudgeError::Refused(format!(
                    "the output validator asked for more than {most_passes} passes"
                )));
            }
            fs::rename(&left, &next_input)?;
            let next = Sitting { input: &next_input, ..self }.kattis_pass(
                validators,
                is_interactive,
                feedback,
            )?;
            trial = Trial {
                time: next.time.max(trial.time),
                memory_bytes: next.memory_bytes.max(trial.memory_bytes),
                ..next
            };
        }
        Ok(trial)
    }

    fn kattis_pass(
        self,
        validators: &[Program],
        is_interactive: bool,
        feedback: &Path,
    ) -> Result<Trial, JudgeError> {
        let paths = [self.input, self.answer, feedback].map(OsString::from);
        let arguments: Vec<_> =
            paths.into_iter().chain(self.terms.checker_arguments.iter().map(Into::into)).collect();
        let (run, mut checks) = if is_interactive {
            let (run, check) = self.converse(&validators[0], arguments.clone())?;
            (run, vec![check])
        } else {
            (self.run_solution(Feed::File(self.input))?, Vec::new())
        };
        for validator in validators.iter().filter(|_| !is_interactive && run.trouble.is_none()) {
            checks.push(self.run_tool(validator, Feed::Bytes(&run.output), arguments.clone())?);
        }
        let mut trial = Trial::of(&run);
        for check in checks.iter().filter(|check| has_the_word(check, &run)) {
            match check.exit_code() {
                Some(KATTIS_ACCEPTS) => {}
                Some(KATTIS_REJECTS) => {
                    let files = ["judgemessage.txt", "teammessage.txt"]
                        .map(|name| fs::read(feedback.join(name)));
                    let message = files.into_iter().flatten().find(|message| !message.is_empty());
                    trial.reject(rejection(&String::from_utf8_lossy(
                        &message.unwrap_or(check.usage.stderr.clone().into()),
                    )));
                }
                _ => return Err(broken("output validator", check)),
            }
        }
        Ok(trial)
    }

    fn sinol_checked(self, checker: &Program) -> Result<Trial, JudgeError> {
        let run = self.run_solution(Feed::File(self.input))?;
        if run.trouble.is_some() {
            return Ok(Trial::of(&run));
        }
        let output = self.scratch.join("output");
        fs::write(&output, &run.output)?;
        let arguments = [self.input, &output, self.answer].map(OsString::from).into();
        let check = self.run_tool(checker, Feed::Bytes(b""), arguments)?;
        if check.output.is_empty() {
            return Err(broken("checker", &check));
        }
        self.with_sinol_word(Trial::of(&run), "checker", &check, &check.output)
    }

    fn sinol_interaction(self, interactor: &Program) -> Result<Trial, JudgeError> {
        // It reads the test and writes its verdict on the standard channels, and talks on two others.
        let script = r#"test=$1 verdict=$2; shift 2; exec "$@" 3<&0 4>&1 <"$test" >"$verdict""#;
        let verdict = self.scratch.join("verdict");
        let mut wired = interactor.clone();
        let shell = ["/bin/sh", "-c", script, "sh"].map(OsString::from);
        wired
            .command
            .splice(..0, shell.into_iter().chain([self.input.into(), verdict.clone().into()]));
        let (run, check) = self.converse(&wired, ["1", "3", "4"].map(OsString::from).into())?;
        let (mut trial, word) = (Trial::of(&run), fs::read(verdict)?);
        // By custom, it dies as of a broken pipe when the solution has stopped talking.
        let broken_pipe = Signal::PIPE.as_raw();
        let was_left = [Ending::Signal(broken_pipe), Ending::Exit(128 + broken_pipe)]
            .contains(&check.usage.ending);
        if was_left && run.trouble.is_none() {
            trial.reject("ended before the dialogue did");
        }
        if was_left || !has_the_word(&check, &run) {
            return Ok(trial);
        }
        self.with_sinol_word(trial, "interactor", &check, &word)
    }

    /// Three lines: `OK` or not, a comment, and the percentage earned.
    fn with_sinol_word(
        self,
        mut trial: Trial,
        role: &str,
        check: &Run,
        word: &[u8],
    ) -> Result<Trial, JudgeError> {
        if check.exit_code().is_none_or(|code| code > 2) {
            return Err(broken(role, check));
        }
        let word = String::from_utf8_lossy(word);
        let line = |index| word.lines().nth(index).unwrap_or_default().trim();
        if line(0) != "OK" {
            trial.reject(rejection(line(1)));
        } else if !line(2).is_empty() {
            let (over, under) = line(2).split_once('/').unwrap_or((line(2), "1"));
            let percent = decimal(over.as_bytes())
                .zip(decimal(under.as_bytes()))
                .map(|(over, under)| over / under);
            let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
            let percent = percent
                .ok_or(JudgeError::Refused(format!("the {role} gave no score from 0 to 100")))?;
            trial.points = Some(self.terms.points * percent / 100.0);
        }
        Ok(trial)
    }
}

/// What an interactor says after the solution has failed is only an echo of that.
fn has_the_word(check: &Run, solution: &Run) -> bool {
    solution.trouble.is_none() || check.usage.ended <= solution.usage.ended
}

fn rejection(message: &str) -> String {
    let words = message.split_whitespace().collect::<Vec<_>>().join(" ");
    let words: String = words.chars().take(LONGEST_MESSAGE).collect();
    if words.is_empty() { "was rejected".to_owned() } else { format!("was rejected: {words}") }
}

fn broken(role: &str, run: &Run) -> JudgeError {
    JudgeError::Refused(format!("the package's {role} gave no verdict; it {}", run.complaint()))
}

fn kattis_points(feedback: &Path, full_points: f64) -> Result<Option<f64>, JudgeError> {
    let read = |name| {
        let number = fs::read(feedback.join(name)).ok().map(|text| decimal(text.trim_ascii()));
        let refusal =
            || JudgeError::Refused(format!("the output validator wrote no number in {name}"));
        number.map(|number| number.ok_or_else(refusal)).transpose()
    };
    let points =
        read("score.txt")?.or(read("score_multiplier.txt")?.map(|share| share * full_points));
    if points.unwrap_or(full_points).is_finite() {
        Ok(points)
    } else {
        Err(JudgeError::Refused("the output validator accepted, but wrote no score.txt".to_owned()))
    }
}
