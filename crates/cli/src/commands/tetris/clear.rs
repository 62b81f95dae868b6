//! `gridproof tetris clear`

use std::path::PathBuf;

use gridproof_formats::Format;
use gridproof_jobs::Context;
use gridproof_jobs::tetris::{self, Cleared, Lists};

use crate::arguments::budget::{Job, MemoryLimit};
use crate::arguments::queues::{Given, QueueArguments};
use crate::arguments::style::Colours;
use crate::io::output::OutputFlags;
use crate::io::progress::{with_bar, with_time};
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome};
use crate::process::interrupt;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof tetris clear v115@9gE8DeG8CeH8BeG8CeA8JeAgH --queue '*p4'
  gridproof tetris clear field.txt --queue 'I,*p4' --kicks tetrio --minimal --output learn.png
  gridproof tetris clear v115@vhAAgH --queue T,I,O,S,Z,J,L,I,T,O,S

PATTERN is a list of T (that piece), [SZ] (one of these), [^TI] (one of the others) and * (any).
A set with pK after it is K different pieces of it in every order, and with !, all of them.
; joins patterns. They may give up to 50 million queues. For one queue, the moves are shown.")]
pub(crate) struct Clear {
    /// A fumen, alone or in a link; or a file with rows such as XXXX______
    field: PathBuf,

    /// The fumen's page, from 1 [default: 1]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    page: Option<usize>,

    /// The rows to clear, up to 12 [default: the number above the drawing or in the fumen's comment, else 4]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    lines: Option<usize>,

    #[command(flatten)]
    queues: QueueArguments,

    /// List each way to fill the field that some queue can build, the most useful first
    #[arg(long)]
    solutions: bool,

    /// For each piece, count the queues that can clear and leave it unused
    #[arg(long)]
    saves: bool,

    /// Find a smallest set of solutions that serves every queue that can clear
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    memory: MemoryLimit,

    #[command(flatten)]
    output: OutputFlags<Colours, true>,
}

impl Job for Clear {
    fn max_memory(&self) -> Option<u32> {
        self.memory.max_memory
    }

    fn file_names(&self) -> Vec<(&'static str, String)> {
        let field = Given::fumen(&self.field).source().map_or("FIELD".into(), Source::name);
        [vec![("field", field)], self.queues.file_names()].concat()
    }

    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let (field, control) = (Given::fumen(&self.field), &context.control);
        let sources = || field.source().into_iter().chain(self.queues.sources());
        Source::require_one_stdin(sources())?;
        let output = self.output.resolve(sources())?;
        let Self { page, lines, saves, minimal, .. } = self;
        let (queue, kicks) = self.queues.load()?;
        let (moves, hold) = (self.queues.moves, self.queues.hold());
        let request =
            tetris::Clear { field: field.text()?, page, queue, lines, moves, kicks, hold };
        let (is_table, is_picture) =
            (output.format == Format::Csv, output.format.image().is_some());
        if is_table && minimal || is_picture && saves {
            let flag = if is_table { "--minimal has no table" } else { "--saves has no picture" };
            return Err(Failure::new(format!("{flag}; ask for text or JSON")));
        }
        let mut cleared = with_bar("Trying the queues", control, || request.run(context))?;

        let solutions =
            self.solutions || is_table || is_picture && cleared.answer().steps.is_none();
        let list = |cleared: &mut Cleared| {
            if !(solutions || saves || minimal) {
                return Ok(());
            }
            interrupt::stop_first(control);
            let status = format!("{} Listing solutions", cleared.answer().headline());
            with_bar(&status, control, || {
                cleared.list(Lists { solutions, saves, minimal }, context)
            })
        };
        // Whatever ends the listing, the chance is given. In text it comes first.
        let mut listed = if output.format == Format::Text { Ok(()) } else { list(&mut cleared) };
        match output.format {
            Format::Text => output.write(|out| {
                cleared.answer().write_chance(output.columns(), out)?;
                out.flush()?;
                listed = list(&mut cleared);
                Ok(cleared.answer().write_lists(output.columns(), out)?)
            })?,
            // Without the solutions, the rows would say that no queue has any.
            Format::Csv if listed.is_err() => {}
            Format::Csv => {
                with_time("Matching the queues", || cleared.builders(context))?;
                output.write(|out| {
                    cleared.answer().write_csv(&|| control.check().is_ok(), out)?;
                    Ok(context.check()?)
                })?;
            }
            _ if is_picture => {
                _ = output.write_picture(&cleared.answer().picture(output.style).laid_out())?
            }
            _ => output.write(|out| Ok(cleared.answer().write_json(out)?))?,
        }
        Ok(listed.map(|()| Outcome::Answered)?)
    }
}
