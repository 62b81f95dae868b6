//! What happens when the process is told to end: work stops, and unfinished files are removed.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use gridproof_core::Control;
use tempfile::TempDir;

use crate::process::failure::Failure;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

static TO_STOP: Mutex<Option<Control>> = Mutex::new(None);
static WATCH: Once = Once::new();

/// The first signal only stops this work, so that the command can report. A second one ends the process.
pub(crate) fn stop_first(control: &Control) {
    *locked(&TO_STOP) = Some(control.clone());
    WATCH.call_once(watch_signals);
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For an end that may come while the list is being changed.
pub(crate) fn remove_unfinished() {
    if let Ok(paths) = UNFINISHED.try_lock() {
        paths.iter().for_each(|path| remove(path));
    }
}

/// Removes a file or a folder, if it can.
pub(crate) fn remove(path: &Path) {
    let _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path));
}

/// While this lives, a signal that ends the process removes the file or folder first.
pub(crate) struct PathGuard(PathBuf);

impl Drop for PathGuard {
    fn drop(&mut self) {
        locked(&UNFINISHED).retain(|path| *path != self.0);
    }
}

/// Runs `create` and guards the path that it made, with no moment between the two.
pub(crate) fn guard_path<T: AsRef<Path>>(
    create: impl FnOnce() -> io::Result<T>,
) -> io::Result<(T, PathGuard)> {
    WATCH.call_once(watch_signals);
    let mut paths = locked(&UNFINISHED);
    let created = create()?;
    let path = created.as_ref().to_owned();
    paths.push(path.clone());
    Ok((created, PathGuard(path)))
}

/// A signal that comes during `work` ends the process only after it.
pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _paths = locked(&UNFINISHED);
    work()
}

/// A temporary folder, which a signal removes too.
pub(crate) fn work_folder() -> Result<(TempDir, PathGuard), Failure> {
    guard_path(|| TempDir::with_prefix_in("gridproof-", std::env::temp_dir().canonicalize()?))
        .map_err(|error| Failure::new(format_args!("can't make a work folder: {error}")))
}

/// Answers a signal. No path can be guarded between the removal and `end`.
fn stop_or_end(may_report: bool, end: impl FnOnce()) {
    if let Some(control) = locked(&TO_STOP).take_if(|_| may_report) {
        return control.stop();
    }
    let paths = locked(&UNFINISHED);
    paths.iter().for_each(|path| remove(path));
    end();
}

#[cfg(unix)]
fn watch_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::low_level::emulate_default_handler;

    let hangup = (!hangup_is_ignored()).then_some(SIGHUP);
    let Ok(mut signals) =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hangup))
    else {
        return;
    };
    // Catching SIGXFSZ turns a file-size limit into an ordinary failed write.
    let _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            // After a hang-up there is nobody to report to.
            stop_or_end(signal != SIGHUP, || drop(emulate_default_handler(signal)));
        }
    });
}

/// As under `nohup`, whose choice must stand.
#[cfg(unix)]
#[allow(unsafe_code, reason = "a system call")]
fn hangup_is_ignored() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only reads the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn watch_signals() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    // The system's own code for this end. `emulate_default_handler` would abort here.
    const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();

    let pressed = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&pressed);
    let watcher = std::thread::Builder::new().spawn(move || {
        loop {
            std::thread::sleep(std::time::Duration::from_millis(20));
            if pressed.swap(false, Ordering::Relaxed) {
                stop_or_end(true, || std::process::exit(STATUS_CONTROL_C_EXIT));
            }
        }
    });
    if watcher.is_ok() {
        let _ = signal_hook::flag::register(signal_hook::consts::SIGINT, flag);
    }
}
