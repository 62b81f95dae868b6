//! A fresh, small process that starts one program, watches it, and leaves nothing of it running.
//!
//! A child inherits its parent's peak memory, so the judge itself can't be the parent. The launcher's
//! standard input and output are the program's. Its standard error is the *control socket* to the judge:
//! it reports there, and when the judge's end closes, for whatever reason, it kills the program.

#![allow(unsafe_code, reason = "system calls")]

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getrlimit, kill_process, kill_process_group,
    setrlimit, wait,
};
use serde::{Deserialize, Serialize};

use crate::exec::processes::{ProcessTree, has_closed_output, peak_bytes};
use crate::exec::sandbox;

/// The first argument that makes the program a launcher. The caps, the paths and the command follow.
pub const FLAG: &str = "--internal-launch";

const CHECK_EVERY: Duration = Duration::from_millis(10);
const MOST_PROCESSES: usize = 64;
/// How many bytes are kept from the start of standard error, and as many from its end.
const KEPT_STDERR: usize = 3000;

/// What the launcher enforces.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Caps {
    pub(crate) cpu: Duration,
    pub(crate) wall: Duration,
    pub(crate) memory_bytes: u64,
    pub(crate) file_bytes: u64,
    /// Don't raise the stack's limit to the memory limit.
    pub(crate) keeps_stack: bool,
    /// If the program closes its output and runs on, the launcher closes its own copy, so that the
    /// other side of the pipe sees the end of its input.
    pub(crate) passes_on_close: bool,
    /// If it is confined: how many paths follow that it may read, and then how many that it may write.
    pub(crate) paths: Option<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Termination {
    Exit(i32),
    Signal(i32),
    /// It was killed for its processor time or memory.
    OverCap,
    WallClock,
    TooManyProcesses,
    Cancelled,
}

/// The launcher's report. Time and memory include the program's descendants.
#[derive(Serialize, Deserialize)]
pub(crate) struct Usage {
    pub(crate) termination: Termination,
    pub(crate) cpu: Duration,
    pub(crate) peak_bytes: u64,
    pub(crate) stderr: String,
    /// What the sandbox has denied it, where that is known, as a remark for the report.
    pub(crate) denial: Option<String>,
    pub(crate) ended: SystemTime,
}

/// Takes the arguments after [`FLAG`].
pub fn main(arguments: &[OsString]) {
    let usage = launch(arguments).map_err(|error| error.to_string());
    let _ = io::stderr().write_all(&serde_json::to_vec(&usage).unwrap_or_default());
}

fn launch(arguments: &[OsString]) -> io::Result<Usage> {
    let invalid = io::ErrorKind::InvalidInput;
    let (caps, rest) = arguments.split_first().ok_or(invalid)?;
    let caps: Caps = serde_json::from_slice(caps.as_encoded_bytes())?;
    let (reads, writes) = caps.paths.unwrap_or_default();
    let (reads, rest) = rest.split_at_checked(reads).ok_or(invalid)?;
    let (writes, rest) = rest.split_at_checked(writes).ok_or(invalid)?;
    let (program, arguments) = rest.split_first().ok_or(invalid)?;
    // Orphans then become this process's children, however they detach themselves.
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;

    let (errors, errors_end) = io::pipe()?;
    let mut command = Command::new(program);
    command.args(arguments).process_group(0).stderr(errors_end);
    // SAFETY: the closure only makes system calls, and this process has one thread.
    unsafe { command.pre_exec(move || restrict(caps)) };
    let child = match caps.paths {
        Some(_) => sandbox::spawn(&mut command, reads, writes),
        None => command.spawn(),
    };
    let child = child.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound if std::path::Path::new(program).exists() => io::Error::other(
            "its interpreter is missing; check its #! line, which must not end in CRLF",
        ),
        io::ErrorKind::PermissionDenied if caps.paths.is_some() => io::Error::other(
            "it is not executable, or the sandbox denies its interpreter, which must be on the PATH",
        ),
        _ => error,
    })?;
    drop(command);

    let (tree, head, tail, peak_bytes) = Default::default();
    let (leader, errors) = (Pid::from_child(&child), Some(errors));
    let mut monitor = Monitor { leader, tree, errors, head, tail, peak_bytes };
    let termination = monitor.until_the_end(caps);
    monitor.kill_all();
    for _ in 0..64 {
        monitor.read_errors(Duration::ZERO);
    }
    let (cpu, reaped_peak) = reaped_usage();
    let peak_bytes = monitor.peak_bytes.max(reaped_peak);
    let cut = if monitor.tail.len() == KEPT_STDERR { &b"\n[...]\n"[..] } else { b"" };
    let stderr =
        String::from_utf8_lossy(&[&monitor.head[..], cut, &monitor.tail].concat()).into_owned();
    let denial = sandbox::first_denial().map(|what| format!("the sandbox denied it {what}"));
    Ok(Usage { termination, cpu, peak_bytes, stderr, denial, ended: SystemTime::now() })
}

