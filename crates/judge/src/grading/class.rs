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
}

impl Class {
    pub fn find(named: &[PathBuf]) -> Result<Self> {
        let mut class = Self { is_table: named.len() > 1, ..Self::default() };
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
