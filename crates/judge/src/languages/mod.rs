//! Turns source code into a program, with the compilers on the PATH.
//!
//! `source` reads the author's code, and a `recipe` says what a task adds to it. `build` copies both to a
//! `build_folder`, and calls the language's `compiler` there (`c_family`, `java`), unless the `cache` has the result.

mod build;
mod build_folder;
mod c_family;
mod cache;
mod compiler;
mod java;
mod recipe;
mod source;

pub(crate) use build::{build, build_as_tool, build_tool, installed, pypy};
pub(crate) use c_family::TRACE_FILE;
pub use cache::cache_folder;
pub(crate) use recipe::{Checks, Constants, Recipe};
pub(crate) use source::{Code, language_of};
