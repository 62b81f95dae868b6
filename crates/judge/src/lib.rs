//! A local judge: builds a solution, runs it under limits, scores it, and finds a small failing input.
//! It also writes a task as a package for other judges.
//!
//! It limits resources and cleans up. It is no sandbox: a solution runs with its user's rights.
//!
//! **This crate is internal.** Only what the crate `gridproof` exports is promised.

#![allow(
    missing_docs,
    reason = "internal: an item has a comment where its name doesn't say it all"
)]

mod answer;
#[cfg(unix)]
mod build;
#[cfg(unix)]
mod built_in;
#[cfg(unix)]
mod class;
#[cfg(unix)]
mod compare;
mod contest;
#[cfg(unix)]
mod counterexample;
#[cfg(unix)]
mod crash;
pub mod export;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod job;
#[cfg(unix)]
mod judging;
#[cfg(unix)]
pub mod launcher;
mod materials;
mod package;
#[cfg(unix)]
mod problem;
#[cfg(unix)]
mod processes;
#[cfg(unix)]
pub mod report;
#[cfg(unix)]
mod run;
#[cfg(unix)]
mod scoring;
pub mod shrink;
#[cfg(unix)]
mod source;
pub mod statement;
#[cfg(unix)]
pub mod stress;
mod task;
#[cfg(unix)]
mod trial;
#[cfg(unix)]
mod verdict;

pub use answer::{Answer, CheckError, Fault, verdict_json};
pub use contest::{Contest, Grader, Group, Halt, Language, Probe, Speaker};
pub use materials::Materials;
pub use task::{Explanation, SolveError, Task};
#[cfg(unix)]
pub use {
    class::Class,
    job::{JudgeError, Limits, Overrides, Workplace},
    judging::{Job, Report, judge},
    problem::Problem,
    verdict::Verdict,
};
