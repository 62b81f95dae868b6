//! The flags with which `judge` and `stress` build, run and check a solution.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::arguments::values::parse_seconds;

#[derive(clap::Args)]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) struct RunningFlags {
    /// Processor time for one test [default: the task's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time_limit, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Memory for one test [default: the task's, or 256]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,

    /// Run as CHECKER INPUT OUTPUT ANSWER; it rejects by its exit code, or by printing WRONG [default: compare tokens]
    #[arg(long, value_name = "FILE")]
    pub(crate) checker: Option<PathBuf>,

    /// Numbers may differ from the answer's by this much, absolutely or relatively
    #[arg(long, value_name = "EPS", value_parser = parse_tolerance, allow_hyphen_values = true, conflicts_with = "checker")]
    tolerance: Option<f64>,

    /// The programs read and write files of these names in their working folder
    #[arg(long, value_name = "IN,OUT", value_parser = parse_files)]
    files: Option<[String; 2]>,

    /// More flags for the solution's compiler, such as "-std=c++20 -DLOCAL"
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    flags: Option<String>,

    /// Build C and C++ with the address and undefined-behaviour sanitizers; a finding is RE, with its line
    #[arg(long)]
    sanitize: bool,

    /// Run programs with your rights, unconfined
    #[arg(long)]
    no_sandbox: bool,
}

#[cfg(unix)]
impl RunningFlags {
    pub(crate) fn running(
        &self,
    ) -> Result<gridproof_judge::Running, crate::process::failure::Failure> {
        use gridproof_judge::{NamedFiles, Overrides, Running};

        let flags = shlex::split(self.flags.as_deref().unwrap_or_default());
        let unclosed = || crate::process::failure::Failure::new("found an open quote in --flags");
        let files = |[input, output]: [String; 2]| NamedFiles {
            input: Some(input),
            output: Some(output),
            is_optional: false,
        };
        Ok(Running {
            overrides: Overrides {
                time: self.time_limit,
                memory_bytes: self.memory_limit.map(|mib| u64::from(mib) << 20),
            },
            files: self.files.clone().map(files),
            tolerance: self.tolerance,
            flags: flags.ok_or_else(unclosed)?,
            sanitize: self.sanitize,
            checker: self.checker.clone(),
            is_unconfined: self.no_sandbox,
        })
    }
}

fn parse_time_limit(text: &str) -> Result<Duration, &'static str> {
    Some(parse_seconds(text)?).filter(|time| !time.is_zero()).ok_or("expected more than 0")
}

fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    let tolerance = text.parse().ok().filter(|eps: &f64| eps.is_finite() && *eps >= 0.0);
    tolerance.ok_or("expected a number such as 1e-6")
}

fn parse_files(text: &str) -> Result<[String; 2], &'static str> {
    let is_name = |name: &str| Path::new(name).file_name().is_some_and(|own| own == name);
    match Vec::from_iter(text.split(',').map(str::trim))[..] {
        [input, output] if is_name(input) && is_name(output) && input != output => {
            Ok([input.to_owned(), output.to_owned()])
        }
        _ => Err("expected the names of two files, such as sum.in,sum.out"),
    }
}
