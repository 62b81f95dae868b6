//! Lists, reads and copies files, in a fixed order. `archive` unpacks a package or a class, and
//! `package_root` finds where a package starts.

pub(crate) mod archive;
pub(crate) mod package_root;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use gridproof_formats::input::decoded;
use gridproof_formats::wording::{harmless, printable, quoted};
use walkdir::WalkDir;

use crate::error::{JudgeError, Result, refused};
use crate::language::Language;
use crate::sorting::sorted_by;

const MOST_FILES: usize = 100_000;
/// Python, conda, CMake and Cargo leave these in their folders.
const MARKS_OF_TOOLS: [&str; 4] = ["pyvenv.cfg", "conda-meta", "CMakeCache.txt", "CACHEDIR.TAG"];

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().into_owned()
}

/// A text file of at most `most` bytes, less its byte-order mark; `None` if it is longer. UTF-16 becomes
/// UTF-8, and other bytes stay as they are.
pub(crate) fn read_decoded(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    decoded(File::open(path)?).take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}

/// Resolves a name from a package's settings against one of its folders. It must stay in the package.
pub(crate) fn named_in(root: &Path, folder: &str, name: &str) -> Result<PathBuf> {
    let path = Path::new(folder).join(name);
    let depth = path.components().try_fold(0usize, |depth, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    let outside = || refused!("{} leads outside the package", quoted(name));
    depth.filter(|&depth| depth > 0).map(|_| root.join(&path)).ok_or_else(outside)
}

/// Not a link or a pipe, which a confined program may have left for the judge to follow.
pub(crate) fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|file| file.is_file())
}

/// What systems and editors leave behind.
fn is_junk(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with('.') || name == "__MACOSX" || name == "__pycache__"
}

/// What a folder holds; nothing, if there is no such folder.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    sorted_by(paths.filter(|path| !is_junk(path)).collect(), PathBuf::clone)
}

/// The files at any depth. Links are followed, but not round in a circle.
pub(crate) fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    walk(folder, &is_junk)
}

/// The same, less the folders that a build or an installer has made.
pub(crate) fn authored_files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_made = |folder: &Path| {
        let name = name_of(folder);
        let is_marked =
            |folder: &Path| MARKS_OF_TOOLS.iter().any(|mark| folder.join(mark).exists());
        // A tool may have been run in the very folder that holds the author's work.
        let has_work = || entries(folder).iter().any(|path| Language::of_name(path).is_some());
        ["venv", "node_modules", "CMakeFiles"].contains(&name.as_str())
            || name.starts_with("cmake-build-")
            || is_marked(folder) && !has_work()
            || ["bin", "lib", "lib64", "Lib", "Scripts"].contains(&name.as_str())
                && folder.with_file_name("pyvenv.cfg").exists()
    };
    walk(folder, &|path| is_junk(path) || path.is_dir() && is_made(path))
}

fn walk(folder: &Path, is_left_out: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for (count, entry) in
        walk.into_iter().filter_entry(|entry| !is_left_out(entry.path())).enumerate()
    {
        if count == MOST_FILES {
            return Err(refused!("found more than {MOST_FILES} files in {}", printable(folder)));
        }
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() => {
                return Err(JudgeError::Refused(harmless(&error.to_string())));
            }
            // Whoever needs it will find that it can't be read.
            Err(error) => files.extend(error.path().map(Path::to_owned)),
        }
    }
    Ok(files)
}

/// Orders `2` before `10`.
pub(crate) fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| {
        let digits: Vec<_> = run.iter().copied().skip_while(|&byte| byte == b'0').collect();
        if run[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, run.to_vec()) }
    };
    runs.map(key).collect()
}

/// `path` as seen from `folder`.
pub(crate) fn within(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned()
}

/// Links are replaced by what they lead to, so that nothing done to the copy reaches the original.
pub(crate) fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for file in files_under(from)?.iter().filter(|file| file.is_file()) {
        let copy = to.join(file.strip_prefix(from).unwrap_or(file));
        fs::create_dir_all(copy.with_file_name(""))?;
        fs::copy(file, copy)?;
    }
    Ok(())
}
