//! Runs the script in `data/` that makes a package's tests.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::exec::{Context, Kind, Limits, MIB, Stdin};
use crate::files::{copy_folder, entries, name_of};
use crate::languages::installed;

/// How many folders above the package the script can see.
const LEVELS: usize = 3;

pub(super) fn name_in(root: &Path) -> Option<&'static str> {
    let names = ["generator.sh", "gen.sh", "generator"];
    names.into_iter().find(|name| root.join("data").join(name).is_file())
}

/// Returns the copy's `data/`.
pub(super) fn run_in_copy(root: &Path, name: &str, context: Context) -> Result<PathBuf> {
    let text = fs::read(root.join("data").join(name))?;
    let top = context.scratch()?.keep();
    let (copy, above) = surroundings(root, &String::from_utf8_lossy(&text), &top, context)?;
    copy_folder(root, &copy)?;
    let folder = copy.join("data");
    // Empty folders aren't copied.
    for group in ["sample", "secret"].iter().filter(|name| root.join("data").join(name).is_dir()) {
        fs::create_dir_all(folder.join(group))?;
    }
    // A zip may have lost the right to run it.
    fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o755))?;
    let mut script =
        installed(&["bash"], context.scratch()?)?.with_arguments(&["-c", &format!("./{name}")]);
    // Such scripts call compilers, and set the size of their own stack.
    script.kind = Kind::Compiler;
    script.reads = context.sandbox().map(|it| it.without_private(above)).unwrap_or_default();
    let script = script.reading(&[root]).writing(&top);
    let limits = Limits { output_bytes: 1024 * MIB, ..Limits::new(30 * Limits::TOOL.time, 8192) };
    let mut run = script.working_in(&folder).run(Stdin::Bytes(b""), limits, context)?;
    if run.failure.is_none() {
        return Ok(folder);
    } else if run.usage.stderr.trim().is_empty() {
        run.usage.stderr = String::from_utf8_lossy(&run.output).into_owned();
    }
    Err(run.blame(&format!("data/{name}")))
}

/// Rebuilds the folders above the package in `top`. Returns the package's place among them, and the originals.
/// What the script names there is copied, as it may write to it. The rest is linked.
fn surroundings(
    root: &Path,
    script: &str,
    top: &Path,
    context: Context,
) -> Result<(PathBuf, Vec<PathBuf>)> {
    let is_in_name = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    let is_named = |name: &str| {
        script.split(&format!("../{name}")).skip(1).any(|rest| !rest.starts_with(is_in_name))
    };
    let line: Vec<_> = root.ancestors().take(LEVELS + 1).collect();
    let (mut copy, mut originals) = (top.to_owned(), Vec::new());
    for pair in line.windows(2).rev() {
        let (child, parent) = (pair[0], pair[1]);
        for sibling in entries(parent).into_iter().filter(|path| path != child) {
            let stand_in = copy.join(sibling.file_name().unwrap_or_default());
            if !is_named(&name_of(&sibling)) || context.workplace.folder.starts_with(&sibling) {
                symlink(&sibling, stand_in)?;
            } else if sibling.is_dir() {
                fs::create_dir(&stand_in)?;
                copy_folder(&sibling, &stand_in)?;
            } else if sibling.is_file() {
                fs::copy(&sibling, stand_in)?;
            }
            // Root could read the disk itself there.
            originals.extend((sibling != Path::new("/dev")).then_some(sibling));
        }
        copy.push(child.file_name().unwrap_or_default());
        fs::create_dir(&copy)?;
    }
    Ok((copy, originals))
}
