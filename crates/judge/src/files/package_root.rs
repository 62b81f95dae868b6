//! Finds a package's own folder, unpacking it if need be.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Result, refused, unreadable};
use crate::files::archive::{Room, unpack};
use crate::files::{entries, name_of};

/// A package has one of these at its root.
const LANDMARKS: [&str; 6] =
    ["problem.yaml", "data/sample", "data/secret", "config.yml", "prog", "problem.xml"];

/// An absolute path with no links in it. An archive is unpacked under `work`. An error doesn't name `path`.
pub(crate) fn package_root(path: &Path, work: &Path) -> Result<PathBuf> {
    if fs::metadata(path).map_err(unreadable)?.is_dir() {
        return fs::canonicalize(path).map_err(unreadable);
    }
    // A Sinol package may take its id from the folder's name.
    let name = name_of(path);
    let stem = name.split('.').find(|part| !part.is_empty()).unwrap_or("package");
    let top = fs::canonicalize(work)?.join(stem);
    unpack(path, &top, &mut Room::default())?;
    let is_package = |folder: &Path| LANDMARKS.iter().any(|name| folder.join(name).exists());
    let mut inside =
        if is_package(&top) || top.join("in").exists() { Vec::new() } else { entries(&top) };
    if inside.len() > 1 {
        inside.retain(|path| is_package(path));
    }
    match &inside[..] {
        [only] if only.is_dir() => Ok(only.clone()),
        [] | [_] => Ok(top),
        several => Err(refused!(
            "found {} packages in it, expected one; unpack it, and name that one's folder",
            several.len()
        )),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::write::SimpleFileOptions;

    use super::*;

    fn root_of(names: &[&str]) -> Result<String> {
        let work = tempfile::tempdir().unwrap();
        let path = work.path().join("sum.kpp");
        let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
        for name in names {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(b"1").unwrap();
        }
        zip.finish().unwrap();
        let root = package_root(&path, work.path())?;
        assert!(root.is_absolute() && root.join("data/secret/1.in").is_file(), "{names:?}");
        Ok(name_of(&root))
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
            assert_eq!(root_of(names).unwrap(), folder);
        }
        let several = root_of(&["a/problem.yaml", "b/problem.yaml"]);
        assert!(several.unwrap_err().to_string().contains("2 packages"));
    }
}
