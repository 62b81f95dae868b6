//! The arguments that `tetris clear` and `tetris cover` share.

use std::path::Path;

use gridproof_core::tetris::{Kicks, Moves};
use gridproof_formats::input::is_fumen;
use gridproof_jobs::tetris::patterns;

use crate::arguments::values::named;
use crate::io::source::Source;
use crate::process::failure::Failure;

/// An argument that is given in place, or else names a file.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    Text(&'a str),
    File(Source<'a>),
}

impl<'a> Given<'a> {
    pub(crate) fn fumen(argument: &'a Path) -> Self {
        let text = argument.to_str().filter(|text| is_fumen(text) && !argument.exists());
        text.map_or(Self::File(Source::at(argument)), Self::Text)
    }

    pub(crate) fn source(self) -> Option<Source<'a>> {
        if let Self::File(source) = self { Some(source) } else { None }
    }

    pub(crate) fn text(self) -> Result<String, Failure> {
        match self {
            Self::Text(text) => Ok(text.to_owned()),
            Self::File(source) => source.text(),
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct QueueArguments {
    /// The queues to try, each known in full to the player; or a file with a pattern on each line
    #[arg(long, value_name = "PATTERN")]
    queue: Option<String>,

    /// A piece falls straight; may also step left and right; may also turn, with kicks [default: srs]
    #[arg(long, value_parser = named::<Moves>(&[]), ignore_case = true)]
    pub(crate) moves: Option<Moves>,

    /// srs, jstris, tetrio, none, or a .properties file as for solution-finder [default: srs]
    #[arg(long, value_name = "TABLE")]
    kicks: Option<String>,

    /// Play without hold
    #[arg(long, overrides_with = "hold")]
    no_hold: bool,

    /// Play with hold, which is the default unless a fumen's comment says otherwise
    #[arg(long)]
    hold: bool,
}

impl QueueArguments {
    fn given(&self) -> [(&'static str, Option<Given<'_>>); 2] {
        let is_path =
            |text: &str| text == "-" || !text.contains('#') && text.contains(['/', '\\', '.']);
        let given =
            |text, is_file| if is_file { Given::File(Source::at(text)) } else { Given::Text(text) };
        let is_file = |text: &str| is_path(text) || Path::new(text).is_file();
        [
            ("queue", self.queue.as_deref().map(|it| given(it, is_file(it)))),
            (
                "kicks",
                self.kicks
                    .as_deref()
                    .map(|it| given(it, Kicks::named(it).is_none() && is_file(it))),
            ),
        ]
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        self.given().into_iter().filter_map(|(_, given)| given?.source())
    }

    pub(crate) fn file_names(&self) -> Vec<(&'static str, String)> {
        self.given()
            .into_iter()
            .filter_map(|(name, given)| Some((name, given?.source()?.name())))
            .collect()
    }

    pub(crate) fn hold(&self) -> Option<bool> {
        (self.hold || self.no_hold).then_some(self.hold)
    }

    /// The pattern and the kicks.
    pub(crate) fn load(&self) -> Result<(Option<String>, Option<String>), Failure> {
        if let Some(both) =
            self.queue.as_ref().filter(|it| Path::new(it).is_file() && patterns(it).is_ok())
        {
            return Err(Failure::new(format!(
                "--queue {both} is both a file and a pattern; write ./{both} or {both},"
            )));
        }
        let [queue, kicks] = self.given().map(|(_, given)| given.map(Given::text).transpose());
        Ok((queue?, kicks?))
    }
}
