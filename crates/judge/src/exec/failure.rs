//! The verdict that a run earns by the way it ended, before its output is looked at.

use rustix::process::Signal;

use crate::exec::launcher::{Termination, Usage};
use crate::exec::limits::Limits;
use crate::verdict::Verdict;

/// What runtimes print when an allocation fails; the last is from the judge's own wrapper of `malloc`.
const OUT_OF_MEMORY: [&str; 7] = [
    "std::bad_alloc",
    "memory allocation of",
    "MemoryError",
    "EOutOfMemory",
    "Runtime error 203",
    "Cannot allocate memory",
    "gridproof: allocation failed",
];

/// `None` if the run exited with 0, within its limits.
pub(super) fn run_failure(
    usage: &Usage,
    limits: Limits,
    wrote_too_much: bool,
    is_interactive: bool,
) -> Option<(Verdict, String)> {
    let Limits { time, memory_bytes, output_bytes } = limits;
    let Usage { termination, cpu, peak_bytes, .. } = *usage;
    let signalled = |signal: Signal| termination == Termination::Signal(signal.as_raw());
    let died_saying =
        |words: &str| termination != Termination::Exit(0) && usage.stderr.contains(words);
    let waiting = match is_interactive {
        true => "sat waiting; each move must be flushed before the next input is read",
        false => "sat waiting, or sleeping, until the wall-clock limit",
    };
    // Python and Java ignore the signal, and get an error from the write.
    Some(if wrote_too_much || signalled(Signal::XFSZ) || died_saying("File too large") {
        (Verdict::OutputLimit, format!("wrote more than {} MiB", output_bytes >> 20))
    } else if termination == Termination::TooManyProcesses {
        (Verdict::RuntimeError, "started too many processes".to_owned())
    } else if peak_bytes > memory_bytes || OUT_OF_MEMORY.into_iter().any(died_saying) {
        (Verdict::MemoryLimit, format!("needed more than {} MiB of memory", memory_bytes >> 20))
    } else if cpu > time || signalled(Signal::XCPU) || termination == Termination::OverCap {
        (Verdict::TimeLimit, format!("used more than {} s of processor time", time.as_secs_f64()))
    } else {
        match termination {
            Termination::Exit(0) => return None,
            Termination::Exit(code) => (Verdict::RuntimeError, format!("exited with code {code}")),
            Termination::Signal(signal) => {
                (Verdict::RuntimeError, format!("was killed by {}", signal_name(signal)))
            }
            _ => (Verdict::TimeLimit, waiting.to_owned()),
        }
    })
}

/// Landlock tells nobody what it denies, but the program may have.
pub(super) fn denial_in(stderr: &str) -> Option<String> {
    let signs = ["Permission denied", "AccessDeniedException", "Access denied"];
    let line = stderr.lines().rfind(|line| signs.iter().any(|sign| line.contains(sign)))?;
    Some(format!("probably denied by the sandbox: {:.200}", line.trim()))
}

fn signal_name(signal: i32) -> String {
    let meaning = match Signal::from_named_raw(signal) {
        Some(Signal::SEGV | Signal::BUS) => " (an invalid memory access)",
        Some(Signal::ABORT) => " (an abort: a failed assertion, or an uncaught exception)",
        Some(Signal::FPE) => " (an arithmetic error, such as a division by zero)",
        _ => "",
    };
    signal_hook::low_level::signal_name(signal)
        .map_or(format!("signal {signal}"), |name| format!("{name}{meaning}"))
}
