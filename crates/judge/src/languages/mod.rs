//! Turns source code into a program.

pub(crate) mod build;
pub(crate) mod build_folder;
mod c_family;
pub(crate) mod crash;
mod java;
pub(crate) mod recipe;
pub(crate) mod source;
