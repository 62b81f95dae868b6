//! The folder that programs are built and run in.

use std::path::{Path, PathBuf};

use gridproof_core::Control;
use gridproof_judge::{Context, JudgeError, Sandbox, Workplace, cache_folder};

use crate::process::failure::{Failure, notice};
use crate::process::interrupt;

pub(crate) struct Confinement<'a> {
    /// By `--no-sandbox`.
    pub(crate) is_off: bool,
    /// The programs are all the user's own, so they run even where they can't be confined.
    pub(crate) is_optional: bool,
    /// What no program may read, beyond its own part.
    pub(crate) private: Vec<PathBuf>,
    pub(crate) package: Option<&'a Path>,
}

/// The folder is removed afterwards, on Ctrl-C too.
pub(crate) fn with_context<T>(
    control: &Control,
    confinement: Confinement,
    work: impl FnOnce(Context) -> Result<T, Failure>,
) -> Result<T, Failure> {
    interrupt::stop_first(control);
    let (folder, _guard) = interrupt::work_folder()?;
    // The judge's parallel work runs on rayon's global pool. This thread is one of them, so one thread needs no other.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(control.threads()).use_current_thread();
    pool.build_global()
        .map_err(|error| Failure::new(format_args!("can't start a thread: {error}")))?;
    let cache = cache_folder();
    let unconfined = Workplace::new(folder.path(), None, cache.clone());
    let context = Context::new(&unconfined, control);
    if confinement.is_off {
        notice("note: with --no-sandbox, programs run unconfined, with your rights");
        return work(context);
    }
    let private =
        confinement.private.iter().chain(&cache).map(PathBuf::as_path).chain([folder.path()]);
    let sandbox = Sandbox::new(&Vec::from_iter(private), confinement.package);
    let workplace = Workplace::new(folder.path(), Some(sandbox), cache);
    let confined = Context::new(&workplace, control);
    match confined.try_a_run() {
        Ok(()) => work(confined),
        Err(JudgeError::Stopped(stopped)) => Err(Failure::GaveUp(stopped.to_string())),
        Err(why) if confinement.is_optional => {
            notice(format_args!(
                "note: the sandbox doesn't work here ({why}), so programs run with your rights"
            ));
            work(context)
        }
        Err(why) => Err(Failure::new(format_args!(
            "the sandbox doesn't work here ({why}); --no-sandbox runs programs with your rights"
        ))),
    }
}

/// The error as a command's failure, said to be about `subject`.
pub(crate) fn blame(subject: impl std::fmt::Display, error: JudgeError) -> Failure {
    match error {
        JudgeError::Stopped(stopped) => Failure::GaveUp(stopped.to_string()),
        error => Failure::new(format_args!("{subject}: {error}")),
    }
}
