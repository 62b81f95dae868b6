//! Finds a package's folder, unpacking it from a zip if need be.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
#[cfg(unix)]
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Component, Path, PathBuf};

use gridproof_formats::wording::harmless;
use zip::{CompressionMethod, ZipArchive};

use crate::error::{JudgeError, Result, refused, unreadable};

const MOST_BYTES: u64 = 2 << 30;
const MOST_ENTRIES: usize = 100_000;
const DEEPEST: usize = 64;
const LONGEST_LINK: u64 = 4096;
const BY_HAND: &str = "unpack it first, and name the package's folder";
/// A Kattis or Sinol package has one of these at its root.
const LANDMARKS: [&str; 6] =
    ["problem.yaml", "data/sample", "data/secret", "config.yml", "in", "prog"];

type Archive = ZipArchive<BufReader<File>>;

/// The package's root, as an absolute path with no links in it. A zip is unpacked under `work`.
/// An error doesn't name `path`, and leaves nothing behind.
pub(crate) fn package_folder(path: &Path, work: &Path) -> Result<PathBuf> {
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if metadata.is_dir() {
        return fs::canonicalize(path).map_err(unreadable);
    }
    if !metadata.is_file() {
        return Err(refused!("found a pipe or a device, expected a package's folder or zip"));
    }
    let mut archive = open(path)?;
    let entries = list(&archive)?;
    let unwritable = |error| refused!("can't unpack it: {error}");
    let home = fs::canonicalize(work).map_err(unwritable)?.join("unpacked");
    // A new folder holds no link to write through.
    fs::create_dir(&home).map_err(unwritable)?;
    let stem = path.file_stem().filter(|&stem| stem != "." && stem != "..");
    let top = home.join(stem.unwrap_or("package".as_ref()));
    unpack(&mut archive, &entries, &top, MOST_BYTES).inspect_err(|_| {
        let _ = fs::remove_dir_all(&home);
    })
}

fn open(path: &Path) -> Result<Archive> {
    let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
    let mut start = Vec::new();
    file.by_ref().take(262).read_to_end(&mut start).map_err(unreadable)?;
    let compressed: [&[u8]; 6] =
        [b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!"];
    if compressed.iter().any(|magic| start.starts_with(magic)) || start.get(257..) == Some(b"ustar")
    {
        return Err(refused!("found an archive that is no zip; {BY_HAND}"));
    }
    ZipArchive::new(file).map_err(|error| match start.starts_with(b"PK") {
        true => refused!("the zip is damaged or cut short: {error}"),
        false => refused!("found a file that is no zip, expected a package's folder or zip"),
    })
}

#[derive(PartialEq)]
enum Kind {
    Folder,
    File { executable: bool },
    Link,
}

struct Entry {
    index: usize,
    /// Relative, and of plain names only.
    path: PathBuf,
    kind: Kind,
}

impl Entry {
    fn refusal(&self, reason: impl Display) -> JudgeError {
        refusal(&self.path.to_string_lossy(), reason)
    }

    fn failure(&self, error: io::Error) -> JudgeError {
        match error.kind() {
            ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
                self.refusal("clashes with another entry's name")
            }
            ErrorKind::InvalidData | ErrorKind::InvalidInput | ErrorKind::UnexpectedEof => {
                self.refusal(format_args!("is damaged: {error}"))
            }
            _ => self.refusal(format_args!("can't be unpacked: {error}")),
        }
    }
}

fn refusal(name: &str, reason: impl Display) -> JudgeError {
    let shown: String = name.chars().take(200).collect();
    JudgeError::Refused(harmless(&format!("the zip's entry \"{shown}\" {reason}")))
}

fn too_large() -> JudgeError {
    refused!("the zip unpacks to more than {} GiB", MOST_BYTES >> 30)
}

/// The entries to unpack. Fails if the zip's directory shows a bad name, or more than the limits.
fn list(archive: &Archive) -> Result<Vec<Entry>> {
    let too_many = || refused!("the zip holds more than {MOST_ENTRIES} files and folders");
    if archive.len() > MOST_ENTRIES {
        return Err(too_many());
    }
    if archive.has_duplicate_names() {
        return Err(refused!("the zip holds two entries of the same name"));
    }
    let damaged = |error| refused!("the zip is damaged: {error}");
    let (mut entries, mut bytes) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let header = archive.by_index_data(index).map_err(damaged)?;
        let name = header.name().map_err(damaged)?.replace('\\', "/");
        let path = inner_path(&name).map_err(|reason| refusal(&name, reason))?;
        let is_junk = path.iter().any(|part| part == "__MACOSX" || part == ".DS_Store");
        if is_junk || path.as_os_str().is_empty() {
            continue;
        }
        if header.encrypted() {
            return Err(refusal(&name, format_args!("is encrypted; {BY_HAND}")));
        }
        if ![CompressionMethod::Stored, CompressionMethod::Deflated].contains(&header.compression())
        {
            return Err(refusal(&name, format_args!("isn't compressed with deflate; {BY_HAND}")));
        }
        bytes = bytes.saturating_add(header.size());
        let kind = if header.is_symlink() {
            Kind::Link
        } else if name.ends_with('/') {
            Kind::Folder
        } else {
            Kind::File { executable: header.unix_mode().is_some_and(|mode| mode & 0o111 != 0) }
        };
        entries.push(Entry { index, path, kind });
    }
    if bytes > MOST_BYTES {
        return Err(too_large());
    }
    // Folders need no entries of their own, so they are counted from the paths.
    let mut made = HashSet::new();
    for path in entries.iter().flat_map(|entry| entry.path.ancestors()) {
        if path.file_name().is_some() && made.insert(path) && made.len() > MOST_ENTRIES {
            return Err(too_many());
        }
    }
    if entries.is_empty() { Err(refused!("the zip is empty")) } else { Ok(entries) }
}

