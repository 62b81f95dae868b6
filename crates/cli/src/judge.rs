//! `gridproof judge`

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, TypedValueParser};
use gridproof_core::Control;
use gridproof_judge::{Language, Task};

use crate::failure::{Failure, Outcome};
use crate::output::PlainOutput;
use crate::values::{TopOutName, one_of, parse_seconds, task_parser};

/// Run a solution on the contest's tests, and show the smallest input that breaks it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof judge klasy my-solution.cpp
  gridproof judge tetris tetris.py --format json
  echo 3 1 2 3 | gridproof judge szachownica ./a.out --input -

The judge limits time and memory. It is no sandbox: judge only code that you would run yourself.
Exit codes: 0 accepted; 1 any other verdict; 2 it could not be judged.")]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) struct Judge {
    /// The task
    #[arg(value_parser = task_parser(), ignore_case = true)]
    task: &'static dyn Task,

    /// A C, C++, Rust, Python, Java or Pascal file, or an executable
    solution: PathBuf,

    /// Processor time for one test [default: the contest's]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Memory for one test [default: the contest's]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,

    /// For tetris: whether the height is tested before or after full rows vanish [default: before-clear]
    #[arg(long, ignore_case = true)]
    top_out: Option<TopOutName>,

    /// The solution's language [default: by its extension]
    #[arg(long, value_parser = language_parser(), ignore_case = true)]
    language: Option<Language>,

    /// Run this one input, or - for standard input, instead of the tests
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    #[command(flatten)]
    output: PlainOutput,
}

#[cfg(not(unix))]
impl Judge {
    pub(crate) fn run(self, _: &Control) -> Result<Outcome, Failure> {
        Err(Failure::new("the judge needs Linux or macOS; on Windows, run it under WSL"))
    }
}

#[cfg(unix)]
impl Judge {
    pub(crate) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        use gridproof_formats::wording::printable;
        use gridproof_judge::{Job, JudgeError, Limits, Verdict, judge, report};

        use crate::interrupt;
        use crate::source::Source;

        let no_rule = || {
            Failure::new(format_args!(
                "--top-out is for tetris; {} has no such rule",
                self.task.name()
            ))
        };
        let task = self.top_out.map_or(Ok(self.task), |rule| {
            self.task.with_top_out(rule.into()).ok_or_else(no_rule)
        })?;
        let time = self.time_limit.unwrap_or(task.contest().time_limit);
        if time.is_zero() {
            return Err(Failure::new("found --time-limit 0, expected more"));
        }
        let limits = Limits {
            time,
            memory_bytes: u64::from(self.memory_limit.unwrap_or(task.contest().memory_mib)) << 20,
        };
        let input = self.input.as_deref().map(|path| Source::new(Some(path)));
        let output =
            self.output.resolve(input.into_iter().chain([Source::new(Some(&self.solution))]))?;
        let read = |source: Source| {
            task.classify(&mut source.words()?)
                .map(|(input, _)| input)
                .map_err(|error| source.blame(error))
        };
        let only_input = input.map(read).transpose()?;

        interrupt::stop_first(control);
        let made =
            interrupt::guard_path(|| tempfile::Builder::new().prefix("gridproof-").tempdir());
        let (folder, _guard) =
            made.map_err(|error| Failure::new(format_args!("can't make a work folder: {error}")))?;
        let job = Job {
            task,
            solution: &self.solution,
            language: self.language,
            limits,
            only_input,
            folder: folder.path(),
            control,
        };
        let follow = |bar: &indicatif::ProgressBar| {
            bar.set_message(match control.progress() {
                (_, 0) => "Compiling".to_owned(),
                (done, total) if done < total => format!("Test {} of {total}", done + 1),
                _ => "Looking for a small failing input".to_owned(),
            });
        };
        let judged = crate::progress::watched("{msg} {elapsed}", follow, || judge(&job)).map_err(
            |error| match error {
                JudgeError::Stopped(stopped) => stopped.into(),
                error => Failure::new(format_args!("{}: {error}", printable(&self.solution))),
            },
        )?;

        let call =
            report::Call { task: task.name(), solution: &self.solution, options: self.options() };
        let colour = output.terminal.is_some_and(|terminal| terminal.colour);
        let text = if output.is_json() {
            report::json(&call, &judged)
        } else {
            report::text(&call, &judged, colour)
        };
        output.write(|out| Ok(out.write_all(text.as_bytes())?))?;
        Ok(if judged.verdict() == Verdict::Ok { Outcome::Answered } else { Outcome::Wrong })
    }

    /// The flags that a rerun needs.
    fn options(&self) -> String {
        let rule = self.top_out.and_then(|rule| clap::ValueEnum::to_possible_value(&rule));
        let options = [
            self.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64())),
            self.memory_limit.map(|limit| format!(" --memory-limit {limit}")),
            rule.map(|rule| format!(" --top-out {}", rule.get_name())),
            self.language.map(|language| format!(" --language {}", language.name())),
        ];
        options.into_iter().flatten().collect()
    }
}

fn language_parser() -> impl TypedValueParser<Value = Language> {
    one_of(Language::ALL.map(|language| {
        let aliases = (language == Language::Cpp).then_some("cpp");
        (PossibleValue::new(language.name()).aliases(aliases), language)
    }))
}
