//! `gridproof tetris clear`

use std::path::{Path, PathBuf};

use gridproof_core::Control;
use gridproof_core::tetris::{ClearError, PerfectClear};
use gridproof_formats::answers::clear::ClearAnswer;
use gridproof_formats::input::{Field, is_fumen, read_field, read_patterns};

use crate::arguments::memory_limit::MemoryLimit;
use crate::arguments::style::Colours;
use crate::arguments::values::MovesName;
use crate::io::output::OutputFlags;
use crate::io::progress::{watched, with_bar};
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome};

/// Find the chance of a perfect clear, and the ways to make it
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

    /// The rows to clear, up to 8 [default: 4]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    lines: Option<usize>,

    /// How a piece may move on its way down
    #[arg(long, default_value = "srs", ignore_case = true)]
    moves: MovesName,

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
    output: OutputFlags<Colours>,
}

impl Clear {
    pub(super) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        let fumen = self.field.to_str().filter(|text| is_fumen(text) && !Path::new(text).exists());
        let source = Source::new(Some(&self.field));
        let output = self.output.resolve(fumen.is_none().then_some(source))?;
        let patterns = read_patterns(&self.queue)
            .map_err(|error| Failure::new(format_args!("--queue: {error}")))?;
        let Field { filled, lines } = match fumen {
            Some(text) => source.parse(|notices| read_field(text, notices))?,
            None => {
                let text = source.text()?;
                source.parse(|notices| read_field(&text, notices))?
            }
        };
        let lines = self.lines.or(lines).unwrap_or(4);
        let problem = PerfectClear::new(filled.iter().copied(), lines, &patterns, !self.no_hold)?
            .with_moves(self.moves.into())
            .with_memory(self.memory.bytes());

        let chance = with_bar("Trying the queues", control, || problem.chance(control))?;
        let is_cleared = chance.cleared() > 0;
        let steps = if is_cleared { problem.steps(control)? } else { None };
        let is_picture = output.format.image().is_some();
        let list = || {
            let follow = |bar: &indicatif::ProgressBar| bar.set_position(control.progress().0);
            let work = || if is_cleared { problem.solutions(control) } else { Ok(Vec::new()) };
            watched("Listing solutions: {human_pos} {elapsed}", follow, work)
        };
        let solutions = (self.solutions || is_picture && steps.is_none()).then(list).transpose();

        // Without its solutions, the answer is still worth having.
        let listed = solutions.as_ref().ok().and_then(Option::as_deref);
        let answer = ClearAnswer {
            filled: &filled,
            lines,
            chance: &chance,
            solutions: listed,
            steps: steps.as_deref(),
        };
        if is_picture {
            output.write_picture(&answer.picture(output.style))?;
        } else if output.is_json() {
            output.write(|out| Ok(answer.write_json(out)?))?;
        } else {
            let columns = output.terminal.map_or(100, |terminal| terminal.columns);
            output.write(|out| Ok(answer.write_text(columns, out)?))?;
        }
        solutions?;
        Ok(Outcome::Answered)
    }
}

impl From<ClearError> for Failure {
    fn from(error: ClearError) -> Self {
        match error {
            ClearError::Memory => Self::GaveUp(format!("{error}; raise --max-memory")),
            ClearError::TooManySolutions | ClearError::Stopped(_) => {
                Self::GaveUp(error.to_string())
            }
            ClearError::Outside { .. } | ClearError::EmptyCells(_) => {
                Self::new(format_args!("{error}; change the field or --lines"))
            }
            _ => Self::new(error),
        }
    }
}
