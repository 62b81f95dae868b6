//! One test, and its verdict.

use std::path::Path;
use std::time::Duration;

use gridproof_core::Control;
use gridproof_formats::Format;
use gridproof_formats::input::Words;
use rustix::process::Signal;

use crate::answer::{Answer, CheckError, Fault};
use crate::contest::Speaker;
use crate::job::{JudgeError, Limits};
use crate::launcher::{Caps, Ending};
use crate::run::{Feed, MOST_OUTPUT, Program, Run};
use crate::task::Task;

/// What runtimes print when an allocation fails; the last is from the judge's own wrapper of `malloc`.
const OUT_OF_MEMORY: [&str; 7] = [
    "std::bad_alloc",
    "memory allocation of",
    "MemoryError",
    "EOutOfMemory",
    "Runtime error 203",
    "Cannot allocate memory",
    "gridproof: allocation failed",
];
/// Of an output, only so much is kept for the report.
const KEPT_OUTPUT: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ok,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    /// Its abbreviation, and its name.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Ok => ("OK", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::CompileError => ("CE", "compile error"),
        }
    }
}

#[derive(Clone)]
pub struct Trial {
    pub input: String,
    pub verdict: Verdict,
    pub reason: String,
    /// For a wrong answer: the number of the first faulty line, and its text.
    pub line: Option<u64>,
    pub line_text: Option<String>,
    /// The start of the output, and the start and end of standard error.
    pub output: String,
    pub stderr: String,
    pub time: Duration,
    pub memory_bytes: u64,
}

impl Trial {
    /// Only these failures shrink with their input.
    pub(super) fn is_wrong_or_crashed(&self) -> bool {
        matches!(self.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
    }
}

pub(super) struct Examiner<'a> {
    pub(super) task: &'a dyn Task,
    pub(super) program: Program,
    pub(super) limits: Limits,
    pub(super) folder: &'a Path,
    pub(super) control: &'a Control,
}

impl Examiner<'_> {
    pub(super) fn examine(&self, input: &str) -> Result<Trial, JudgeError> {
        let turns = self.task.turns(input);
        let interactive = turns.is_some();
        let run = match turns.map(Vec::into_iter) {
            Some(mut turns) => self.converse(&mut |_| turns.next())?,
            None => self.run(Feed::Whole(input))?,
        };
        let trouble = self.trouble(&run, interactive);
        // In a dialogue, a wrong move comes before whatever befell the program later.
        let whole_lines = || run.output.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let fault = (trouble.is_none() || interactive)
            .then(|| self.first_fault(input, &run.output))
            .flatten();
        let fault = fault.filter(|fault| trouble.is_none() || fault.line <= whole_lines());
        let (verdict, reason) = fault
            .as_ref()
            .map(|fault| (Verdict::WrongAnswer, fault.to_string()))
            .or(trouble)
            .unwrap_or((Verdict::Ok, String::new()));

        let text = |bytes: &[u8]| {
            String::from_utf8_lossy(&bytes[..bytes.len().min(KEPT_OUTPUT)]).into_owned()
        };
        let line = fault.map(|fault| fault.line);
        let line_text = line
            .and_then(|line| {
                run.output.split_inclusive(|&byte| byte == b'\n').nth(line as usize - 1)
            })
            .map(text);
        let (time, memory_bytes) = (run.usage.cpu, run.usage.peak_bytes);
        Ok(Trial {
            input: input.to_owned(),
            verdict,
            reason,
            line,
            line_text,
            output: text(&run.output),
            stderr: run.usage.stderr,
            time,
            memory_bytes,
        })
    }

    pub(super) fn converse(&self, speaker: Speaker) -> Result<Run, JudgeError> {
        self.run(Feed::Dialogue(speaker))
    }

    fn run(&self, feed: Feed) -> Result<Run, JudgeError> {
        let Limits { time, memory_bytes } = self.limits;
        let caps = Caps {
            cpu: time,
            wall: 2 * time + Duration::from_secs(1),
            memory_bytes,
            file_bytes: MOST_OUTPUT as u64,
            is_managed: self.program.is_managed,
        };
        self.program.run(feed, caps, self.folder, self.control)
    }

    /// What went wrong with the run itself.
    fn trouble(&self, Run { usage, output }: &Run, interactive: bool) -> Option<(Verdict, String)> {
        let Limits { time, memory_bytes } = self.limits;
        let signalled = |signal: Signal| usage.ending == Ending::Signal(signal.as_raw());
        let failed_to_allocate = || {
            usage.ending != Ending::Exit(0)
                && OUT_OF_MEMORY.iter().any(|words| usage.stderr.contains(words))
        };
        Some(if output.len() > MOST_OUTPUT || signalled(Signal::XFSZ) {
            (Verdict::OutputLimit, format!("wrote more than {} MiB", MOST_OUTPUT >> 20))
        } else if usage.ending == Ending::TooManyProcesses {
            (Verdict::RuntimeError, "started too many processes".to_owned())
        } else if usage.peak_bytes > memory_bytes || failed_to_allocate() {
            (Verdict::MemoryLimit, format!("needed more than {} MiB of memory", memory_bytes >> 20))
        } else if usage.cpu > time || signalled(Signal::XCPU) || usage.ending == Ending::OverCap {
            (
                Verdict::TimeLimit,
                format!("used more than {} s of processor time", time.as_secs_f64()),
            )
        } else {
            match usage.ending {
                Ending::Exit(0) => return None,
                Ending::Exit(code) => (Verdict::RuntimeError, format!("exited with code {code}")),
                Ending::Signal(signal) => {
                    (Verdict::RuntimeError, format!("was killed by {}", signal_name(signal)))
                }
                _ if interactive => (
                    Verdict::TimeLimit,
                    "sat waiting; each move must be flushed before the next input is read"
                        .to_owned(),
                ),
                _ => (
                    Verdict::TimeLimit,
                    "sat waiting, or sleeping, until the wall-clock limit".to_owned(),
                ),
            }
        })
    }

    fn first_fault(&self, input: &str, output: &[u8]) -> Option<Fault> {
        // The checker has the last word, but comparing a large output with the solver's is far quicker.
        let mut model = Vec::with_capacity(output.len());
        if output.len() > KEPT_OUTPUT
            && self.task.solve(&mut Words::new(input.as_bytes()), Format::Text, &mut model).is_ok()
            && same_lines(output, &model)
        {
            return None;
        }
        match Answer::new(Words::new(output))
            .and_then(|mut answer| self.task.check(&mut Words::new(input.as_bytes()), &mut answer))
        {
            Ok(_) => None,
            Err(CheckError::Wrong(fault)) => Some(fault),
            Err(error) => Some(Fault { line: 1, reason: error.to_string() }),
        }
    }
}

fn same_lines(output: &[u8], model: &[u8]) -> bool {
    let lines =
        |text| str::from_utf8(text).map(|text| text.lines().map(|line| line.trim_end_matches(' ')));
    output == model
        || matches!((lines(output), lines(model)), (Ok(output), Ok(model)) if output.clone().eq(model.clone()))
}

fn signal_name(signal: i32) -> String {
    let meaning = match Signal::from_named_raw(signal) {
        Some(Signal::SEGV | Signal::BUS) => " (an invalid memory access)",
        Some(Signal::ABORT) => " (an abort: a failed assertion, or an uncaught exception)",
        Some(Signal::FPE) => " (an arithmetic error, such as a division by zero)",
        _ => "",
    };
    signal_hook::low_level::signal_name(signal)
        .map_or(format!("signal {signal}"), |name| format!("{name}{meaning}"))
}
