//! `gridproof statement`

use std::path::PathBuf;

use clap::builder::TypedValueParser;
use gridproof_formats::wording::printable;
use gridproof_judge::Language;
use gridproof_judge::statement::Statement;
use serde_json::json;

use crate::arguments::values::{built_in_names, built_in_task, language_choice, one_of};
use crate::io::output::PlainOutput;
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome, notice};
use crate::process::interrupt::work_folder;

const WIDEST_LINE: usize = 80;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof statement klasy
  gridproof statement klasy --starter c++ --output klasy.cpp && gridproof judge klasy klasy.cpp
  gridproof statement package.zip")]
pub(crate) struct ShowStatement {
    #[arg(help = format!("{}, or the folder or zip of a Kattis or Sinol package", built_in_names()))]
    task: PathBuf,

    /// Print a solution that builds and reads the input, with the work left to do
    #[arg(long, value_name = "LANGUAGE", value_parser = starter_parser(), ignore_case = true)]
    starter: Option<Language>,

    #[command(flatten)]
    output: PlainOutput,
}

impl ShowStatement {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let built_in = built_in_task(&self.task)?;
        let package = Source::at(&self.task);
        let output = self.output.resolve(built_in.is_none().then_some(package))?;
        let (text, json) = if let Some(language) = self.starter {
            let starters = built_in.map_or(&[][..], |task| task.contest().materials.starters);
            let starter =
                starters.iter().find_map(|&(own, text)| (own == language).then_some(text));
            let starter = starter.ok_or_else(|| {
                package.blame(format_args!("a package has no starters; {} do", built_in_names()))
            })?;
            (starter.to_owned(), json!({"language": language.name(), "starter": starter}))
        } else {
            let columns = output.terminal.map_or(WIDEST_LINE, |terminal| terminal.columns);
            let statement = match built_in {
                Some(task) => Statement::of_task(task, columns.min(WIDEST_LINE)),
                None => self.read_package(package)?,
            };
            (statement.to_string(), json!(statement))
        };
        output.write_line(text.strip_suffix('\n').unwrap_or(&text), json)
    }

    fn read_package(&self, package: Source) -> Result<Statement, Failure> {
        let (work, _guard) = work_folder()?;
        let mut notices = Vec::new();
        let statement = Statement::of_package(&self.task, work.path(), &mut notices);
        notices
            .iter()
            .for_each(|text| notice(format_args!("note: {}: {text}", printable(&self.task))));
        statement.map_err(|error| package.blame(error))
    }
}

fn starter_parser() -> impl TypedValueParser<Value = Language> {
    let written =
        Language::ALL.iter().copied().filter(|&language| language != Language::Executable);
    one_of(written.map(language_choice))
}
