//! The flags that say where a result goes, and in what form.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValue, TypedValueParser};
use gridproof_core::domino::Region;
use gridproof_formats::draw::{HeatMap, Picture, Shown, Style, Terminal, write_image};
use gridproof_formats::wording::printable;
use gridproof_formats::{Format, WriteError};

use crate::arguments::style::{
    Colours, FixedLooks, GridLooks, HeatMapLooks, Looks, NoPicture, TilingLooks,
};
use crate::arguments::values::one_of;
use crate::io::destination::Destination;
use crate::io::source::Source;
use crate::process::failure::Failure;

/// For a result that has no picture.
pub(crate) type PlainOutput = OutputFlags<NoPicture>;
/// For a contest task, whose picture has no options.
pub(crate) type TaskOutput = OutputFlags<FixedLooks>;
pub(crate) type WindowOutput = OutputFlags<Colours>;
/// For a result that is drawn as dominoes.
pub(crate) type PictureOutput = OutputFlags<TilingLooks>;
pub(crate) type HeightsOutput = OutputFlags<GridLooks>;
/// For a result that is also a NumPy array, and whose picture is a heat map.
pub(crate) type HeatMapOutput = OutputFlags<HeatMapLooks>;

#[derive(clap::Args)]
pub(crate) struct OutputFlags<L: Looks> {
    /// Write to FILE, whole or not at all, instead of standard output
    #[arg(short, long = "output", value_name = "FILE", display_order = 90)]
    output: Option<PathBuf>,

    /// The form of the result [default: the output file's extension, else text]
    #[arg(long, value_parser = format_parser::<L>(), ignore_case = true, display_order = 91)]
    format: Option<Format>,

    #[command(flatten)]
    looks: L,
}

/// For a result that may be a table, and so has the format `csv` too.
#[derive(clap::Args)]
pub(crate) struct TableOutput {
    /// Write to FILE, whole or not at all, instead of standard output
    #[arg(short, long = "output", value_name = "FILE", display_order = 90)]
    output: Option<PathBuf>,

    /// The form of the result [default: the output file's extension, else text]
    #[arg(long, value_parser = table_format_parser(), ignore_case = true, display_order = 91)]
    format: Option<TableFormat>,
}

#[derive(Clone, Copy, PartialEq)]
enum TableFormat {
    Csv,
    Other(Format),
}

#[cfg_attr(not(unix), allow(dead_code))]
impl TableOutput {
    pub(crate) fn is_csv(&self) -> bool {
        let extension = self.output.as_ref().and_then(|path| path.extension());
        let by_name = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        self.format.map_or(by_name, |format| format == TableFormat::Csv)
    }

    /// The same flags, with CSV as a kind of text.
    pub(crate) fn as_plain(&self) -> PlainOutput {
        let format = self.format.map(|format| match format {
            TableFormat::Csv => Format::Text,
            TableFormat::Other(format) => format,
        });
        PlainOutput { output: self.output.clone(), format, looks: NoPicture {} }
    }
}

/// The flags, resolved and found sound.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a> {
    pub(crate) destination: Destination<'a>,
    pub(crate) format: Format,
    /// The terminal that the result goes to, if it does.
    pub(crate) terminal: Option<Terminal>,
    pub(crate) style: Style,
}

impl<L: Looks> OutputFlags<L> {
    /// `inputs` are all that the command reads.
    pub(crate) fn resolve<'s>(
        &self,
        inputs: impl IntoIterator<Item = Source<'s>>,
    ) -> Result<Output<'_>, Failure> {
        let format = match (self.format, &self.output) {
            (Some(format), _) => format,
            (None, Some(path)) => {
                Format::of_file(path, L::offers(Format::Npy)).map_err(|error| {
                    let own: Vec<_> = Format::ALL
                        .into_iter()
                        .filter(|&format| L::offers(format))
                        .map(Format::name)
                        .collect();
                    Failure::new(format_args!(
                        "{}: {error}; change it, or give --format {}",
                        printable(path),
                        own.join("|")
                    ))
                })?
            }
            (None, None) => Format::Text,
        };
        if !L::offers(format) {
            return Err(WriteError::NoPicture.into());
        }
        if let Some(flag) = self.looks.given().filter(|_| format.image().is_none()) {
            return Err(Failure::new(format_args!(
                "found {flag}, which is for pictures, but the format is {}; drop it, or give --output FILE.png",
                format.name()
            )));
        }
        let style = self.looks.style();
        if let Some(scale) =
            style.scale.filter(|&scale| format == Format::Png && scale < style.least_scale())
        {
            let flag = if style.shown == Some(Shown::Each) { "--show each" } else { "--outlines" };
            return Err(Failure::new(format_args!(
                "found --scale {scale}, expected at least {} for {flag} in a PNG picture",
                style.least_scale()
            )));
        }
        let (destination, stdout) =
            (Destination::new(self.output.as_deref()), console::Term::stdout());
        let terminal = (destination.is_stdout() && stdout.is_term()).then(|| Terminal {
            columns: stdout.size().1.into(),
            colour: console::colors_enabled(),
        });
        if format.is_binary() && terminal.is_some() {
            let name = format.name();
            return Err(Failure::new(format_args!(
                "the {} format would garble the terminal; add --output FILE.{name}",
                name.to_uppercase()
            )));
        }
        destination.check(inputs)?;
        Ok(Output { destination, format, terminal, style })
    }
}

impl Output<'_> {
    pub(crate) fn is_json(self) -> bool {
        self.format == Format::Json
    }

    pub(crate) fn write(
        self,
        produce: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.destination.write(produce)
    }

    /// Refuses a box whose picture would be too large.
    pub(crate) fn admit_picture(self, columns: usize, rows: usize) -> Result<(), Failure> {
        let Some(format) = self.format.image() else { return Ok(()) };
        format.admit_styled(columns as u64, rows as u64, self.style).map_err(Failure::new)
    }

    /// Fails if the format is no picture's.
    pub(crate) fn write_picture(self, picture: &dyn Picture) -> Result<(), Failure> {
        let format = self.format.image().ok_or(WriteError::NoPicture)?;
        self.write(|out| Ok(write_image(picture, format, out)?))
    }

    /// The tables have the box's size, row by row. An entry belongs to a domino's left or upper cell.
    pub(crate) fn write_heat_map(
        self,
        region: &Region,
        horizontal: &[f64],
        vertical: &[f64],
    ) -> Result<(), Failure> {
        self.write_picture(&HeatMap::new(region, horizontal, vertical, self.style))
    }

    /// Writes a result of one line.
    pub(crate) fn write_line(
        self,
        text: impl std::fmt::Display,
        json: serde_json::Value,
    ) -> Result<(), Failure> {
        self.write(|out| {
            Ok(if self.is_json() { writeln!(out, "{json}") } else { writeln!(out, "{text}") }?)
        })
    }
}

fn format_parser<L: Looks>() -> impl TypedValueParser<Value = Format> {
    one_of(format_names::<L>())
}

fn table_format_parser() -> impl TypedValueParser<Value = TableFormat> {
    let others =
        format_names::<NoPicture>().map(|(name, format)| (name, TableFormat::Other(format)));
    one_of(others.chain([(PossibleValue::new("csv"), TableFormat::Csv)]))
}

/// A picture that the command lacks is hidden, not unknown, so that it gets a message of its own.
fn format_names<L: Looks>() -> impl Iterator<Item = (PossibleValue, Format)> {
    let known =
        Format::ALL.into_iter().filter(|&format| L::offers(format) || format.image().is_some());
    known.map(|format| (PossibleValue::new(format.name()).hide(!L::offers(format)), format))
}
