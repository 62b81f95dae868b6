//! The flags that say where a result goes, and in what form.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValue, TypedValueParser};
use gridproof_formats::draw::Terminal;
use gridproof_formats::wording::printable;
use gridproof_formats::{Format, WriteError};

use crate::destination::Destination;
use crate::failure::Failure;
use crate::source::Source;
use crate::values::one_of;

/// For a result that has no picture.
pub(crate) type PlainOutput = OutputFlags<false>;
pub(crate) type PictureOutput = OutputFlags<true>;

#[derive(clap::Args)]
pub(crate) struct OutputFlags<const HAS_PICTURE: bool> {
    /// Write to FILE, whole or not at all, instead of standard output
    #[arg(short, long = "output", value_name = "FILE", display_order = 90)]
    output: Option<PathBuf>,

    /// The form of the result [default: the output file's extension, else text]
    #[arg(long, value_parser = format_parser(HAS_PICTURE), ignore_case = true, display_order = 91)]
    format: Option<Format>,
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
        PlainOutput { output: self.output.clone(), format }
    }
}

/// The flags, resolved and found sound.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a> {
    pub(crate) destination: Destination<'a>,
    pub(crate) format: Format,
    /// The terminal that the result goes to, if it does.
    pub(crate) terminal: Option<Terminal>,
}

impl<const HAS_PICTURE: bool> OutputFlags<HAS_PICTURE> {
    /// `inputs` are all that the command reads.
    pub(crate) fn resolve<'s>(
        &self,
        inputs: impl IntoIterator<Item = Source<'s>>,
    ) -> Result<Output<'_>, Failure> {
        let format = match (self.format, &self.output) {
            (Some(format), _) => format,
            (None, Some(path)) => Format::of_file(path).map_err(|error| {
                let own: Vec<_> = Format::ALL
                    .into_iter()
                    .filter(|format| HAS_PICTURE || format.image().is_none())
                    .map(Format::name)
                    .collect();
                Failure::new(format_args!(
                    "{}: {error}; change it, or give --format {}",
                    printable(path),
                    own.join("|")
                ))
            })?,
            (None, None) => Format::Text,
        };
        if !HAS_PICTURE && format.image().is_some() {
            return Err(WriteError::NoPicture.into());
        }
        let (destination, stdout) =
            (Destination::new(self.output.as_deref()), console::Term::stdout());
        let terminal = (destination.is_stdout() && stdout.is_term()).then(|| Terminal {
            columns: stdout.size().1.into(),
            colour: console::colors_enabled(),
        });
        if format == Format::Png && terminal.is_some() {
            return Err(Failure::new(
                "a PNG picture would garble the terminal; add --output FILE.png",
            ));
        }
        destination.check(inputs)?;
        Ok(Output { destination, format, terminal })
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

fn format_parser(has_picture: bool) -> impl TypedValueParser<Value = Format> {
    one_of(Format::ALL.map(|format| (format_name(format, has_picture), format)))
}

fn table_format_parser() -> impl TypedValueParser<Value = TableFormat> {
    let others = Format::ALL.map(|format| (format_name(format, false), TableFormat::Other(format)));
    one_of(others.into_iter().chain([(PossibleValue::new("csv"), TableFormat::Csv)]))
}

/// A format that the command lacks is hidden, not unknown, so that it gets a message of its own.
fn format_name(format: Format, has_picture: bool) -> PossibleValue {
    PossibleValue::new(format.name()).hide(!has_picture && format.image().is_some())
}
