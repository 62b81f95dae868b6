//! Reads a tar, as `sinol-make export` writes it.

use std::io::{self, Read};

use gridproof_formats::wording::harmless;
use tar::{Archive, EntryType};

use crate::error::{Result, refused};
use crate::files::archive::unpacker::{Entry, Unpacker, refusal};

/// With its headers, and whatever is passed over.
const LONGEST_TAR: u64 = 3 << 30;

pub(super) fn read(source: &mut dyn Read, unpacker: &mut Unpacker) -> Result<()> {
    let damaged = |error: io::Error| {
        refused!("the archive is damaged or cut short: {:.200}", harmless(&error.to_string()))
    };
    let mut archive = Archive::new(source.take(LONGEST_TAR));
    for content in archive.entries().map_err(damaged)? {
        let mut content = content.map_err(damaged)?;
        let name = String::from_utf8_lossy(&content.path_bytes()).into_owned();
        let target = String::from_utf8_lossy(&content.link_name_bytes().unwrap_or_default()).into();
        let is_executable = content.header().mode().is_ok_and(|mode| mode & 0o111 != 0);
        unpacker.check_room(content.size(), 0)?;
        let entry = match content.header().entry_type() {
            EntryType::XGlobalHeader => continue,
            EntryType::Directory => Entry::Folder,
            EntryType::Symlink => Entry::Link(target),
            EntryType::Link => Entry::HardLink(target),
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                Entry::File { content: &mut content, is_executable }
            }
            _ => return Err(refusal(&name, "is no file, folder or link")),
        };
        if let Some(path) = unpacker.reserve(&name)? {
            unpacker.write(&path, entry)?;
        }
    }
    // gzip's checksum comes last. A tar with no end mark has lost entries.
    match io::copy(&mut archive.into_inner(), &mut io::sink()).map_err(damaged)? {
        0 => Err(damaged(io::ErrorKind::UnexpectedEof.into())),
        _ => Ok(()),
    }
}