fn inner_path(name: &str) -> Result<PathBuf, &'static str> {
    let has_drive = matches!(name.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/', ..]);
    let parts = Path::new(name).components().filter(|part| *part != Component::CurDir);
    if has_drive || parts.clone().any(|part| !matches!(part, Component::Normal(_))) {
        Err("leads outside the package")
    } else if parts.clone().count() > DEEPEST {
        Err("is nested too deep")
    } else {
        Ok(parts.collect())
    }
}

/// Writes at most `room` bytes under `top`, and returns the package's root.
fn unpack(archive: &mut Archive, entries: &[Entry], top: &Path, mut room: u64) -> Result<PathBuf> {
    let mut links = Vec::new();
    for entry in entries {
        let failure = |error| entry.failure(error);
        let path = top.join(&entry.path);
        let folder = if entry.kind == Kind::Folder { &path } else { path.parent().unwrap_or(top) };
        fs::create_dir_all(folder).map_err(failure)?;
        let content = archive
            .by_index(entry.index)
            .map_err(|error| entry.refusal(format_args!("is damaged: {error}")))?;
        let written = match entry.kind {
            Kind::Folder => 0,
            Kind::File { executable } => create(&path, executable)
                .and_then(|mut file| io::copy(&mut content.take(room + 1), &mut file))
                .map_err(failure)?,
            Kind::Link => {
                let target = io::read_to_string(content.take(LONGEST_LINK)).map_err(failure)?;
                links.push((entry, target.replace('\\', "/")));
                target.len() as u64
            }
        };
        room = room.checked_sub(written).ok_or_else(too_large)?;
    }
    let root = root_under(top)?;
    // Links come last. Every file and folder is there by now, so none is made through a link.
    for (entry, target) in &links {
        symlink(target, top.join(&entry.path)).map_err(|error| entry.failure(error))?;
    }
    for (entry, _) in &links {
        if !fs::canonicalize(top.join(&entry.path)).is_ok_and(|end| end.starts_with(&root)) {
            return Err(entry.refusal("is a link to nothing inside the package"));
        }
    }
    Ok(root)
}

/// `top` itself, or the one folder in it that is a package.
fn root_under(top: &Path) -> Result<PathBuf> {
    let is_package = |folder: &Path| LANDMARKS.iter().any(|name| folder.join(name).exists());
    if is_package(top) {
        return Ok(top.to_owned());
    }
    let mut inside = fs::read_dir(top)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>())
        .map_err(|error| refused!("can't unpack it: {error}"))?;
    if inside.len() > 1 {
        inside.retain(|path| is_package(path));
    }
    match inside.as_slice() {
        [only] if only.is_dir() => Ok(only.clone()),
        [] | [_] => Ok(top.to_owned()),
        several => {
            Err(refused!("found {} packages in the zip, expected one; {BY_HAND}", several.len()))
        }
    }
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn create(path: &Path, executable: bool) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(if executable { 0o755 } else { 0o644 });
    options.write(true).create_new(true).open(path)
}

