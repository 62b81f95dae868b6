//! `gridproof judge`

use std::path::PathBuf;

use gridproof_core::tetris::TopOut;
use gridproof_judge::Language;

use crate::arguments::running::RunningFlags;
use crate::arguments::values::{language_choice, named, one_of};
use crate::io::output::TableOutput;
use crate::process::failure::{Failure, Outcome};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof judge klasy my-solution.cpp
  gridproof judge tests/ my-solution.cpp --tolerance 1e-6
  gridproof judge my-package.zip my-solution.py
  gridproof judge tetris class/ --output scores.csv
  echo 3 1 2 3 | gridproof judge szachownica ./a.out --input -

Solutions, compilers and a package's own programs are confined: no answers, no writing outside their folder, no network.
Exit codes: 0 all accepted; 1 any other verdict; 2 it could not be judged.")]
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) struct Judge {
    /// klasy, szachownica or tetris; a folder of tests; or a Kattis, Sinol or Polygon package, as a folder, zip or .tgz
    task: PathBuf,

    /// A C, C++, Rust, Python, Java or Pascal file, or an executable; several, a folder or a zip give a table
    #[arg(required = true, value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,

    #[command(flatten)]
    running: RunningFlags,

    /// For tetris: whether the height is tested before or after full rows vanish [default: before-clear]
    #[arg(long, value_parser = named::<TopOut>(&[]), ignore_case = true)]
    top_out: Option<TopOut>,

    /// The solution's language [default: by its extension]
    #[arg(long, value_parser = one_of(Language::ALL.iter().copied().map(language_choice)), ignore_case = true)]
    language: Option<Language>,

    /// Run this one input, or - for standard input, instead of the tests
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Run only this test of a package; with --input, that input under this test's limits and flags
    #[arg(long, value_name = "NAME")]
    test: Option<String>,

    #[command(flatten)]
    output: TableOutput,
}

#[cfg(not(unix))]
impl crate::arguments::budget::Job for Judge {
    fn run(self, _: &gridproof_jobs::Context) -> Result<Outcome, Failure> {
        Err(Failure::new("the judge needs Linux or macOS; on Windows, run it under WSL"))
    }
}

#[cfg(unix)]
mod unix {
    use gridproof_formats::Format;
    use gridproof_formats::wording::{counted, printable};
    use gridproof_judge::report::options::flags_of;
    use gridproof_judge::report::solution::{self, Call};
    use gridproof_judge::report::table::{self, Row};
    use gridproof_judge::{
        Class, Context, Job, JudgeError, Problem, Running, Solution, Task, judge,
    };
    use indicatif::ProgressBar;

    use crate::arguments::values::built_in_task;
    use crate::commands::judge::{Failure, Judge, Outcome};
    use crate::io::output::Output;
    use crate::io::progress::{watched, with_time};
    use crate::io::source::Source;
    use crate::process::failure::notice;
    use crate::process::workplace::{Confinement, blame, with_context};

    impl crate::arguments::budget::Job for Judge {
        fn run(self, within: &gridproof_jobs::Context) -> Result<Outcome, Failure> {
            let (built_in, running) = (self.built_in()?, &self.running.running()?);
            let mut options = flags_of(running);
            options.extend(self.top_out.map(|rule| format!(" --top-out {}", <&str>::from(rule))));
            options.extend(self.language.map(|it| format!(" --language {}", it.name())));
            let input = self.input.as_deref().map(Source::at);
            let is_table = Class::is_named(&self.solutions);
            let mut private = if is_table { self.solutions.clone() } else { Vec::new() };
            // It has the answers to the built-in tasks.
            private.extend(
                std::env::current_exe().ok().filter(|_| !Class::is_own_executable(&self.solutions)),
            );
            let package = built_in.is_none().then_some(self.task.as_path());
            let confinement =
                Confinement { is_off: running.is_unconfined, is_optional: false, private, package };
            let judged = with_context(&within.control, confinement, |context| {
                let class = &Class::find(&self.solutions, context).map_err(Failure::new)?;
                let files = class.solutions.iter().map(|solution| &solution.name);
                let files =
                    files.chain(&self.solutions).chain(&running.checker).map(|it| it.as_path());
                let output = self
                    .output
                    .resolve(input.into_iter().chain(files.chain(package).map(Source::at)))?;
                // A table may be written beside the tests again, but nothing else there is replaced.
                if let (Some(package), Some(file)) = (package, output.destination.file())
                    && let (Ok(package), Ok(whole)) = (package.canonicalize(), file.canonicalize())
                    && whole.starts_with(package)
                    && !file
                        .extension()
                        .is_some_and(|it| it == "csv" || it == "json" || it == "jsonl")
                {
                    output.destination.check([Source::at(file)])?;
                }
                let input_text = input.map(Source::text).transpose()?;
                let problem = match built_in {
                    Some(task) => {
                        Problem::built_in(task, running).map_err(|it| blame(task.name(), it))?
                    }
                    None => self.open_package(running, context)?,
                };
                let only =
                    || problem.only_test(self.test.as_deref(), input_text.as_deref(), context);
                let only_test = (input.is_some() || self.test.is_some()).then(only).transpose();
                let only_test = only_test.map_err(|error| match (error, input) {
                    (JudgeError::Refused(reason), Some(input)) => input.blame(reason),
                    (error, _) => blame(printable(&self.task), error),
                })?;
                let job = Job {
                    problem: &problem,
                    class,
                    language: self.language,
                    running,
                    only_test: only_test.as_ref(),
                    wants_counterexample: output.is_json()
                        || !is_table && output.format != Format::Csv,
                    context,
                };
                Ok((judge_all(job)?, output))
            });
            if let (Err(_), Err(stopped)) = (&judged, within.check()) {
                let (done, total) = within.control.progress();
                return Err(stopped
                    .noting(format_args!("{done} of the solution's {total} tests were run"))
                    .into());
            }
            let (rows, output) = judged?;
            let call = Call { task: &self.task, solution: &rows[0].file, options: &options };
            write(call, &rows, is_table, output)?;
            Ok(if rows.iter().all(Row::is_accepted) { Outcome::Answered } else { Outcome::Wrong })
        }
    }

