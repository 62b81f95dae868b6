//! Tests of the command line. Each runs the real binary.

mod bad_input;
mod check;
mod contestant;
mod output;
mod solve;
mod spiral;
mod support;
