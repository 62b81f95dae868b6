//! A local judge: builds a solution, runs it under limits, scores it, and finds a small failing input.
//! It also writes a task as a package for other judges.
//!
//! It knows the trait [`Task`], and no task. It confines programs, limits their resources and cleans up.
//!
//! **This crate is internal.** Only what the crate `gridproof` exports is promised.

#![allow(
    missing_docs,
    reason = "internal: an item has a comment where its name doesn't say it all"
)]
// Building and running programs needs Unix. Elsewhere, some of what the rooms share is left unused.
#![cfg_attr(not(unix), allow(dead_code, unused_imports, unused_macros))]

mod error;
#[cfg(unix)]
mod exec;
pub mod export;
mod files;
#[cfg(unix)]
mod grading;
mod language;
#[cfg(unix)]
mod languages;
#[cfg(unix)]
mod packages;
mod parallel;
#[cfg(unix)]
pub mod report;
pub mod shrinking;
mod sorting;
pub mod statement;
#[cfg(unix)]
pub mod stress;
mod task;
mod verdict;

pub use error::{JudgeError, Result};
pub use language::Language;
pub use task::answer::{Answer, CheckError, Fault, verdict_json};
pub use task::contest::{Contest, Grader, Group, Interactor, Materials, Probe};
pub use task::{Explanation, SolveError, Solved, Task};
pub use verdict::Verdict;
#[cfg(unix)]
pub use {
    exec::{Context, Limits, NamedFiles, Overrides, Sandbox, Workplace, launcher},
    grading::class::{Class, Solution},
    grading::judge::{Job, Report, judge},
    grading::problem::Problem,
    grading::running::Running,
    languages::cache_folder,
};
