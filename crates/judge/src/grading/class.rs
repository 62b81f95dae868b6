//! Finds the solutions in what a user names: files, and folders or archives of them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gridproof_formats::wording::printable;

use crate::error::{Result, refused};
use crate::exec::{Context, Program};
use crate::files::archive::{Room, is_named_as_archive, unpack};
use crate::files::{authored_files_under, entries, name_of, stem_of};
use crate::language::Language;
use crate::languages::{Code, language_of};

/// Moodle names each pupil's folder, or file, with this.
const MOODLE_MARK: &str = "_assignsubmission_";
/// A pupil's archive may lie in the class's.
const MOST_NESTED: usize = 2;
const NONE_FOUND: &str =
    "found no solution in it, expected .c, .cpp, .rs, .py, .java or .pas files, or executables";

#[derive(Default)]
pub struct Class {
    pub solutions: Vec<Solution>,
    /// Files in the folders that are in none of the judge's languages.
    pub others: Vec<PathBuf>,
    /// More than a single solution was named, even if only one was found.
    pub is_table: bool,
    /// The subfolders of a class, and the archives in it, once they are unpacked.
    pupils_folders: Vec<PathBuf>,
    room: Room,
}

pub struct Solution {
    /// As the user knows it. An archive counts as a folder.
    pub name: PathBuf,
    pub(crate) path: PathBuf,
    /// Why there is nothing to judge in a pupil's work.
    pub(crate) fault: Option<String>,
}

impl Class {
    /// Whether these names give a table.
    pub fn is_named(named: &[PathBuf]) -> bool {
        named.len() > 1 || named.iter().any(|path| is_collection(path))
    }

    /// Whether they are one ready-made program, which is taken to be the user's own.
    pub fn is_own_executable(named: &[PathBuf]) -> bool {
        !Self::is_named(named) && named.iter().all(|path| Language::of_name(path).is_none())
    }

    pub fn find(named: &[PathBuf], context: Context) -> Result<Self> {
        let mut class = Self { is_table: Self::is_named(named), ..Self::default() };
        for name in named {
            class.add_named(name, context).map_err(|error| error.about(printable(name)))?;
        }
        Ok(class)
    }

    fn add_named(&mut self, name: &Path, context: Context) -> Result<()> {
        // A report's command may name a solution inside an archive.
        let mut path = PathBuf::new();
        for part in name.components() {
            path = if is_archive(&path) { self.unpacked(&path, context)? } else { path }.join(part);
        }
        if !is_collection(&path) {
            self.add(name.to_owned(), path, None);
            return Ok(());
        }
        let before = self.solutions.len();
        let folder = if path.is_dir() { path } else { self.unpacked(&path, context)? };
        // An archive of a folder has that folder alone at its top.
        let mut shared = std::path::absolute(&folder)?;
        while !name.is_dir()
            && let [only] = &entries(&shared)[..]
            && only.is_dir()
            && !name_of(only).contains(MOODLE_MARK)
        {
            shared = only.clone();
        }
        self.pupils_folders.extend(entries(&shared));
        self.add_folder(name, &folder, usize::from(!name.is_dir()), context)?;
        if self.solutions.len() == before { Err(refused!("{NONE_FOUND}")) } else { Ok(()) }
    }

    fn add(&mut self, name: PathBuf, path: PathBuf, fault: Option<String>) {
        self.solutions.push(Solution { name, path, fault });
    }

