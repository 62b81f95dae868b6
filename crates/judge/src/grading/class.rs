//! Finds the solutions in what a user names: files, and folders of them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use gridproof_formats::wording::printable;

use crate::error::{Result, refused};
use crate::files::{files_under, name_of};
use crate::language::Language;
use crate::languages::is_executable;

#[derive(Default)]
pub struct Class {
    pub solutions: Vec<PathBuf>,
    /// Files in the folders that are in none of the judge's languages.
    pub others: Vec<PathBuf>,
    /// More than a single solution was named, even if only one was found.
    pub is_table: bool,
    named: Vec<PathBuf>,
}

impl Class {
    pub fn find(named: &[PathBuf]) -> Result<Self> {
        let mut class =
            Self { is_table: named.len() > 1, named: named.to_vec(), ..Self::default() };
        for path in named {
            if !path.is_dir() || is_one_program(path) {
                class.solutions.push(path.clone());
                continue;
            }
            class.is_table = true;
            let before = class.solutions.len();
            for file in files_under(path)? {
                let folders = file.ancestors().skip(1).take_while(|folder| folder != path);
                match folders.filter(|folder| is_one_program(folder)).last() {
                    Some(program) if class.solutions.last().is_some_and(|last| last == program) => {
                    }
                    Some(program) => class.solutions.push(program.to_owned()),
                    None if Language::of_name(&file).is_some() || can_start(&file) => {
                        class.solutions.push(file)
                    }
                    None => class.others.push(file),
                }
            }
            if class.solutions.len() == before {
                let expected = ".c, .cpp, .rs, .py, .java or .pas files, or executables";
                let error = refused!("found no solution in this folder, expected {expected}");
                return Err(error.about(printable(path)));
            }
        }
        Ok(class)
    }

    /// In a table, what belongs to this solution's author: the folder that it lies in, if that is
    /// inside the class's or holds no other solution, and else only itself.
    pub(crate) fn own_part(&self, solution: &Path) -> Option<PathBuf> {
        let whole = |path: &Path| std::path::absolute(path).unwrap_or_default();
        let solution = whole(solution);
        let folder = solution.parent().filter(|&folder| {
            let is_inside = |named: PathBuf| folder != named && folder.starts_with(named);
            let is_another = |other: PathBuf| other != solution && other.starts_with(folder);
            !solution.is_dir()
                && (self.named.iter().map(|it| whole(it)).any(is_inside)
                    || !self.solutions.iter().map(|it| whole(it)).any(is_another))
        });
        let own = folder.unwrap_or(&solution);
        self.is_table.then(|| own.canonicalize().unwrap_or(own.to_owned()))
    }
}

/// A folder that is named like a source, or that lies where a Kattis package keeps a submission.
fn is_one_program(folder: &Path) -> bool {
    let is_submission = |folder: PathBuf| {
        let submissions = folder.ancestors().nth(2).filter(|above| name_of(above) == "submissions");
        submissions.is_some_and(|submissions| submissions.with_file_name("data").is_dir())
    };
    Language::of_name(folder).is_some() || std::path::absolute(folder).is_ok_and(is_submission)
}

/// On some disks every file counts as executable, so the first bytes must say so too.
fn can_start(path: &Path) -> bool {
    let mut start = [0; 2];
    is_executable(path)
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && [b"#!", b"\x7fE", b"\xcf\xfa"].contains(&&start)
}
