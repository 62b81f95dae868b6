//! The user's options, as the flags of a command that repeats a run.

use crate::grading::running::Running;
use crate::report::text::{shell_quoted, shell_word};

/// Each comes after a space.
pub fn flags_of(running: &Running) -> String {
    let Running { overrides, files, tolerance, flags, sanitize, checker, is_unconfined } = running;
    let names = files
        .iter()
        .map(|files| [&files.input, &files.output].map(|it| it.clone().unwrap_or_default()));
    let flags = shlex::try_join(flags.iter().map(String::as_str)).unwrap_or_default();
    let given = [
        overrides.time.map(|time| format!(" --time-limit {}", time.as_secs_f64())),
        overrides.memory_bytes.map(|bytes| format!(" --memory-limit {}", bytes >> 20)),
        checker.as_ref().map(|path| format!(" --checker {}", shell_word(path))),
        names.map(|names| format!(" --files={}", shell_quoted(&names.join(",")))).next(),
        tolerance.map(|tolerance| format!(" --tolerance {tolerance:e}")),
        (!flags.is_empty()).then(|| format!(" --flags {}", shell_quoted(&flags))),
        sanitize.then(|| " --sanitize".to_owned()),
        is_unconfined.then(|| " --no-sandbox".to_owned()),
    ];
    given.into_iter().flatten().collect()
}
