//! The verdict that a run earns by the way it ended, before its output is looked at.

use gridproof_formats::wording::harmless;
use rustix::process::Signal;

use crate::error::{Result, refused};
use crate::exec::limits::{Limits, Reservations};
use crate::exec::protocol::{Termination, Usage};
use crate::verdict::Verdict;

/// What runtimes print when an allocation fails; the last is from the judge's own wrapper of `malloc`.
const OUT_OF_MEMORY: [&str; 8] = [
    "std::bad_alloc",
    "memory allocation of",
    "MemoryError",
    "EOutOfMemory",
    "Runtime error 203",
    "Cannot allocate memory",
    "AddressSanitizer: out-of-memory",
    "gridproof: allocation failed",
];

/// `None` if the run exited with 0, within its limits.
pub(super) fn run_failure(
    usage: &Usage,
    limits: Limits,
    wrote_too_much: bool,
    is_interactive: bool,
) -> Result<Option<(Verdict, String)>> {
    let Limits { time, memory_bytes, output_bytes, reservations } = limits;
    let Usage { termination, cpu, peak_bytes, .. } = *usage;
    let signalled = |signal: Signal| termination == Termination::Signal(signal.as_raw());
    let died_saying =
        |words: &str| termination != Termination::Exit(0) && usage.stderr.contains(words);
    let waiting = match is_interactive {
        true => "sat waiting; each move must be flushed before the next input is read",
        false => "sat waiting, or sleeping, for too long",
    };
    // Python and Java ignore the signal, and get an error from the write.
    let (verdict, reason) = if wrote_too_much
        || signalled(Signal::XFSZ)
        || died_saying("File too large")
    {
        (Verdict::OutputLimit, format!("wrote more than {} MiB", output_bytes >> 20))
    } else if termination == Termination::TooManyProcesses {
        (Verdict::RuntimeError, "started too many processes".to_owned())
    } else if peak_bytes > memory_bytes || OUT_OF_MEMORY.into_iter().any(died_saying) {
        (Verdict::MemoryLimit, format!("needed more than {} MiB of memory", memory_bytes >> 20))
    } else if reservations == Reservations::Counted && usage.reserved_bytes > memory_bytes {
        let [reserved, most] = [usage.reserved_bytes.div_ceil(1 << 20), memory_bytes >> 20];
        let reason = format!("reserved {reserved} MiB of memory, which counts, used or not");
        (Verdict::MemoryLimit, format!("{reason}; the limit is {most} MiB"))
    } else if cpu > time || signalled(Signal::XCPU) || termination == Termination::OverCap {
        (Verdict::TimeLimit, format!("used more than {} s of processor time", time.as_secs_f64()))
    } else {
        match termination {
            Termination::Exit(0) => return Ok(None),
            Termination::Exit(code) => {
                let reason = sanitizers_finding(&usage.stderr);
                (Verdict::RuntimeError, reason.unwrap_or(format!("exited with code {code}")))
            }
            Termination::Signal(signal) => {
                let remark = stack_remark(usage)?;
                (Verdict::RuntimeError, format!("was killed by {}{remark}", signal_name(signal)))
            }
            _ => (Verdict::TimeLimit, waiting.to_owned()),
        }
    };
    Ok(Some((verdict, with_denial(reason, usage.denial.as_deref()))))
}

fn sanitizers_finding(stderr: &str) -> Option<String> {
    let finding = match stderr.split_once(": runtime error: ") {
        Some((_, rest)) => rest.lines().next()?,
        None => stderr.split_once("SUMMARY: AddressSanitizer: ")?.1.split_whitespace().next()?,
    };
    Some(format!("was stopped by a sanitizer ({:.120})", harmless(finding)))
}

/// A program that has probably overflowed a stack that is smaller than it is owed gets no verdict.
fn stack_remark(usage: &Usage) -> Result<String> {
    let is_segfault = usage.termination == Termination::Signal(Signal::SEGV.as_raw());
    let Some(stack) = usage.short_stack_bytes.filter(|_| is_segfault) else {
        return Ok(String::new());
    };
    let limit = format!("this system limits the stack to {} KiB (ulimit -s)", stack >> 10);
    match usage.peak_bytes > stack {
        true => Err(refused!("it crashed, and {limit}, less than the memory limit; raise that")),
        false => Ok(format!("; {limit}")),
    }
}

pub(crate) fn with_denial(reason: String, denial: Option<&str>) -> String {
    reason + &denial.map(|denial| format!(" ({})", harmless(denial))).unwrap_or_default()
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
