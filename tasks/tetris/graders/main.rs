// Takes the protocol's channels, and hands them to grader.rs at the end of the solution.
mod solution;

use std::fs::File;
use std::os::unix::io::{AsRawFd, FromRawFd};

#[allow(unused_imports)]
use solution::*;

unsafe extern "C" {
    fn dup(descriptor: i32) -> i32;
    fn dup2(from: i32, to: i32) -> i32;
}

fn main() {
    let nothing = File::open("/dev/null").unwrap();
    // SAFETY: system calls on the standard descriptors; each duplicate has one owner.
    let (figures, moves) = unsafe {
        let channels = (File::from_raw_fd(dup(0)), File::from_raw_fd(dup(1)));
        dup2(nothing.as_raw_fd(), 0);
        dup2(2, 1);
        channels
    };
    solution::gridproof_grader(figures, moves);
}
