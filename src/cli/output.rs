//! Where a result goes: standard output, or a file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::failure::{Failure, printable};
use super::interrupt;
use crate::draw::Terminal;
use crate::tasks::Format;

#[derive(clap::Args)]
pub(super) struct Output {
    /// Write to FILE, whole or not at all, instead of standard output
    #[arg(short, long = "output", value_name = "FILE", display_order = 90)]
    output: Option<PathBuf>,

    /// The form of the result [default: the output file's extension, else text]
    #[arg(long, ignore_case = true, display_order = 91)]
    format: Option<Format>,
}

impl Output {
    pub(super) fn to_file(path: PathBuf) -> Self {
        Self { output: Some(path), format: None }
    }

    /// Finds out before long work whether its result could be saved.
    pub(super) fn check_writable(&self) -> Result<(), Failure> {
        let Some(path) = self.path().filter(|path| !is_stream(path)) else { return Ok(()) };
        Draft::new(path).map(drop).map_err(|error| self.blame(&error))
    }

    pub(super) fn check_differs_from(&self, other: &Self) -> Result<(), Failure> {
        let file = |output: &Self| {
            output
                .path()
                .filter(|path| !is_stream(path))
                .and_then(|path| std::path::absolute(path).ok())
        };
        match file(self).filter(|path| Some(path) == file(other).as_ref()) {
            Some(path) => Err(Failure::new(format_args!(
                "{} is named for two results; one would be lost",
                printable(&path)
            ))),
            None => Ok(()),
        }
    }

    fn blame(&self, error: &io::Error) -> Failure {
        Failure::new(format_args!(
            "can't write {}: {error}",
            self.path().map_or("standard output".into(), printable)
        ))
    }

    pub(super) fn format(&self) -> Format {
        let by_extension =
            || Format::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        self.format.or_else(by_extension).unwrap_or(Format::Text)
    }

    /// For results that have no picture.
    pub(super) fn wants_json(&self) -> Result<bool, Failure> {
        match self.format().image() {
            Some(_) => Err(Failure::new("this result has no picture; use --format text or json")),
            None => Ok(self.format() == Format::Json),
        }
    }

    /// The terminal that the result goes to, if it does.
    pub(super) fn terminal(&self) -> Option<Terminal> {
        let stdout = console::Term::stdout();
        (self.path().is_none() && stdout.is_term()).then(|| Terminal {
            columns: stdout.size().1.into(),
            colour: console::colors_enabled(),
        })
    }

    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    /// Lets `produce` write the result. A closed pipe is no failure: its reader has had enough.
    pub(super) fn write(
        &self,
        produce: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if self.format() == Format::Png && self.terminal().is_some() {
            return Err(Failure::new(
                "a PNG picture would garble the terminal; add --output FILE.png",
            ));
        }
        let written = match self.path() {
            Some(path) => write_file(path, produce),
            None => unbuffered_stdout()
                .map_err(Failure::from)
                .and_then(|stdout| write_buffered(stdout, produce)),
        };
        match written {
            Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            Err(Failure::Write(error)) => Err(self.blame(&error)),
            other => other,
        }
    }
}

fn write_buffered(
    sink: impl Write,
    produce: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(32 << 10, sink);
    produce(&mut out)?;
    Ok(out.flush()?)
}

/// `io::Stdout` would search each write for a line break and split it there.
#[cfg(unix)]
fn unbuffered_stdout() -> io::Result<impl Write> {
    use std::os::fd::AsFd;
    Ok(File::from(io::stdout().as_fd().try_clone_to_owned()?))
}

#[cfg(not(unix))]
fn unbuffered_stdout() -> io::Result<impl Write> {
    Ok(io::stdout().lock())
}

fn write_file(
    path: &Path,
    produce: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if is_stream(path) {
        return write_buffered(File::options().append(true).open(path)?, produce);
    }
    let draft = Draft::new(path)?;
    write_buffered(draft.file.as_file(), produce)?;
    draft.file.persist(draft.target).map_err(|failed| failed.error)?;
    Ok(())
}

/// A device, a pipe or an inherited descriptor can't be replaced, only written to.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
        || path.starts_with("/dev/fd")
        || path == "/dev/stdout"
}

/// A file that is written beside its target, and removed unless it takes the target's place.
struct Draft {
    file: tempfile::NamedTempFile,
    target: PathBuf,
    _guard: interrupt::PathGuard,
}

impl Draft {
    fn new(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.is_some() {
            // A rename would replace even a file that the user may not write.
            File::options().append(true).open(path)?;
        }
        let target = follow_links(path)?;
        let folder = target.parent().unwrap_or(Path::new(""));
        let (file, _guard) = interrupt::guard_path(|| {
            tempfile::Builder::new()
                .prefix(".gridproof-")
                .make_in(folder, |path| File::create_new(path))
        })?;
        if let Some(metadata) = existing {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, target, _guard })
    }
}

/// The file that a write to `path` would reach, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
