//! Confines a program, with no need of root. What it may do is in `policy`.
//!
//! The judge finds the `readable` folders once. Each launcher has the `kernel` enforce the policy, and
//! its `supervisor` answers the few system calls that Landlock can't decide.

mod policy;
mod readable;

pub use readable::Sandbox;

cfg_select! {
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        mod kernel;
        mod supervisor;
        pub(super) use kernel::spawn;
        pub(super) use supervisor::first_denial;
    }
    _ => {
        use std::ffi::OsString;
        use std::io;
        use std::process::{Child, Command};

        pub(super) fn spawn(_: &mut Command, _: &[OsString], _: &[OsString]) -> io::Result<Child> {
            Err(io::Error::other("it needs Linux, on x86-64 or ARM64"))
        }

        pub(super) fn first_denial() -> Option<String> {
            None
        }
    }
}
