//! Turns source code into a program, with the compilers on the PATH.
//!
//! `source` reads the author's code, and a `recipe` says what a task adds to it. `build` copies both to a
//! `build_folder`, and calls the language's compiler there (`c_family`, `java`). `crash` finds the line
//! that a program died on.

pub(crate) mod build;
pub(crate) mod build_folder;
pub(crate) mod c_family;
mod java;
pub(crate) mod recipe;
pub(crate) mod source;
