//! Unpacks a package or a class from a `zip` or a `tar`. The `unpacker` keeps both within their folder.

mod tar;
#[cfg(all(test, unix))]
mod tests;
mod unpacker;
mod zip;

use std::fs::{self, File};
use std::io::{BufReader, Read, Seek};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

pub(crate) use self::unpacker::Room;
use self::unpacker::{BY_HAND, Unpacker};
use crate::error::{Result, refused, unreadable};
use crate::files::name_of;

pub(crate) fn is_named_as_archive(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    [".zip", ".tgz", ".tar.gz", ".tar"].iter().any(|ending| name.ends_with(ending))
}

/// Unpacks it as the new folder `top`, whose path has no links in it. An error doesn't name `path`, and leaves
/// nothing behind.
pub(crate) fn unpack(path: &Path, top: &Path, room: &mut Room) -> Result<()> {
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(refused!("found a pipe or a device, expected a folder, a zip or a .tgz"));
    }
    let (mut file, mut start) = (BufReader::new(File::open(path).map_err(unreadable)?), Vec::new());
    file.by_ref()
        .take(262)
        .read_to_end(&mut start)
        .and_then(|_| file.rewind())
        .map_err(unreadable)?;
    let others: [&[u8]; 5] = [b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!"];
    if others.iter().any(|magic| start.starts_with(magic)) {
        return Err(refused!("found an archive that is no zip or .tgz; {BY_HAND}"));
    }
    // A new folder holds no link to write through.
    fs::create_dir(top).map_err(|error| refused!("can't unpack it: {error}"))?;
    let mut unpacker = Unpacker::new(top, room);
    let read = if start.starts_with(b"\x1f\x8b") {
        tar::read(&mut MultiGzDecoder::new(file), &mut unpacker)
    } else if start.get(257..) == Some(b"ustar") {
        tar::read(&mut file, &mut unpacker)
    } else {
        zip::read(file, start.starts_with(b"PK"), &mut unpacker)
    };
    read.and_then(|()| unpacker.finish()).inspect_err(|_| drop(fs::remove_dir_all(top)))
}
