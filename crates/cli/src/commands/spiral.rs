//! `gridproof spiral`

use std::ops::RangeInclusive;

use clap::{Args, Subcommand};
use gridproof_core::Control;
use gridproof_core::spiral::{Heading, Spiral, Turn};
use gridproof_formats::answers::spiral::{cell_json, write_window};
use gridproof_formats::draw::window_picture;
use gridproof_jobs::spiral::SpiralForm;
use gridproof_jobs::{Context, Error};

use crate::arguments::budget::{Job, Timed};
use crate::arguments::values::{name, named};
use crate::io::output::{PlainOutput, WindowOutput};
use crate::process::failure::{Failure, Outcome};

/// The contest's words for headings and turns.
const POLISH: [(&str, &str); 6] = [
    ("polnoc", "north"),
    ("wschod", "east"),
    ("poludnie", "south"),
    ("zachod", "west"),
    ("prawo", "right"),
    ("lewo", "left"),
];

/// Ask about any numbered spiral
///
/// Columns x run west to east and rows y south to north, both from 1.
#[derive(Subcommand)]
#[command(after_help = "Example:\n  gridproof spiral window 7 --outward")]
pub(crate) enum SpiralCommand {
    Window(Timed<Window>),
    /// Print the number in a cell
    #[command(allow_negative_numbers = true, after_help = "Example:\n  gridproof spiral at 4 3 3")]
    At {
        #[command(flatten)]
        square: Square,
        /// The column, from 1 in the west
        x: u32,
        /// The row, from 1 in the south
        y: u32,
        #[command(flatten)]
        output: PlainOutput,
    },
    /// Print the cell that holds a number, as "X Y"
    #[command(
        allow_negative_numbers = true,
        after_help = "Example:\n  gridproof spiral find 1001 1024 --outward"
    )]
    Find {
        #[command(flatten)]
        square: Square,
        /// The number, from 1 to N²
        #[arg(value_parser = clap::value_parser!(u64).range(1..))]
        value: u64,
        #[command(flatten)]
        output: PlainOutput,
    },
}

/// Print the numbers in a rectangle, the northernmost row first
#[derive(Args)]
#[command(after_help = "Example:\n  gridproof spiral window 5 --heading north --x 2..4 --y 2..3")]
pub(crate) struct Window {
    #[command(flatten)]
    square: Square,
    /// Columns, from the west; both ends are included [default: all]
    #[arg(long, value_name = "A..B", value_parser = parse_range, allow_hyphen_values = true)]
    x: Option<RangeInclusive<u32>>,
    /// Rows, from the south; both ends are included [default: all]
    #[arg(long, value_name = "A..B", value_parser = parse_range, allow_hyphen_values = true)]
    y: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    output: WindowOutput,
}

#[derive(Args)]
pub(crate) struct Square {
    /// The square's side, 1 to 4294967295
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..))]
    side: u32,
    /// The first step of the inward walk
    #[arg(long, default_value = name(SpiralForm::DEFAULT.heading), value_parser = named::<Heading>(&POLISH), ignore_case = true)]
    heading: Heading,
    /// The side to which the inward walk turns
    #[arg(long, default_value = name(SpiralForm::DEFAULT.turn), value_parser = named::<Turn>(&POLISH), ignore_case = true)]
    turn: Turn,
    /// Number the same path from the centre, as in Ulam's spiral
    #[arg(long)]
    outward: bool,
}

impl SpiralCommand {
    pub(crate) fn run(self, control: &Control) -> Result<Outcome, Failure> {
        match self {
            Self::Window(command) => command.run(control),
            Self::At { square, x, y, output } => {
                let value = square.spiral()?.at(x, y).map_err(Failure::new)?;
                output.resolve([])?.write_line(value, cell_json((x, y), value))
            }
            Self::Find { square, value, output } => {
                let (x, y) = square.spiral()?.find(value).map_err(Failure::new)?;
                output.resolve([])?.write_line(format!("{x} {y}"), cell_json((x, y), value))
            }
        }
    }
}

impl Job for Window {
    fn run(self, _: &Context) -> Result<Outcome, Failure> {
        let [x, y] = [self.x, self.y].map(|range| range.unwrap_or(1..=self.square.side));
        let window = self.square.spiral()?.window(x, y).map_err(Failure::new)?;
        let output = self.output.resolve([])?;
        if output.format.image().is_some() {
            output.write_picture(&window_picture(&window, output.style).map_err(Failure::new)?)
        } else {
            output.finish(|out| write_window(&window, output.format, out))
        }
    }
}

impl Square {
    fn spiral(&self) -> Result<Spiral, Error> {
        let Self { side, heading, turn, outward } = *self;
        SpiralForm { side, heading, turn, outward }.spiral()
    }
}

/// `A..B`, or `A` alone for one line.
fn parse_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (start, end) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    match (start.trim().parse(), end.trim().parse()) {
        (Ok(start), Ok(end)) => Ok(start..=end),
        _ => Err("expected A..B with whole numbers from 1 to 4294967295, such as 2..4"),
    }
}
