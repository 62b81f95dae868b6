//! The folder that programs are built and run in.

use gridproof_core::Control;
use gridproof_judge::{Context, JudgeError};

use crate::process::failure::Failure;
use crate::process::interrupt;

/// The folder is removed afterwards, on Ctrl-C too.
pub(crate) fn with_context<T>(
    control: &Control,
    work: impl FnOnce(Context) -> Result<T, Failure>,
) -> Result<T, Failure> {
    interrupt::stop_first(control);
    let made = interrupt::guard_path(|| {
        tempfile::Builder::new()
            .prefix("gridproof-")
            .tempdir_in(std::env::temp_dir().canonicalize()?)
    });
    let (folder, _guard) =
        made.map_err(|error| Failure::new(format_args!("can't make a work folder: {error}")))?;
    // The judge's parallel work runs on rayon's global pool. This thread is one of them, so one thread needs no other.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(control.threads()).use_current_thread();
    pool.build_global()
        .map_err(|error| Failure::new(format_args!("can't start a thread: {error}")))?;
    work(Context::new(folder.path(), control))
}

/// The error as a command's failure, said to be about `subject`.
pub(crate) fn blame(subject: impl std::fmt::Display, error: JudgeError) -> Failure {
    match error {
        JudgeError::Stopped(stopped) => stopped.into(),
        error => Failure::new(format_args!("{subject}: {error}")),
    }
}
