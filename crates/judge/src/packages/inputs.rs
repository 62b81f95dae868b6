//! The files of tests. None may be passed over in silence, or be misread for the way that it was saved.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use gridproof_formats::input::decoded;
use gridproof_formats::wording::harmless;

use crate::error::{JudgeError, Result, refused};
use crate::exec::Context;
use crate::files::{name_of, within};

/// As `1.in` is, and `1.IN`, `1.in.txt` and `1.in.gz` are; but not a copy for a statement, or a backup.
pub(super) fn is_named_as_input(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    let endings: Vec<_> = name.split('.').skip(1).collect();
    name != "makefile.in"
        && matches!(
            endings[..],
            [.., "in"] | [.., "in", "txt" | "gz" | "xz" | "bz2" | "zst" | "zip"]
        )
}

/// An error about one of a package's files.
pub(super) fn fault_of(root: &Path, path: &Path, fault: impl std::fmt::Display) -> JudgeError {
    refused!("{} {fault}", harmless(&within(root, path)))
}

/// Opening a pipe would wait for ever.
pub(super) fn check_readable(root: &Path, path: &Path) -> Result<()> {
    match fs::metadata(path).and_then(|file| file.is_file().then(|| File::open(path)).transpose()) {
        Ok(Some(_)) => Ok(()),
        Ok(None) => Err(fault_of(root, path, "is no plain file")),
        Err(error) => Err(fault_of(root, path, format_args!("can't be read: {error}"))),
    }
}

/// The file itself, or a copy as Unix would have it: with no byte-order mark, UTF-16 or CRLF.
pub(super) fn as_unix_text(root: &Path, path: &Path, context: Context) -> Result<PathBuf> {
    check_readable(root, path)?;
    context.check()?;
    let (saved, mut text) = (fs::read(path)?, Vec::new());
    decoded(&saved[..]).read_to_end(&mut text)?;
    // A file with a NUL in it is no text.
    if text.contains(&0) || text.len() == saved.len() && !text.contains(&b'\r') {
        return Ok(path.to_owned());
    }
    let mut next = text.clone().into_iter().skip(1);
    text.retain(|&byte| (next.next(), byte) != (Some(b'\n'), b'\r'));
    let copy = context.scratch()?.keep().join(name_of(path));
    Ok(fs::write(&copy, text).map(|()| copy)?)
}
