//! `gridproof export`

use std::fs;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, TypedValueParser};
use gridproof_formats::wording::printable;
use gridproof_judge::Task;
use gridproof_judge::export::PackageFormat;

use crate::arguments::values::{one_of, task_parser};
use crate::io::destination::Destination;
use crate::process::failure::{Failure, Outcome, notice};
use crate::process::interrupt::{guard_path, remove};

#[derive(clap::Args)]
#[command(after_help = "\
A package holds the statement, the tests in their groups, an input validator, a checker or an
interactor, and right and deliberately wrong solutions.

Examples:
  gridproof export klasy --to kattis --output klasy && verifyproblem klasy
  gridproof export klasy --to domjudge --output klasy.zip
  gridproof export tetris --to sinol --output tet && cd tet && sinol-make verify")]
pub(crate) struct Export {
    /// The task
    #[arg(value_parser = task_parser(), ignore_case = true)]
    task: &'static dyn Task,

    /// The package's format
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), ignore_case = true)]
    to: PackageFormat,

    /// A new or empty folder, or NAME.zip (for DOMjudge, always a zip); it is written whole or not at all
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
}

impl Export {
    pub(crate) fn run(self) -> Result<Outcome, Failure> {
        let path = self.output.as_path();
        // `NAME.zip/` asks for a folder.
        let is_named_zip =
            path.as_os_str().to_ascii_lowercase().as_encoded_bytes().ends_with(b".zip");
        let is_zip = self.to.is_zipped() || is_named_zip && !path.is_dir();
        if is_zip {
            self.write_zip()?;
        } else if path == "-" {
            return Err(Failure::new("a package can't go to standard output; name a folder"));
        } else {
            self.write_folder().map_err(|error| {
                Failure::new(format_args!("can't write {}: {error}", printable(path)))
            })?;
        }
        // A stream has no name to object to.
        if path != "-"
            && (path.is_file() || path.is_dir())
            && let Some(name) = fs::canonicalize(path).unwrap_or_default().file_name()
            && let Some(objection) = self.to.objection_to_name(&name.to_string_lossy(), is_zip)
        {
            notice(format_args!("note: {}: {objection}", printable(path)));
        }
        Ok(Outcome::Answered)
    }

    fn write_zip(&self) -> Result<(), Failure> {
        let destination = Destination::new(Some(&self.output));
        if destination.is_stdout() && io::stdout().is_terminal() {
            return Err(Failure::new("a zip can't go to a terminal; name a file"));
        }
        destination.check([])?;
        destination.write(|out| Ok(out.write_all(&self.to.package(self.task).zipped()?)?))
    }

    fn write_folder(&self) -> io::Result<()> {
        let folder = self.output.as_path();
        let exists = exists_empty(folder)?;
        // An existing folder is filled, not replaced: it may be a mount point, or a shell may be in it.
        let home = if exists { folder } else { folder.parent().unwrap_or(folder) };
        let (draft, _guard) = guard_path(|| {
            // The error would name the draft, which means nothing to the user.
            tempfile::Builder::new().prefix(".gridproof-").tempdir_in(home).map_err(|error| {
                match error.kind() {
                    ErrorKind::NotFound => io::Error::other("the folder above it doesn't exist"),
                    kind => kind.into(),
                }
            })
        })?;
        for (name, content) in self.to.package(self.task).files {
            let path = draft.path().join(name);
            // Guarded too, or it could make the draft anew just after a signal has removed it.
            guard_path(|| {
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::write(&path, content).map(|()| path)
            })?;
        }
        if exists { move_entries(draft.path(), folder) } else { fs::rename(draft.path(), folder) }
    }
}

fn format_parser() -> impl TypedValueParser<Value = PackageFormat> {
    let formats = [
        (PackageFormat::Kattis, "kattis", "The legacy Kattis format, for problemtools"),
        (PackageFormat::Domjudge, "domjudge", "A zip that DOMjudge imports"),
        (PackageFormat::Sinol, "sinol", "The Sinol format, for sinol-make and SIO2"),
    ];
    one_of(formats.map(|(format, name, help)| (PossibleValue::new(name).help(help), format)))
}

/// Whether the folder exists. Anything there but an empty folder is an error.
fn exists_empty(folder: &Path) -> io::Result<bool> {
    match fs::read_dir(folder).and_then(|mut entries| entries.next().transpose()) {
        Ok(None) => Ok(true),
        Ok(Some(entry)) => Err(io::Error::other(format!(
            "found {} in it, expected a new or empty folder",
            printable(Path::new(&entry.file_name()))
        ))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(_) if folder.is_file() => {
            Err(io::Error::other("found a file, expected a new or empty folder"))
        }
        Err(error) => Err(error),
    }
}

/// Moves all that `draft` holds into `folder`. An error or a signal takes back what has been moved.
fn move_entries(draft: &Path, folder: &Path) -> io::Result<()> {
    let mut moved = Vec::new();
    let entries = fs::read_dir(draft)?.collect::<io::Result<Vec<_>>>()?;
    let result = entries.iter().try_for_each(|entry| {
        let target = folder.join(entry.file_name());
        moved.push(guard_path(|| fs::rename(entry.path(), &target).map(|()| target))?);
        Ok(())
    });
    if result.is_err() {
        moved.iter().for_each(|(path, _guard)| remove(path));
    }
    result
}
