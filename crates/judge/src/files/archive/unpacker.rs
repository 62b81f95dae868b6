//! Writes an archive's entries under one folder. No name or link leads outside it, and their size is bounded.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
#[cfg(unix)]
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Component, Path, PathBuf};

use gridproof_formats::wording::harmless;

use crate::error::{JudgeError, Result, refused};

const MOST_BYTES: u64 = 2 << 30;
const MOST_ENTRIES: usize = 100_000;
pub(super) const DEEPEST: usize = 64;
pub(super) const BY_HAND: &str = "unpack it first, and name the folder";

/// What may still be unpacked. The archives of one class share it.
pub(crate) struct Room {
    pub(super) bytes: u64,
    pub(super) entries: usize,
}

impl Default for Room {
    fn default() -> Self {
        Self { bytes: MOST_BYTES, entries: MOST_ENTRIES }
    }
}

pub(super) enum Entry<'a> {
    Folder,
    File {
        content: &'a mut dyn Read,
        is_executable: bool,
    },
    Link(String),
    /// The name of an earlier file.
    HardLink(String),
}

pub(super) struct Unpacker<'a> {
    top: &'a Path,
    room: &'a mut Room,
    /// Folders need no entries of their own, so they are counted from the paths.
    made: HashSet<PathBuf>,
    /// Each one's path and target.
    links: Vec<(PathBuf, String)>,
}

pub(super) fn refusal(name: &str, reason: impl Display) -> JudgeError {
    let shown: String = name.chars().take(200).collect();
    JudgeError::Refused(harmless(&format!("the archive's entry \"{shown}\" {reason}")))
}

fn failure(path: &Path, error: io::Error) -> JudgeError {
    let name = path.to_string_lossy();
    match error.kind() {
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
            refusal(&name, "clashes with another entry's name")
        }
        ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => {
            refusal(&name, format_args!("is damaged: {error}"))
        }
        _ => refusal(&name, format_args!("can't be unpacked: {error}")),
    }
}

impl<'a> Unpacker<'a> {
    pub(super) fn new(top: &'a Path, room: &'a mut Room) -> Self {
        Self { top, room, made: HashSet::new(), links: Vec::new() }
    }

    pub(super) fn check_room(&self, bytes: u64, entries: usize) -> Result<()> {
        if bytes > self.room.bytes {
            Err(refused!("it unpacks to more than {} GiB", MOST_BYTES >> 30))
        } else if entries > self.room.entries {
            Err(refused!("it holds more than {MOST_ENTRIES} files and folders"))
        } else {
            Ok(())
        }
    }

    /// Where an entry goes, relative to the top; `None` for what macOS adds.
    pub(super) fn reserve(&mut self, name: &str) -> Result<Option<PathBuf>> {
        let path = inner_path(name)?;
        if path.iter().any(|part| part == "__MACOSX" || part == ".DS_Store") {
            return Ok(None);
        }
        for above in path.ancestors().filter(|above| above.file_name().is_some()) {
            if self.made.insert(above.to_owned()) {
                self.check_room(0, 1)?;
                self.room.entries -= 1;
            }
        }
        Ok(Some(path).filter(|path| path.file_name().is_some()))
    }

    pub(super) fn write(&mut self, path: &Path, entry: Entry) -> Result<()> {
        let (whole, failure) = (self.top.join(path), |error| failure(path, error));
        fs::create_dir_all(whole.with_file_name("")).map_err(failure)?;
        let written = match entry {
            Entry::Folder => fs::create_dir_all(whole).map(|()| 0),
            Entry::File { content, is_executable } => {
                let mut content = content.take(self.room.bytes + 1);
                create(&whole, is_executable).and_then(|mut file| io::copy(&mut content, &mut file))
            }
            Entry::Link(target) => {
                self.links.push((path.to_owned(), target.replace('\\', "/")));
                Ok(target.len() as u64)
            }
            Entry::HardLink(name) => {
                fs::hard_link(self.top.join(inner_path(&name)?), whole).map(|()| 0)
            }
        };
        let written = written.map_err(failure)?;
        self.check_room(written, 0).map(|()| self.room.bytes -= written)
    }

    /// Links come last. Every file and folder is there by now, so none is made through a link.
    pub(super) fn finish(self) -> Result<()> {
        if self.made.is_empty() {
            return Err(refused!("the archive is empty"));
        }
        for (path, target) in &self.links {
            symlink(target, self.top.join(path)).map_err(|error| failure(path, error))?;
        }
        let leads_in = |path: &Path| {
            let whole = self.top.join(path);
            whole
                .canonicalize()
                .is_ok_and(|end| end.starts_with(self.top) && !whole.starts_with(end))
        };
        match self.links.iter().find(|link| !leads_in(&link.0)) {
            Some((path, _)) => {
                Err(refusal(&path.to_string_lossy(), "is a link to nothing inside it"))
            }
            None => Ok(()),
        }
    }
}

/// Relative, and of plain names only.
fn inner_path(name: &str) -> Result<PathBuf> {
    let name = name.replace('\\', "/");
    let has_drive = matches!(name.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..]);
    let parts = Path::new(&name).components().filter(|part| *part != Component::CurDir);
    if has_drive || parts.clone().any(|part| !matches!(part, Component::Normal(_))) {
        Err(refusal(&name, "leads outside it"))
    } else if parts.clone().count() > DEEPEST {
        Err(refusal(&name, "is nested too deep"))
    } else {
        Ok(parts.collect())
    }
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn create(path: &Path, is_executable: bool) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(if is_executable { 0o755 } else { 0o644 });
    options.write(true).create_new(true).open(path)
}

#[cfg(not(unix))]
fn symlink(_target: &str, _path: PathBuf) -> io::Result<()> {
    Err(io::Error::other("it is a symbolic link, which needs Unix"))
}
