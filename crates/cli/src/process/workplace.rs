//! The folder that programs are built and run in.

use std::time::Duration;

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
    let (folder, _guard) = interrupt::work_folder()?;
    // The judge's parallel work runs on rayon's global pool. This thread is one of them, so one thread needs no other.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(control.threads()).use_current_thread();
    pool.build_global()
        .map_err(|error| Failure::new(format_args!("can't start a thread: {error}")))?;
    work(Context::new(folder.path(), control))
}

/// The error as a command's failure, said to be about `subject`.
pub(crate) fn blame(subject: impl std::fmt::Display, error: JudgeError) -> Failure {
    match error {
        JudgeError::Stopped(stopped) => Failure::GaveUp(stopped.to_string()),
        error => Failure::new(format_args!("{subject}: {error}")),
    }
}

/// The limits that were given, as the flags that a rerun needs.
pub(crate) fn limit_flags(time: Option<Duration>, mib: Option<u32>) -> Result<String, Failure> {
    if time == Some(Duration::ZERO) {
        return Err(Failure::new("found --time-limit 0, expected more"));
    }
    let time = time.map(|limit| format!(" --time-limit {}", limit.as_secs_f64()));
    Ok(time.into_iter().chain(mib.map(|limit| format!(" --memory-limit {limit}"))).collect())
}
