//! Tests of the command line. Each runs the real binary.

mod bad_input;
mod check;
mod contestant;
mod output;
mod pictures;
mod region_files;
mod solve;
mod spiral;
mod support;
#[cfg(unix)]
mod terminal;
mod tile;
mod verify;
