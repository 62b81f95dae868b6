//! The three contest tasks behind one trait.

mod answer;
pub(crate) mod klasy;
mod szachownica;
mod tetris;

use std::io::{self, Write};

pub(crate) use answer::{Answer, Fault};

use crate::draw::{ImageFormat, TooLarge};
use crate::input::{InputError, Words};

/// Every task, in the order that help lists them.
pub(crate) const TASKS: [&dyn Task; 3] =
    [&klasy::Klasy, &szachownica::Szachownica, &tetris::Tetris];

pub(crate) trait Task: Sync {
    fn name(&self) -> &'static str;

    /// One line for help texts.
    fn summary(&self) -> &'static str;

    /// Reads an input and writes its answer. Returns a remark for a person, if there is one.
    fn solve(
        &self,
        input: &mut Words,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<Option<String>, SolveError>;

    /// Reads an input and judges an answer to it by the rules, with none of the solver's code.
    /// Returns what a right answer has shown.
    fn check(&self, input: &mut Words, answer: &mut Answer) -> Result<String, CheckError>;
}

/// A form of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Svg,
    Png,
}

impl Format {
    pub(crate) fn image(self) -> Option<ImageFormat> {
        match self {
            Self::Text | Self::Json => None,
            Self::Svg => Some(ImageFormat::Svg),
            Self::Png => Some(ImageFormat::Png),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SolveError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Output(#[from] io::Error),
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("this task has no picture; use --format text or json")]
    NoPicture,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    UnreadableAnswer(InputError),
    #[error(transparent)]
    Wrong(#[from] Fault),
}

/// Writes `[a,b,…]` without holding the items.
fn write_json_array<T, E: From<io::Error>>(
    out: &mut dyn Write,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut dyn Write, T) -> Result<(), E>,
) -> Result<(), E> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        write_item(out, item)?;
    }
    Ok(out.write_all(b"]")?)
}
