//! What the judge is asked to do, and why it may not get it done.

use std::io;
use std::path::Path;
use std::time::Duration;

use gridproof_core::{Control, Stopped};

use crate::contest::Language;
use crate::task::Task;

#[derive(Debug, thiserror::Error)]
pub enum JudgeError {
    /// Nothing is known about the solution, for this reason.
    #[error("{0}")]
    Refused(String),
    #[error("can't run the solution: {0}")]
    System(#[from] io::Error),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// For one test.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
}

pub struct Job<'a> {
    pub task: &'a dyn Task,
    pub solution: &'a Path,
    /// By default the file's name tells.
    pub language: Option<Language>,
    pub limits: Limits,
    /// An input to run instead of the tests.
    pub only_input: Option<String>,
    /// An empty folder, which the caller removes.
    pub folder: &'a Path,
    /// Its progress counts tests.
    pub control: &'a Control,
}
