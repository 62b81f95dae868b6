//! The flags that say where a result goes, and in what form.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};
use gridproof_core::domino::{Lattice, Region};
use gridproof_formats::draw::{Picture, Style, Terminal, write_image};
use gridproof_formats::wording::printable;
use gridproof_formats::{Format, WriteError};
use serde_json::Value;
use strum::VariantArray;

use crate::arguments::style::{
    Colours, FixedLooks, GridLooks, HeatMapLooks, Looks, NoPicture, ShadedLooks, TilingLooks,
};
use crate::arguments::values::one_of;
use crate::io::destination::Destination;
use crate::io::progress::with_time;
use crate::io::source::Source;
use crate::process::failure::{Failure, Outcome, notice};

/// For a result that has no picture.
pub(crate) type PlainOutput = OutputFlags<NoPicture>;
/// For one that is a table too.
pub(crate) type TableOutput = OutputFlags<NoPicture, true>;
/// For a contest task, whose picture has no options.
pub(crate) type TaskOutput = OutputFlags<FixedLooks>;
pub(crate) type WindowOutput = OutputFlags<Colours>;
/// For a result that is drawn as dominoes.
pub(crate) type PictureOutput = OutputFlags<TilingLooks>;
/// For any other picture of a grid.
pub(crate) type GridOutput = OutputFlags<GridLooks>;
/// For one that has a colour bar.
pub(crate) type ShadedOutput = OutputFlags<ShadedLooks>;
/// For a result that is also a NumPy array, and whose picture is a heat map.
pub(crate) type HeatMapOutput = OutputFlags<HeatMapLooks>;

#[derive(clap::Args)]
pub(crate) struct OutputFlags<L: Looks, const HAS_CSV: bool = false> {
    /// Write to FILE, whole or not at all, instead of standard output
    #[arg(short, long = "output", value_name = "FILE", display_order = 90)]
    output: Option<PathBuf>,

    /// The form of the result [default: the output file's extension, else text]
    #[arg(long, value_parser = Self::format_parser(), ignore_case = true, display_order = 91)]
    format: Option<Format>,

    #[command(flatten)]
    looks: L,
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

impl<L: Looks, const HAS_CSV: bool> OutputFlags<L, HAS_CSV> {
    fn offers(format: Format) -> bool {
        if format == Format::Csv { HAS_CSV } else { L::offers(format) }
    }

    /// A picture that the command lacks is known all the same, so that it gets a message of its own.
    fn knows(format: &Format) -> bool {
        Self::offers(*format) || format.image().is_some()
    }

    fn format_parser() -> impl TypedValueParser<Value = Format> {
        let choice = |format: Format| {
            (PossibleValue::new(format.name()).hide(!Self::offers(format)), format)
        };
        one_of(Format::VARIANTS.iter().copied().filter(Self::knows).map(choice))
    }

    fn format_of(path: &Path) -> Result<Format, Failure> {
        Format::of_file(path).filter(Self::knows).ok_or_else(|| {
            let own = Format::VARIANTS.iter().filter(|&&format| Self::offers(format));
            Failure::new(format_args!(
                "{}: found the extension .{}, whose format this command can't write; change it, or give --format {}",
                printable(path),
                path.extension().unwrap_or_default().display().to_string().to_lowercase(),
                Vec::from_iter(own.map(|format| format.name())).join("|")
            ))
        })
    }

    /// `inputs` are all that the command reads.
    pub(crate) fn resolve<'s>(
        &self,
        inputs: impl IntoIterator<Item = Source<'s>>,
    ) -> Result<Output<'_>, Failure> {
        let format = match (self.format, &self.output) {
            (None, Some(path)) => Self::format_of(path)?,
            (format, _) => format.unwrap_or(Format::Text),
        };
        if !Self::offers(format) {
            return Err(WriteError::NoPicture.into());
        }
        let (style, given) = self.looks.style();
        if let Some(flag) = given.filter(|_| format.image().is_none()) {
            return Err(Failure::new(format_args!(
                "found {flag}, which is for pictures, but the format is {}; drop it, or give --output FILE.png",
                format.name()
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
        let output = Output { destination, format, terminal, style };
        destination.check(inputs).map(|()| output)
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

    /// Writes a result that is known. A large one takes a while, so writing a file shows the time.
    pub(crate) fn finish<E: Into<Failure>>(
        self,
        produce: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<Outcome, Failure> {
        let write = || self.write(|out| produce(out).map_err(E::into)).map(|()| Outcome::Answered);
        if self.destination.file().is_some() { with_time("Writing", write) } else { write() }
    }

    /// The destination of a second result, such as a proof, found sound as the first one was.
    pub(crate) fn beside<'p, 's>(
        self,
        path: Option<&'p Path>,
        inputs: impl IntoIterator<Item = Source<'s>>,
    ) -> Result<Option<Destination<'p>>, Failure> {
        let Some(file) = path.map(|path| Destination::new(Some(path))) else { return Ok(None) };
        file.check_differs_from(self.destination)?;
        file.check(inputs).map(|()| Some(file))
    }

    /// The width that text is laid out in.
    pub(crate) fn columns(self) -> usize {
        self.terminal.map_or(100, |terminal| terminal.columns)
    }

    /// Refuses a box whose picture would be too large.
    pub(crate) fn check_size(
        self,
        columns: usize,
        rows: usize,
        lattice: Lattice,
    ) -> Result<(), Failure> {
        let Some(format) = self.format.image() else { return Ok(()) };
        format.check_size([columns as u64, rows as u64], lattice, self.style).map_err(Failure::new)
    }

    pub(crate) fn check_region(self, region: &Region) -> Result<(), Failure> {
        self.check_size(region.width(), region.height(), region.lattice())
    }

    /// Also refuses a picture of more than one tiling, whose number is set by `flag`.
    pub(crate) fn check_holds(
        self,
        region: &Region,
        flag: &str,
        tilings: u64,
    ) -> Result<(), Failure> {
        if tilings > 1 && self.format.image().is_some() {
            return Err(Failure::new(format_args!(
                "a picture holds one tiling; give {flag} 1, or --format text or json"
            )));
        }
        self.check_region(region)
    }

    /// Follows a verdict whose region the terminal has no room for.
    pub(crate) fn explain_unless(self, is_shown: bool, out: &mut dyn Write) -> io::Result<()> {
        if !is_shown {
            out.flush()?;
            notice(
                "Too large to draw here. Add --output FILE.png for a picture, or FILE.json for the proof.",
            );
        }
        Ok(())
    }

    /// Fails if the format is no picture's.
    pub(crate) fn write_picture(self, picture: &Picture) -> Result<Outcome, Failure> {
        let format = self.format.image().ok_or(WriteError::NoPicture)?;
        self.finish(|out| write_image(picture, format, out))
    }

    /// Writes a result of one line.
    pub(crate) fn write_line(self, text: impl Display, json: Value) -> Result<Outcome, Failure> {
        let line: &dyn Display = if self.is_json() { &json } else { &text };
        self.finish(|out| writeln!(out, "{line}"))
    }
}
