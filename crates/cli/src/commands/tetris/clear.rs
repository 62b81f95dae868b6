//! `gridproof tetris clear`

use std::path::{Path, PathBuf};

use gridproof_core::tetris::Moves;
use gridproof_formats::Format;
use gridproof_formats::input::is_fumen;
use gridproof_jobs::{Context, tetris};

use crate::arguments::budget::{Job, MemoryLimit};
use crate::arguments::style::Colours;
use crate::arguments::values::{name, named};
use crate::io::output::OutputFlags;
use crate::io::progress::{with_bar, with_time};
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome};
use crate::process::interrupt;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridproof tetris clear v115@9gE8DeG8CeH8BeG8CeA8JeAgH --queue '*p4'
  gridproof tetris clear field.txt --queue 'I,*p4' --solutions --output solutions.png
  gridproof tetris clear v115@vhAAgH --queue T,I,O,S,Z,J,L,I,T,O,S

PATTERN is a list of T (that piece), [SZ] (one of these), [^TI] (one of the others) and * (any).
A set with pK after it is K different pieces of it in every order, and with !, all of them.
; joins patterns. They may give up to 50 million queues. For one queue, the moves are shown.")]
pub(crate) struct Clear {
    /// A fumen, alone or in a link; or a file with rows such as XXXX______
    field: PathBuf,

    /// The queues to try, each known in full to the player
    #[arg(long, value_name = "PATTERN")]
    queue: String,

    /// The rows to clear, up to 8 [default: the number above the drawing, else 4]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    lines: Option<usize>,

    /// A piece falls straight; may also step left and right; may also turn, with the Super Rotation System's kicks
    #[arg(long, default_value = name(tetris::Clear::DEFAULT.moves), value_parser = named::<Moves>(&[]), ignore_case = true)]
    moves: Moves,

    /// Play without hold
    #[arg(long, overrides_with = "hold")]
    no_hold: bool,

    /// The default, for those who give it to other commands
    #[arg(long, hide = true)]
    hold: bool,

    /// List each way to fill the field that some queue can build, the most useful first
    #[arg(long)]
    solutions: bool,

    #[command(flatten)]
    memory: MemoryLimit,

    #[command(flatten)]
    output: OutputFlags<Colours, true>,
}

impl Clear {
    /// The field, unless it names a file.
    fn fumen(&self) -> Option<&str> {
        self.field.to_str().filter(|text| is_fumen(text) && !Path::new(text).exists())
    }
}

impl Job for Clear {
    fn max_memory(&self) -> Option<u32> {
        self.memory.max_memory
    }

    fn file_names(&self) -> Vec<(&'static str, String)> {
        let file = || Source::at(&self.field).name();
        vec![("field", self.fumen().map_or_else(file, |_| "FIELD".into()))]
    }

    fn run(self, context: &Context) -> Result<Outcome, Failure> {
        let (source, control) = (Source::at(&self.field), &context.control);
        let output = self.output.resolve(self.fumen().is_none().then_some(source))?;
        let request = tetris::Clear {
            field: self.fumen().map_or_else(|| source.text(), |text| Ok(text.into()))?,
            queue: self.queue.clone(),
            lines: self.lines,
            moves: self.moves,
            hold: !self.no_hold,
        };
        let mut cleared = with_bar("Trying the queues", control, || request.run(context))?;

        // Whatever ends the listing, the chance is given.
        let mut listed = Ok(());
        let is_picture = output.format.image().is_some();
        let wants_solutions = self.solutions
            || output.format == Format::Csv
            || is_picture && cleared.answer().steps.is_none();
        let mut list = |cleared: &mut tetris::Cleared| {
            if wants_solutions {
                interrupt::stop_first(control);
                let status = format!("{} Listing solutions", cleared.answer().headline());
                listed = with_bar(&status, control, || cleared.list_solutions(context));
            }
        };
        if output.format == Format::Text {
            output.write(|out| {
                cleared.answer().write_chance(output.columns(), out)?;
                out.flush()?;
                list(&mut cleared);
                Ok(cleared.answer().write_solutions(output.columns(), out)?)
            })?;
        } else if output.format == Format::Csv {
            list(&mut cleared);
            // Without the solutions, the rows would say that no queue has any.
            listed?;
            let rows = with_time("Matching the queues", || cleared.solutions_by_queue(context))?;
            return output.finish(|out| -> Result<_, Failure> {
                cleared.answer().write_csv(rows.take_while(|_| control.check().is_ok()), out)?;
                Ok(context.check()?)
            });
        } else if is_picture {
            list(&mut cleared);
            output.write_picture(&cleared.answer().picture(output.style).laid_out())?;
        } else {
            list(&mut cleared);
            output.finish(|out| cleared.answer().write_json(out))?;
        }
        listed?;
        Ok(Outcome::Answered)
    }
}
