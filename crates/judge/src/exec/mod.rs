//! Runs one program under limits. Solutions, compilers, generators and checkers all go through here.
//!
//! A `program` is `run` by a `launcher`, a small process that the judge keeps in a `pool` and talks to by
//! the `protocol`. It starts the program in the `sandbox`, and its `monitor` holds the program's `processes`
//! to the `limits`. `failure` turns what it reports into a verdict. `context` is what all runs share.

mod context;
mod failure;
pub mod launcher;
mod limits;
mod monitor;
mod pool;
mod processes;
mod program;
mod protocol;
mod run;
mod sandbox;

pub use context::{Context, Workplace};
pub(crate) use failure::with_denial;
pub use limits::{Limits, Overrides};
pub(crate) use limits::{MIB, Reservations, ample_time};
pub use program::NamedFiles;
pub(crate) use program::{Kind, Program};
pub(crate) use protocol::Termination;
pub(crate) use run::{Run, Stdin};
pub use sandbox::Sandbox;