#[cfg(not(unix))]
fn symlink(_target: &str, _path: PathBuf) -> io::Result<()> {
    Err(io::Error::other("it is a symbolic link, which needs Unix"))
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{Cursor, Write};
    use std::os::unix::fs::PermissionsExt;

    use tempfile::TempDir;
    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    /// `NAME -> TARGET` is a link, and `NAME*` an executable. A file holds its own name.
    fn zip(names: &[&str]) -> Vec<u8> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default();
        for name in names {
            if let Some((name, target)) = name.split_once(" -> ") {
                writer.add_symlink(name, target, options).unwrap();
            } else {
                let mode = if name.ends_with('*') { 0o755 } else { 0o644 };
                let name = name.trim_end_matches('*');
                writer.start_file(name, options.unix_permissions(mode)).unwrap();
                writer.write_all(name.as_bytes()).unwrap();
            }
        }
        writer.finish().unwrap().into_inner()
    }

    fn unpacked(bytes: &[u8]) -> (TempDir, Result<PathBuf>) {
        let work = TempDir::new().unwrap();
        fs::write(work.path().join("sum.kpp"), bytes).unwrap();
        let root = package_folder(&work.path().join("sum.kpp"), work.path());
        (work, root)
    }

    #[track_caller]
    fn assert_refused(bytes: &[u8], reason: &str) {
        let (work, root) = unpacked(bytes);
        let message = root.unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
        assert_eq!(fs::read_dir(work.path()).unwrap().count(), 1, "only the zip is left");
    }

    /// Overwrites a field of the last entry in the zip's directory.
    fn patched(mut bytes: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
        let header = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
        bytes[header + offset..][..value.len()].copy_from_slice(value);
        bytes
    }

    #[test]
    fn a_folder_is_made_absolute() {
        let root = package_folder(Path::new("src/.."), Path::new("unused")).unwrap();
        assert_eq!(root, fs::canonicalize(env!("CARGO_MANIFEST_DIR")).unwrap());
    }

    #[test]
    fn the_root_is_the_top_or_one_folder() {
        let cases: [(&[&str], &str); 5] = [
            (&["data/secret/1.in", "problem.yaml"], "sum"),
            (&["./data/secret/1.in"], "sum"),
            (&["add/data/secret/1.in", "__MACOSX/add/._data", ".DS_Store"], "add"),
            (&["add/data/secret/1.in", "README"], "add"),
            (&["add\\data\\secret\\1.in", "add\\data\\"], "add"),
        ];
        for (names, folder) in cases {
            let (_work, root) = unpacked(&zip(names));
            let root = root.unwrap();
            assert!(root.is_absolute() && root.ends_with(folder), "{names:?}: {root:?}");
            assert_eq!(fs::read_to_string(root.join("data/secret/1.in")).unwrap(), names[0]);
        }
        assert_refused(&zip(&["a/problem.yaml", "b/problem.yaml"]), "2 packages");
    }

    #[test]
    fn executables_and_inner_links_are_kept() {
        let (_work, root) = unpacked(&zip(&["p/b/1 -> ../c/1", "p/c -> a", "p/a/1", "p/run*"]));
        let root = root.unwrap();
        assert_eq!(fs::read_to_string(root.join("b/1")).unwrap(), "p/a/1");
        let runs = |name| fs::metadata(root.join(name)).unwrap().permissions().mode() & 0o100 != 0;
        assert!(runs("run") && !runs("a/1"));
    }

    #[test]
    fn nothing_leads_outside() {
        let elsewhere = TempDir::new().unwrap();
        let outside = elsewhere.path().to_str().unwrap();
        for name in ["../../x", "a/../../../x", "..\\..\\x", "C:\\x", &format!("{outside}/x")] {
            assert_refused(&zip(&["problem.yaml", name]), "x\" leads outside");
        }
        let way_out = format!("p/l -> {outside}");
        for link in [&way_out, "p/l -> ..", "p/l -> here/..", "p/l -> missing", "p/l -> l"] {
            assert_refused(&zip(&["p/problem.yaml", "p/here -> .", link]), "\"p/l\" is a link");
        }
        for through in ["p/l/x", "p/l/x -> y", "p/./l"] {
            assert_refused(&zip(&[&way_out, through]), "clashes");
        }
        assert_eq!(fs::read_dir(outside).unwrap().count(), 0);
    }

    #[test]
    fn unpacking_is_bounded() {
        assert_refused(&patched(zip(&["a", "b"]), 24, &(1u32 << 31).to_le_bytes()), "2 GiB");
        assert_refused(&zip(&[&("a/".repeat(DEEPEST) + "a")]), "too deep");
        let deep: Vec<_> = (0..2000).map(|top| format!("{top}{}", "/a".repeat(50))).collect();
        assert_refused(&zip(&deep.iter().map(String::as_str).collect::<Vec<_>>()), "100000");

        let (work, _) = unpacked(&zip(&["four", "five5"]));
        let mut archive = open(&work.path().join("sum.kpp")).unwrap();
        let entries = list(&archive).unwrap();
        assert!(unpack(&mut archive, &entries, &work.path().join("fits"), 9).is_ok());
        let over = unpack(&mut archive, &entries, &work.path().join("over"), 8);
        assert_eq!(over.unwrap_err().to_string(), too_large().to_string());
    }

    #[test]
    fn a_bad_file_is_named_for_what_it_is() {
        let good = zip(&["a", "b"]);
        assert_refused(b"", "no zip");
        assert_refused(b"int main() {}", "no zip");
        assert_refused(b"\x1f\x8b\x08\0", "unpack it first");
        assert_refused(&zip(&[]), "empty");
        assert_refused(&good[..good.len() / 2], "cut short");
        assert_refused(&patched(good.clone(), 8, &[1]), "\"b\" is encrypted");
        assert_refused(&patched(good.clone(), 10, &[12]), "\"b\" isn't compressed with deflate");
        assert_refused(&patched(good.clone(), 16, &[0; 4]), "\"b\" is damaged");
        assert_refused(&patched(good, 46, b"a"), "same name");
        assert_refused(&zip(&["a/b", "a\\b"]), "\"a/b\" clashes");
        assert_refused(&zip(&["../\x1b[2J"]), "\u{FFFD}[2J");
    }
}