    impl Judge {
        /// `None` for a package.
        fn built_in(&self) -> Result<Option<&'static dyn Task>, Failure> {
            let (name, task) = (printable(&self.task), built_in_task(&self.task)?);
            let Some(rule) = self.top_out else { return Ok(task) };
            let tetris = gridproof_tasks::mini_tetris(rule);
            if task.is_none_or(|task| task.name() != tetris.name()) {
                return Err(Failure::new(format_args!(
                    "--top-out is for tetris; {name} has no such rule"
                )));
            }
            Ok(Some(tetris))
        }

        fn open_package(&self, running: &Running, context: Context) -> Result<Problem, Failure> {
            let open = || Problem::from_package(&self.task, running, context);
            let problem = with_time("Preparing the package", open)
                .map_err(|error| blame(printable(&self.task), error))?;
            problem.notices.iter().for_each(|text| notice(format_args!("note: {text}")));
            Ok(problem)
        }
    }

    fn write(call: Call, rows: &[Row], is_table: bool, output: Output) -> Result<(), Failure> {
        let colour = output.terminal.is_some_and(|terminal| terminal.colour);
        let bytes = match &rows[0].report {
            _ if output.format == Format::Csv => table::csv(rows).map_err(Failure::new)?,
            Ok(report) if !is_table && output.is_json() => {
                format!("{}\n", solution::json(call, report)).into()
            }
            Ok(report) if !is_table => solution::text(call, report, colour).into(),
            _ if output.is_json() => table::json(call, rows).into(),
            _ => table::text(rows, colour).into(),
        };
        output.write(|out| Ok(out.write_all(&bytes)?))
    }

    /// In a table, a file that can't be judged is only a row.
    fn judge_all(job: Job) -> Result<Vec<Row>, Failure> {
        let class = job.class;
        if !class.others.is_empty() {
            let names: Vec<_> = class.others.iter().take(20).map(|path| printable(path)).collect();
            let count = counted(class.others.len() as u64, "file", "files");
            notice(format_args!(
                "note: left out {count} in none of the judge's languages: {}",
                names.join(", ")
            ));
        }
        let row = |(index, solution): (usize, &Solution)| {
            let file = &solution.name;
            let turn = if class.is_table {
                format!("File {} of {}. ", index + 1, class.solutions.len())
            } else {
                String::new()
            };
            let follow = |bar: &ProgressBar| {
                bar.set_message(match job.context.control.progress() {
                    (_, 0) => format!("{turn}Compiling"),
                    (done, total) if done < total => format!("{turn}Test {} of {total}", done + 1),
                    _ => format!("{turn}Looking for a small failing input"),
                });
            };
            match watched("{msg} {elapsed}", follow, || judge(job, solution)) {
                Err(error) if !class.is_table || matches!(error, JudgeError::Stopped(_)) => {
                    Err(blame(printable(file), error))
                }
                report => {
                    Ok(Row { file: file.clone(), report: report.map_err(|it| it.to_string()) })
                }
            }
        };
        class.solutions.iter().enumerate().map(row).collect()
    }
}
