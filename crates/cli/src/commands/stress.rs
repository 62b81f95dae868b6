//! `gridproof stress`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use gridproof_core::Control;

use crate::arguments::running::RunningFlags;
use crate::arguments::values::parse_seconds;
#[cfg(unix)]
use crate::io::destination::Destination;
use crate::io::output::PlainOutput;
use crate::process::failure::{Failure, Outcome};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof stress fast.cpp --generator gen.py --reference brute.py
  gridproof stress fast.cpp --generator gen.cpp --args 200 --reference brute.cpp --validator valid.py
  gridproof stress guess.cpp --generator gen.py --interactor jury.py --sanitize

Each program is a C, C++, Rust, Python, Java or Pascal file, or an executable, and is confined as in judge.
Exit codes: 0 nothing found; 1 the solution fails; 2 one of the other programs does, or nothing was tested.")]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) struct Stress {
    /// The program to test
    solution: PathBuf,

    /// Prints an input when run as GENERATOR [WORDS] SEED; it gets the seed on standard input too
    #[arg(long, value_name = "FILE")]
    generator: PathBuf,

    /// A solution that is right, if slow
    #[arg(long, value_name = "FILE", required_unless_present_any = ["checker", "interactor"])]
    reference: Option<PathBuf>,

    /// Talks to the solution when run as INTERACTOR INPUT OUTPUT, and exits 0 if it is right
    #[arg(long, value_name = "FILE", conflicts_with_all = ["files", "tolerance"])]
    interactor: Option<PathBuf>,

    /// Reads an input, and exits 0 or 42 if it is valid; with it, the input's text is shrunk too
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,

    /// Arguments for the generator, before the seed; numbers among them are lowered while shrinking
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    args: Option<String>,

    /// The first test's seed; the others count up from it
    #[arg(long, value_name = "S", default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,

    /// Stop after so many tests [default: 10000, or no limit with --max-seconds]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    tests: Option<NonZeroUsize>,

    /// Start no test after so long [default: 20, or no limit with --tests]
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true)]
    max_seconds: Option<Duration>,

    /// Shrink a failing input for at most so long
    #[arg(long, value_name = "S", default_value = "30", value_parser = parse_seconds, allow_negative_numbers = true)]
    shrink_seconds: Duration,

    /// Write the failing input to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    running: RunningFlags,

    #[command(flatten)]
    output: PlainOutput,
}

#[cfg(not(unix))]
impl Stress {
    pub(crate) fn run(self, _: &Control) -> Result<Outcome, Failure> {
        Err(Failure::new("stress needs Linux or macOS; on Windows, run it under WSL"))
    }
}

#[cfg(unix)]
impl Stress {
    pub(crate) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        use std::sync::{Mutex, PoisonError};

        use gridproof_judge::report::stress as report;
        use gridproof_judge::stress::{Setup, stress};
        use gridproof_judge::{JudgeError, Verdict};

        use crate::io::source::Source;
        use crate::process::failure::notice;
        use crate::process::workplace::{Confinement, with_context};

        let running = &self.running.running()?;
        let tools = [&self.reference, &self.validator, &running.checker, &self.interactor];
        let programs =
            || [&self.solution, &self.generator].into_iter().chain(tools.into_iter().flatten());
        let output = self.output.resolve(programs().map(Source::at))?;
        if let Some(path) = &self.save {
            let destination = Destination::new(Some(path));
            destination.check(programs().map(Source::at))?;
            destination.check_differs_from(output.destination)?;
        }
        let (tests, search_time) = match (self.tests, self.max_seconds) {
            (None, None) => (10_000, Duration::from_secs(20)),
            (tests, time) => (tests.map_or(usize::MAX, usize::from), time.unwrap_or(Duration::MAX)),
        };

        let status = Mutex::new(String::new());
        let status = || status.lock().unwrap_or_else(PoisonError::into_inner);
        let words = self.args.as_deref().unwrap_or_default();
        let setup = Setup {
            solution: &self.solution,
            generator: &self.generator,
            reference: self.reference.as_deref(),
            interactor: self.interactor.as_deref(),
            validator: self.validator.as_deref(),
            arguments: words.split_whitespace().map(String::from).collect(),
            first_seed: self.seed,
            tests,
            search_time,
            shrink_time: self.shrink_seconds,
            running,
            on_progress: &|line| *status() = line,
        };
        let confinement = Confinement {
            is_off: running.is_unconfined,
            is_optional: true,
            private: Vec::new(),
            package: None,
        };
        with_context(control, confinement, |context| {
            let follow = |bar: &indicatif::ProgressBar| bar.set_message(status().clone());
            let findings =
                crate::io::progress::watched("{msg} {elapsed}", follow, || stress(&setup, context));
            let mut findings = findings.map_err(|error| match error {
                JudgeError::Stopped(_) => Failure::GaveUp(format!(
                    "stopped with no failure found ({})",
                    status().to_lowercase()
                )),
                error => Failure::new(error),
            })?;

            findings.notices.iter().for_each(notice);
            // The report comes in any case, so that a failed write loses nothing more.
            let saving = findings.failure.as_mut().map(|failure| self.save(failure)).transpose();
            let text = if output.is_json() {
                report::json(&setup, &findings)
            } else {
                let colour = output.terminal.is_some_and(|terminal| terminal.colour);
                report::text(&setup, &findings, colour)
            };
            output.write(|out| Ok(out.write_all(text.as_bytes())?))?;
            saving?;
            Ok(if findings.verdict() == Verdict::Ok { Outcome::Answered } else { Outcome::Wrong })
        })
    }

    fn save(&self, failure: &mut gridproof_judge::stress::Failure) -> Result<(), Failure> {
        let path = match &self.save {
            Some(path) => path.clone(),
            None if gridproof_judge::report::stress::needs_saving(failure) => {
                let mut names = tempfile::Builder::new();
                let file =
                    names.prefix("gridproof-").suffix(".in").disable_cleanup(true).tempfile();
                let blame = |error| Failure::new(format_args!("can't save the input: {error}"));
                file.map_err(blame)?.path().to_owned()
            }
            None => return Ok(()),
        };
        let input = failure.counterexample.result.input.as_bytes();
        Destination::new(Some(&path)).write(|out| Ok(out.write_all(input)?))?;
        failure.saved = Some(path);
        Ok(())
    }
}
