//! Watches one program for its launcher, until it ends or passes a cap.
//!
//! No cap is on the wall clock, which a busy machine would use up. A program is charged its processor
//! time, and the time that it is *idle*: when neither it nor anything that it may be waiting for can run.

#![allow(unsafe_code, reason = "a system call")]

use std::io::{PipeReader, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant, SystemTime};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::exec::processes::{Process, ProcessTree, has_closed, is_thread_runnable, peak_bytes};
use crate::exec::protocol::{Caps, Termination, Usage, is_readable};
use crate::exec::sandbox::Guard;

const CHECK_EVERY: Duration = Duration::from_millis(10);
const MOST_PROCESSES: usize = 64;
/// How many bytes are kept from the start of standard error, and as many from its end.
const KEPT_STDERR: usize = 3000;

pub(super) struct Monitor {
    leader: Pid,
    caps: Caps,
    tree: ProcessTree,
    partners_tree: Option<ProcessTree>,
    /// The launcher's copy of the program's standard output.
    output: Option<OwnedFd>,
    checks_since_close: u32,
    /// The program's standard error, until it closes.
    errors: Option<PipeReader>,
    head: Vec<u8>,
    tail: Vec<u8>,
    /// Of the processes that have ended.
    cpu: Duration,
    idle: Duration,
    peak_bytes: u64,
}

impl Monitor {
    pub(super) fn new(leader: Pid, errors: PipeReader, output: OwnedFd, caps: Caps) -> Self {
        Self {
            leader,
            caps,
            tree: ProcessTree::under(std::process::id() as i32),
            partners_tree: caps.partner.map(ProcessTree::under),
            output: Some(output),
            checks_since_close: 0,
            errors: Some(errors),
            head: Vec::new(),
            tail: Vec::new(),
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
            peak_bytes: 0,
        }
    }

    pub(super) fn until_the_end(
        mut self,
        control_socket: &UnixStream,
        mut child_ended: &UnixStream,
        guard: &Guard,
    ) -> Usage {
        let mut last_check = Instant::now();
        let termination = loop {
            let timeout = CHECK_EVERY.saturating_sub(last_check.elapsed());
            let errors = self.errors.as_ref().map_or(control_socket as _, |errors| errors as _);
            let [is_cancelled, has_ended, has_written] =
                is_readable([control_socket, child_ended, errors], timeout);
            if is_cancelled {
                break Termination::Cancelled;
            } else if has_written {
                self.read_errors();
            }
            if has_ended {
                let _ = child_ended.read(&mut [0; 64]);
                if let (Some(termination), _) = self.reap() {
                    break termination;
                }
            }
            if last_check.elapsed() >= CHECK_EVERY {
                let passed = std::mem::replace(&mut last_check, Instant::now()).elapsed();
                if let Some(termination) = self.check(passed, guard) {
                    break termination;
                }
            }
        };
        self.kill_all();
        while self.errors.as_ref().is_some_and(|errors| is_readable([errors], Duration::ZERO)[0]) {
            self.read_errors();
        }
        let cut = if self.tail.len() == KEPT_STDERR { &b"\n[...]\n"[..] } else { b"" };
        Usage {
            termination,
            cpu: self.cpu,
            idle: self.idle,
            peak_bytes: self.peak_bytes,
            reserved_bytes: guard.reserved_bytes(),
            short_stack_bytes: None,
            stderr: String::from_utf8_lossy(&[&self.head[..], cut, &self.tail].concat()).into(),
            denial: guard.first_denial().map(|what| format!("the sandbox denied it {what}")),
            ended: SystemTime::now(),
        }
    }

    /// What is seen now stands for the time that has `passed` since the last check.
    fn check(&mut self, passed: Duration, guard: &Guard) -> Option<Termination> {
        let (caps, living) = (self.caps, self.tree.descendants());
        self.peak_bytes = peak_bytes(&living, self.peak_bytes, caps.memory_bytes);
        if caps.passes_on_close && self.output.as_ref().is_some_and(|it| has_closed(&living, it)) {
            // A program that is exiting has closed its output too, so it must be seen three times.
            self.checks_since_close += 1;
            self.output.take_if(|_| self.checks_since_close == 3);
        }
        let can_run = |processes: &[Process]| processes.iter().any(Process::is_runnable);
        if !can_run(&living)
            && !is_thread_runnable(caps.reader)
            && !self.partners_tree.as_mut().is_some_and(|tree| can_run(&tree.descendants()))
        {
            self.idle += passed;
        }
        let cpu = self.cpu + living.iter().map(|process| process.cpu).sum();
        let reserved_bytes = if caps.counts_reserved { guard.reserved_bytes() } else { 0 };
        if living.len() > MOST_PROCESSES {
            Some(Termination::TooManyProcesses)
        } else if self.peak_bytes.max(reserved_bytes) > caps.memory_bytes || cpu > caps.cpu {
            Some(Termination::OverCap)
        } else {
            (cpu + self.idle > 2 * caps.cpu + Duration::from_secs(1)).then_some(Termination::Idle)
        }
    }

    fn read_errors(&mut self) {
        let mut chunk = [0; 16 << 10];
        let len = self.errors.as_mut().map_or(0, |errors| errors.read(&mut chunk).unwrap_or(0));
        let (first, rest) = chunk[..len].split_at(len.min(KEPT_STDERR - self.head.len()));
        self.head.extend(first);
        self.tail.extend(rest);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT_STDERR));
        self.errors.take_if(|_| len == 0);
    }

    /// Counts the children that have ended. Returns how the leader did, if it is one, and whether any are left.
    fn reap(&mut self) -> (Option<Termination>, bool) {
        let mut termination = None;
        loop {
            // SAFETY: all zeros is a valid `rusage`, and the call writes only to it and to `status`.
            let (pid, status, usage) = unsafe {
                let (mut status, mut usage) = (0, std::mem::zeroed::<libc::rusage>());
                (libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage), status, usage)
            };
            if pid <= 0 {
                return (termination, pid == 0);
            } else if pid == self.leader.as_raw_pid() {
                termination = Some(match libc::WIFEXITED(status) {
                    true => Termination::Exit(libc::WEXITSTATUS(status)),
                    false => Termination::Signal(libc::WTERMSIG(status)),
                });
            }
            for time in [usage.ru_utime, usage.ru_stime] {
                self.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
            self.peak_bytes = self.peak_bytes.max(usage.ru_maxrss as u64 * unit);
        }
    }

    /// Ends the process group, and whatever has left it, until no child is left to wait for.
    fn kill_all(&mut self) {
        while self.reap().1 {
            let _ = kill_process_group(self.leader, Signal::KILL);
            for process in self.tree.descendants() {
                let _ = kill_process_group(process.pid, Signal::KILL);
                let _ = kill_process(process.pid, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}
