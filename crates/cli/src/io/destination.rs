//! Where a result goes: standard output, or a file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use gridproof_formats::wording::printable;
use same_file::Handle;

use crate::io::source::Source;
use crate::process::failure::Failure;
use crate::process::interrupt;

#[derive(Clone, Copy)]
pub(crate) struct Destination<'a>(Option<&'a Path>);

/// What a write would land in, under whatever name.
#[derive(PartialEq)]
enum Identity {
    Existing(Handle),
    New(PathBuf),
}

impl<'a> Destination<'a> {
    /// No path, or `-`, is standard output.
    pub(crate) fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|&path| path != "-"))
    }

    pub(crate) fn is_stdout(self) -> bool {
        self.0.is_none()
    }

    /// Finds out before any work that the result can be saved, and would destroy none of the command's inputs.
    pub(crate) fn check<'s>(
        self,
        inputs: impl IntoIterator<Item = Source<'s>>,
    ) -> Result<(), Failure> {
        let Some(path) = self.file() else { return Ok(()) };
        let own = self.identity();
        if own.is_some()
            && inputs.into_iter().any(|input| input.handle().map(Identity::Existing) == own)
        {
            return Err(Failure::new(format_args!(
                "{} is an input of this command, and the result would destroy it; name another file",
                printable(path)
            )));
        }
        Draft::new(path).map(drop).map_err(|error| self.blame(&error))
    }

    pub(crate) fn check_differs_from(self, other: Self) -> Result<(), Failure> {
        match self.file().or(other.file()) {
            Some(path) if self.identity().is_some_and(|own| Some(own) == other.identity()) => {
                Err(Failure::new(format_args!(
                    "{} is named for two results; one would be lost",
                    printable(path)
                )))
            }
            _ => Ok(()),
        }
    }

    /// Lets `produce` write the result. A closed pipe is no failure: its reader has had enough.
    pub(crate) fn write(
        self,
        produce: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let written = match self.0 {
            Some(path) => write_file(path, produce),
            None => write_buffered(unbuffered_stdout().map_err(|it| self.blame(&it))?, produce),
        };
        match written {
            Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            Err(Failure::Write(error)) => Err(self.blame(&error)),
            other => other,
        }
    }

    /// The file that the result would replace.
    pub(crate) fn file(self) -> Option<&'a Path> {
        self.0.filter(|path| !is_stream(path))
    }

    fn identity(self) -> Option<Identity> {
        let Some(path) = self.0 else { return Handle::stdout().ok().map(Identity::Existing) };
        if path.exists() {
            return Source::at(path).handle().map(Identity::Existing);
        }
        let target = std::path::absolute(follow_links(path).ok()?).ok()?;
        Some(Identity::New(target.parent()?.canonicalize().ok()?.join(target.file_name()?)))
    }

    fn blame(self, error: &io::Error) -> Failure {
        let name = self.0.map_or("standard output".into(), printable);
        Failure::new(format_args!("can't write {name}: {error}"))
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
    if draft.may_replace {
        draft.file.persist(draft.target).map_err(|failed| failed.error)?;
    } else {
        let old = File::options().write(true).open(draft.target)?;
        interrupt::uninterrupted(|| overwrite(old, draft.file.reopen()?))?;
    }
    Ok(())
}

/// What lies past the old file's end goes first, so that a full disk is met while nothing is lost.
fn overwrite(mut old: File, mut new: File) -> io::Result<()> {
    let (old_len, new_len) = (old.metadata()?.len(), new.metadata()?.len());
    old.seek(SeekFrom::Start(old_len))?;
    new.seek(SeekFrom::Start(old_len))?;
    io::copy(&mut new, &mut old).inspect_err(|_| drop(old.set_len(old_len)))?;
    old.rewind()?;
    new.rewind()?;
    io::copy(&mut new.take(old_len), &mut old)?;
    old.set_len(new_len)
}

/// A device, a pipe or an inherited descriptor can't be replaced, only written to.
fn is_stream(path: &Path) -> bool {
    let is_descriptor = |path: PathBuf| {
        let folder =
            path.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
    };
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
        || links(path).any(is_descriptor)
}

/// A file that is written beside its target, and removed unless it takes the target's place.
struct Draft {
    file: tempfile::NamedTempFile,
    target: PathBuf,
    /// Otherwise it is copied into the target, once it is whole.
    may_replace: bool,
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
        let may_replace = existing.as_ref().is_none_or(|old| can_pass_for(file.as_file(), old));
        if let Some(metadata) = existing.filter(|_| may_replace) {
            file.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, target, may_replace, _guard })
    }
}

/// Gives the new file the old one's owner. False if that is not allowed, or if the old one has other names too.
#[cfg(unix)]
fn can_pass_for(new: &File, old: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn can_pass_for(_: &File, _: &fs::Metadata) -> bool {
    true
}

/// The path, and each that its symbolic links lead to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(40)
}

/// The file that a write to `path` would reach, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let end = links(path).last().filter(|end| !end.is_symlink());
    end.ok_or_else(|| io::Error::other("too many levels of symbolic links"))
}
