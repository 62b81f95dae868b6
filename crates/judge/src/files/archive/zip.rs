//! Reads a zip. Its directory shows a bad name, or too much, before anything is written.

use std::fs::File;
use std::io::{self, BufReader, Read};

use zip::{CompressionMethod, ZipArchive};

use crate::error::{Result, refused};
use crate::files::archive::unpacker::{BY_HAND, Entry, Unpacker, refusal};

const LONGEST_LINK: u64 = 4096;

pub(super) fn read(
    file: BufReader<File>,
    starts_as_zip: bool,
    unpacker: &mut Unpacker,
) -> Result<()> {
    let mut archive = ZipArchive::new(file).map_err(|error| match starts_as_zip {
        true => refused!("the zip is damaged or cut short: {error}"),
        false => refused!("found a file that is no archive, expected a folder, a zip or a .tgz"),
    })?;
    unpacker.check_room(0, archive.len())?;
    if archive.has_duplicate_names() {
        return Err(refused!("the zip holds two entries of the same name"));
    }
    let damaged = |error| refused!("the zip is damaged: {error}");
    let (mut wanted, mut bytes) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let header = archive.by_index_data(index).map_err(damaged)?;
        let name = header.name().map_err(damaged)?.into_owned();
        let Some(path) = unpacker.reserve(&name)? else { continue };
        let methods = [CompressionMethod::Stored, CompressionMethod::Deflated];
        if header.encrypted() {
            return Err(refusal(&name, format_args!("is encrypted; {BY_HAND}")));
        } else if !methods.contains(&header.compression()) {
            return Err(refusal(&name, format_args!("isn't compressed with deflate; {BY_HAND}")));
        }
        bytes = bytes.saturating_add(header.size());
        wanted.push((index, name, path, header.is_symlink(), header.unix_mode().unwrap_or(0)));
    }
    unpacker.check_room(bytes, 0)?;

    for (index, name, path, is_link, mode) in wanted {
        let damaged = |error: io::Error| refusal(&name, format_args!("is damaged: {error}"));
        let mut content = archive.by_index(index).map_err(|error| damaged(error.into()))?;
        let entry = if is_link {
            Entry::Link(io::read_to_string(content.take(LONGEST_LINK)).map_err(damaged)?)
        } else if name.ends_with(['/', '\\']) {
            Entry::Folder
        } else {
            Entry::File { content: &mut content, is_executable: mode & 0o111 != 0 }
        };
        unpacker.write(&path, entry)?;
    }
    Ok(())
}
