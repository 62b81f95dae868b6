//! Runs one program under limits. Solutions, compilers, generators and checkers all go through here.
//!
//! `program` is the judge's side of a run: it starts a `launcher`, and carries input and output. The
//! launcher is a process of its own, which applies the `limits` and measures the program's `processes`.
//! `failure` turns what it reports into a verdict. `context` holds the folder that runs work in.
//! The `sandbox` confines the program.

mod context;
mod failure;
pub mod launcher;
mod limits;
mod processes;
mod program;
mod sandbox;

pub use context::Context;
pub(crate) use launcher::Termination;
pub use limits::{Limits, Overrides};
pub(crate) use limits::{MIB, ample_time};
pub(crate) use program::{Kind, Program, Run, Stdin, with_denial};
pub use sandbox::Sandbox;
