//! Keeps what compilers have made, between runs.
//!
//! An entry is one file, named by the hash of all that went into the build. It is written under another name and
//! then renamed, and it ends in a checksum, so neither a second run nor a kill can make half of one count. The
//! system's headers aren't hashed: the entry lists those that the compiler read, and holds only while they stay.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::files::entries;
use crate::sorting::sorted_by;

/// Beyond this, the entries that were used longest ago are removed.
const MOST_BYTES: u64 = 512 << 20;

/// Changes whenever the file does: its size, its inode, and the time of its last change of any kind.
pub(super) type Stamp = [i64; 4];

pub(super) fn stamp(path: &Path) -> Option<Stamp> {
    let file = path.metadata().ok()?;
    Some([file.len() as i64, file.ino() as i64, file.ctime(), file.ctime_nsec()])
}

/// What one call of a compiler has given.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Entry {
    /// The files outside the build folder that it read.
    pub(super) inputs: Vec<(PathBuf, Option<Stamp>)>,
    /// Their names in the build folder, and their lengths.
    pub(super) outputs: Vec<(String, usize)>,
    pub(super) note: Option<String>,
    pub(super) complaint: Option<String>,
    /// The outputs, one after another.
    #[serde(skip)]
    pub(super) bytes: Vec<u8>,
}

/// The user's cache, or `None` if it can't be made.
pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let base = chosen.filter(|path| path.is_absolute());
    let folder =
        base.or_else(|| Some(std::env::home_dir()?.join(".cache")))?.join("gridproof/builds");
    DirBuilder::new().recursive(true).mode(0o700).create(&folder).ok()?;
    // What another user could write there, this one would run.
    let own = folder.metadata().ok()?;
    (own.uid() == rustix::process::geteuid().as_raw() && own.mode() & 0o022 == 0).then_some(folder)
}

impl Entry {
    pub(super) fn load(path: &Path) -> Option<Self> {
        let whole = fs::read(path).ok()?;
        let (body, _) = whole.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum)?;
        let (header, bytes) = body.split_at(body.iter().position(|&byte| byte == b'\n')? + 1);
        let entry = Self { bytes: bytes.to_vec(), ..serde_json::from_slice(header).ok()? };
        let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
        entry.inputs.iter().all(|(path, then)| stamp(path) == *then).then_some(entry)
    }

    pub(super) fn store(&self, path: &Path) -> io::Result<()> {
        let folder = path.with_file_name("");
        let body = [&serde_json::to_vec(self)?[..], b"\n", &self.bytes].concat();
        let mut draft = tempfile::NamedTempFile::with_prefix_in("draft", &folder)?;
        draft.write_all(&body).and_then(|()| draft.write_all(&checksum(&body)))?;
        draft.persist(path)?;
        trim(&folder, MOST_BYTES);
        Ok(())
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// A draft that a kill has left behind goes in its turn.
fn trim(folder: &Path, most_bytes: u64) {
    let files = entries(folder).into_iter().filter_map(|path| Some((path.metadata().ok()?, path)));
    let mut total = 0;
    for (file, path) in sorted_by(files.collect(), |it| it.0.modified().ok()).into_iter().rev() {
        total += file.len();
        if total > most_bytes {
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_entries_used_longest_ago_go_first() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["a", "b", "c"].map(|name| folder.path().join(name));
        for (path, seconds) in paths.iter().zip(1..) {
            Entry { bytes: vec![0; 1000], ..Entry::default() }.store(path).unwrap();
            let then = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
            File::open(path).unwrap().set_modified(then).unwrap();
        }
        assert_eq!(Entry::load(&paths[0]).unwrap().bytes.len(), 1000);
        trim(folder.path(), 2500);
        assert_eq!(paths.map(|path| path.exists()), [true, false, true]);
    }
}