/// Runs in the child, between `fork` and `exec`.
fn restrict(caps: Caps) -> io::Result<()> {
    let limit = |resource, value: u64| {
        let value = Some(value.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
        // Some systems don't have every limit; the monitor enforces the ones that matter.
        let _ = setrlimit(resource, Rlimit { current: value, maximum: value });
    };
    limit(Resource::Core, 0);
    limit(Resource::Cpu, caps.cpu.as_secs() + 2);
    limit(Resource::Fsize, caps.file_bytes);
    // Address space has no limit: threads and sanitizers reserve far more of it than they use.
    if !caps.keeps_stack {
        // With some to spare, a runaway recursion is seen to pass the memory limit.
        limit(Resource::Stack, caps.memory_bytes + (8 << 20));
    }
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    Ok(())
}

struct Monitor {
    leader: Pid,
    tree: ProcessTree,
    /// The program's standard error, until it closes.
    errors: Option<io::PipeReader>,
    head: Vec<u8>,
    tail: Vec<u8>,
    peak_bytes: u64,
}

impl Monitor {
    fn until_the_end(&mut self, caps: Caps) -> Termination {
        let start = Instant::now();
        let mut checks_since_close = 0;
        let (mut next_check, mut nap) = (CHECK_EVERY, Duration::from_micros(20));
        loop {
            // Standard error closes just before a program ends, so from then on we poll at short intervals.
            let timeout = if self.errors.is_some() { CHECK_EVERY } else { nap };
            nap = if self.errors.is_some() { nap } else { CHECK_EVERY.min(nap * 3 / 2) };
            if self.read_errors(timeout) {
                return Termination::Cancelled;
            }
            while let Ok(Some((pid, status))) = wait(WaitOptions::NOHANG) {
                if pid == self.leader {
                    let signal = Termination::Signal(status.terminating_signal().unwrap_or(0));
                    return status.exit_status().map_or(signal, Termination::Exit);
                }
            }
            if start.elapsed() < next_check {
                continue;
            }
            next_check = start.elapsed() + CHECK_EVERY;
            let living = self.tree.descendants();
            self.peak_bytes = peak_bytes(&living, self.peak_bytes);
            if caps.passes_on_close && checks_since_close < 3 && has_closed_output(&living) {
                // A program that is exiting has closed its output too, so it must be seen three times.
                checks_since_close += 1;
                if checks_since_close == 3
                    && let Ok(nothing) = std::fs::File::open("/dev/null")
                {
                    let _ = rustix::stdio::dup2_stdout(nothing);
                }
            }
            let cpu = reaped_usage().0 + living.iter().map(|process| process.cpu).sum();
            if living.len() > MOST_PROCESSES {
                return Termination::TooManyProcesses;
            } else if self.peak_bytes > caps.memory_bytes || cpu > caps.cpu {
                return Termination::OverCap;
            } else if start.elapsed() > caps.wall {
                return Termination::WallClock;
            }
        }
    }

    /// Waits for some of the program's standard error. Returns whether the control socket has closed.
    fn read_errors(&mut self, timeout: Duration) -> bool {
        let control_socket = io::stderr();
        let Some(errors) = &mut self.errors else {
            return is_readable([&control_socket], timeout)[0];
        };
        let [cancelled, ready] = is_readable([&control_socket, errors], timeout);
        if ready {
            let mut chunk = [0; 16 << 10];
            let len = errors.read(&mut chunk).unwrap_or(0);
            let (first, rest) = chunk[..len].split_at(len.min(KEPT_STDERR - self.head.len()));
            self.head.extend(first);
            self.tail.extend(rest);
            self.tail.drain(..self.tail.len().saturating_sub(KEPT_STDERR));
            self.errors = self.errors.take().filter(|_| len > 0);
        }
        cancelled
    }

    /// Ends the process group, and then whatever has left it, until no child is left to wait for.
    fn kill_all(&mut self) {
        let _ = kill_process_group(self.leader, Signal::KILL);
        while let Ok(reaped) = wait(WaitOptions::NOHANG) {
            if reaped.is_none() {
                for process in self.tree.descendants() {
                    let _ = kill_process_group(process.pid, Signal::KILL);
                    let _ = kill_process(process.pid, Signal::KILL);
                }
                std::thread::sleep(Duration::from_micros(200));
            }
        }
    }
}

/// Waits until a read from one of the sources would not block, and tells which.
pub(crate) fn is_readable<const N: usize>(sources: [&dyn AsFd; N], timeout: Duration) -> [bool; N] {
    let mut polled = sources.map(|source| PollFd::from_borrowed_fd(source.as_fd(), PollFlags::IN));
    let _ = poll(&mut polled, Timespec::try_from(timeout).ok().as_ref());
    polled.map(|source| !source.revents().is_empty())
}

/// The processor time of the children that have been waited for, and the largest one's peak in bytes.
fn reaped_usage() -> (Duration, u64) {
    // SAFETY: all zeros is a valid `rusage`, and the call writes only to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * unit)
}