    fn add_folder(
        &mut self,
        name: &Path,
        top: &Path,
        nested: usize,
        context: Context,
    ) -> Result<()> {
        let name_of_inner = |path: &Path| name.join(path.strip_prefix(top).unwrap_or(path));
        let (mut pupils, mut wholes) = (Vec::new(), HashMap::new());
        for file in authored_files_under(top)? {
            context.control.check()?;
            let above = || file.ancestors().take_while(|folder| *folder != top);
            pupils.extend(above().find(|it| name_of(it).contains(MOODLE_MARK)).map(name_of_inner));
            let mut is_whole = |folder: &Path| {
                let is_pupils = name_of(folder).contains(MOODLE_MARK);
                is_one_program(folder)
                    || is_pupils
                        && *wholes.entry(folder.to_owned()).or_insert_with(|| has_one_start(folder))
            };
            let program = above().skip(1).filter(|folder| is_whole(folder)).last();
            let (inner, path) = (name_of_inner(program.unwrap_or(&file)), program.unwrap_or(&file));
            if self.solutions.last().is_some_and(|last| last.path == path) {
                continue;
            } else if program.is_some() || language_of(path).is_ok() {
                self.add(inner, path.to_owned(), None);
            } else if is_archive(path) && nested < MOST_NESTED {
                let added = self.unpacked(path, context);
                let added = added.and_then(|top| {
                    self.pupils_folders.push(top.clone());
                    self.add_folder(&inner, &top, nested + 1, context)
                });
                context.control.check()?;
                if let Err(error) = added {
                    self.add(inner, path.to_owned(), Some(error.to_string()));
                }
            } else {
                self.others.push(inner);
            }
        }
        // Whoever has handed something in gets a row.
        pupils.dedup();
        for pupil in pupils {
            // A text that is typed in has a folder of its own, beside the pupil's files.
            let whole = pupil.to_string_lossy().into_owned();
            let own =
                &whole[..whole.rfind(MOODLE_MARK).map_or(whole.len(), |at| at + MOODLE_MARK.len())];
            if !self
                .solutions
                .iter()
                .any(|solution| solution.name.to_string_lossy().starts_with(own))
            {
                self.add(pupil, top.to_owned(), Some(NONE_FOUND.to_owned()));
            }
        }
        Ok(())
    }

    fn unpacked(&mut self, archive: &Path, context: Context) -> Result<PathBuf> {
        let top = context.scratch()?.keep().join("unpacked");
        unpack(archive, &top, &mut self.room).map(|()| top)
    }

    /// In a table, what belongs to this solution's author: the folder that it lies in, if that is a pupil's or
    /// holds no other solution, and else only itself.
    pub(crate) fn own_part(&self, solution: &Path) -> Option<PathBuf> {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or_default();
        let solution = whole(solution);
        let folder = solution.parent().filter(|&folder| {
            let is_another = |other: PathBuf| other != solution && other.starts_with(folder);
            !solution.is_dir()
                && (self.pupils_folders.iter().any(|own| folder.starts_with(own))
                    || !self.solutions.iter().map(|other| whole(&other.path)).any(is_another))
        });
        let own = folder.unwrap_or(&solution);
        self.is_table.then(|| own.canonicalize().unwrap_or(own.to_owned()))
    }

    /// A note on each other solution that this one builds on. Nothing tells a pupil's module from a classmate's work.
    pub(crate) fn borrowings(&self, code: &Code, program: &Program) -> Vec<String> {
        let is_used = |other: &&Solution| {
            let name = name_of(&other.path);
            let included = [format!("\"{name}\""), format!("/{name}\"")];
            let mut texts = code.sources.iter().map(|it| String::from_utf8_lossy(&it.bytes));
            other.path != code.path
                && other.path.parent() == code.path.parent()
                && (program.sources.contains(&name)
                    || texts.any(|text| included.iter().any(|it| text.contains(it))))
        };
        let note = |other: &Solution| {
            let name = name_of(&other.path);
            format!(
                "it may use {name}, taken to be the same pupil's; if their folder is a group, name that folder"
            )
        };
        let shares = code.own.as_ref().is_some_and(|own| own.is_dir());
        self.solutions.iter().filter(|_| shares).filter(is_used).map(note).collect()
    }
}

fn is_archive(path: &Path) -> bool {
    is_named_as_archive(path) && path.is_file()
}

/// Whether a folder's sources are several, and the parts of one program.
fn has_one_start(folder: &Path) -> bool {
    let Ok(Code { language, sources, .. }) = Code::read(folder, None) else { return false };
    let starts = sources.iter().filter(|source| match language {
        Language::Python => !sources
            .iter()
            .any(|other| other.path != source.path && other.uses(&stem_of(&source.path))),
        _ => source.uses("main"),
    });
    let is_own = |file: &PathBuf| Language::of_name(file).is_none_or(|own| own == language);
    sources.len() > 1
        && starts.count() == 1
        && authored_files_under(folder).is_ok_and(|it| it.iter().all(is_own))
}

fn is_collection(path: &Path) -> bool {
    is_archive(path) || path.is_dir() && !is_one_program(path)
}

/// A folder that is named like a source, or that lies where a Kattis package keeps a submission.
fn is_one_program(folder: &Path) -> bool {
    let is_submission = |folder: PathBuf| {
        let submissions = folder.ancestors().nth(2).filter(|above| name_of(above) == "submissions");
        submissions.is_some_and(|submissions| submissions.with_file_name("data").is_dir())
    };
    Language::of_name(folder).is_some() || std::path::absolute(folder).is_ok_and(is_submission)
}
