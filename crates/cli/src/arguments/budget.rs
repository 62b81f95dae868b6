//! The flags that bound a job, and its run within them.

use std::sync::Arc;
use std::time::Duration;

use gridproof_core::Control;
use gridproof_formats::message::{Message, Parameter};
use gridproof_jobs::{Budget, Context, Listener};

use crate::arguments::values::parse_seconds;
use crate::process::failure::{Failure, Outcome, notice};
use crate::process::interrupt;

/// A command that may run long.
pub(crate) trait Job: clap::Args + Send + Sized + 'static {
    fn run(self, context: &Context) -> Result<Outcome, Failure>;

    fn max_memory(&self) -> Option<u32> {
        None
    }

    /// What messages call the parameters that come from files.
    fn file_names(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn run_within(
        self,
        max_seconds: Option<Duration>,
        control: &Control,
    ) -> Result<Outcome, Failure> {
        let budget = Budget { max_seconds, max_memory: self.max_memory(), ..Budget::DEFAULT };
        let names = Arc::new(FileNames(self.file_names()));
        let context = Context::new(budget, control.clone(), names.clone());
        let result = match max_seconds {
            None => self.run(&context),
            Some(_) => {
                context.supervise(|context| self.run(context), || Ok(())).unwrap_or_else(|error| {
                    interrupt::remove_unfinished();
                    Err(error)
                })
            }
        };
        result.map_err(|failure| failure.spelled(|parameter| names.spell(parameter)))
    }
}

#[derive(clap::Args)]
pub(crate) struct Timed<J: Job> {
    #[command(flatten)]
    job: J,

    /// Give up after this long, or at once if the work is estimated to take longer
    #[arg(long, value_name = "S", value_parser = parse_seconds, allow_negative_numbers = true, help_heading = None::<&str>, display_order = 80)]
    max_seconds: Option<Duration>,
}

impl<J: Job> Timed<J> {
    pub(crate) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        self.job.run_within(self.max_seconds, control)
    }
}

#[derive(clap::Args)]
pub(crate) struct MemoryLimit {
    /// Use at most this much memory [default: half of what is free, and at most 4096]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) max_memory: Option<u32>,
}

struct FileNames(Vec<(&'static str, String)>);

impl FileNames {
    fn spell(&self, parameter: &Parameter) -> String {
        let file = self.0.iter().find(|file| file.0 == parameter.name);
        file.map_or_else(|| parameter.flag(), |file| file.1.clone())
    }
}

impl Listener for FileNames {
    fn notice(&self, message: Message) {
        notice(format_args!("note: {}", message.spelled(|parameter| self.spell(parameter))));
    }

    fn forecast(&self, message: Message) {
        self.notice(message);
    }
}
