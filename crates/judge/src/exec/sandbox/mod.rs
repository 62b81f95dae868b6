//! Confines a program, with no need of root. What it may do is in `policy`.
//!
//! The judge finds the `readable` folders once. Each launcher's `guard` has Landlock enforce the rules for
//! files. A seccomp `filter` hands the few calls that Landlock can't decide to its `supervisor`, and also
//! those by which the `meter` learns how much memory a program reserves.

mod policy;
mod readable;

pub use readable::Sandbox;

cfg_select! {
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        mod filter;
        mod guard;
        mod meter;
        mod supervisor;
        pub(super) use guard::Guard;
    }
    _ => {
        mod unguarded;
        pub(super) use unguarded::Guard;
    }
}
