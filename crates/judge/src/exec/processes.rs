//! A process's living descendants, from `/proc`. On a system without it, none are found.

use std::collections::HashSet;
use std::os::fd::{AsRawFd, OwnedFd};
use std::time::Duration;

use rustix::process::Pid;

pub(super) struct Process {
    pub(super) pid: Pid,
    parent: i32,
    /// With the children that it has waited for.
    pub(super) cpu: Duration,
    resident_bytes: u64,
    reserved_bytes: u64,
}

impl Process {
    /// Whether one of its threads is running, or waiting for a processor.
    pub(super) fn is_runnable(&self) -> bool {
        numbers_in(&format!("/proc/{}/task", self.pid.as_raw_pid())).any(is_thread_runnable)
    }
}

pub(super) fn is_thread_runnable(thread: i32) -> bool {
    let stat = std::fs::read(format!("/proc/{thread}/task/{thread}/stat")).unwrap_or_default();
    // The state follows the name, which is in brackets and may hold anything.
    stat.rsplit(|&byte| byte == b')').next().is_some_and(|rest| rest.starts_with(b" R"))
}

/// The larger of `known` and the memory that the processes use together, with each page counted once.
pub(super) fn peak_bytes(processes: &[Process], known: u64, cap: u64) -> u64 {
    // Until it calls `exec`, a child of `vfork` reports its parent's memory as its own.
    let is_parents_twin = |child: &Process| {
        let sizes = |process: &Process| (process.reserved_bytes, process.resident_bytes);
        processes
            .iter()
            .any(|parent| parent.pid.as_raw_pid() == child.parent && sizes(parent) == sizes(child))
    };
    let distinct: Vec<_> = processes.iter().filter(|process| !is_parents_twin(process)).collect();
    let at_most: u64 = distinct.iter().map(|process| process.resident_bytes).sum();
    let at_least = distinct.iter().map(|process| process.resident_bytes).max().unwrap_or(0);
    // The shares take long to read, and say little where one process has nearly all, as a compiler's does.
    if at_most <= known.max(at_least) || at_most <= cap.min(at_least + at_least / 2) {
        return known.max(at_least);
    }
    let shares = || -> u64 { distinct.iter().filter_map(|process| share_bytes(process.pid)).sum() };
    // The shares shift when a process ends, so one reading may count a page twice.
    known.max(shares().min(shares()))
}

/// Whether there are processes, and none has this pipe open.
pub(super) fn has_closed(processes: &[Process], pipe: &OwnedFd) -> bool {
    let pipe = std::fs::read_link(format!("/proc/self/fd/{}", pipe.as_raw_fd()));
    let Ok(pipe) = pipe else { return false };
    let has_closed = |process: &Process| {
        std::fs::read_dir(format!("/proc/{}/fd", process.pid.as_raw_pid())).is_ok_and(|files| {
            let open: Vec<_> = files.flatten().flat_map(|file| file.path().read_link()).collect();
            !open.is_empty() && !open.contains(&pipe)
        })
    };
    !processes.is_empty() && processes.iter().all(has_closed)
}

pub(super) struct ProcessTree {
    root: i32,
    /// Processes known not to descend from it, which need not be read again.
    strangers: HashSet<i32>,
}

impl ProcessTree {
    pub(super) fn under(root: i32) -> Self {
        Self { root, strangers: HashSet::new() }
    }

    pub(super) fn descendants(&mut self) -> Vec<Process> {
        let pids: HashSet<_> = numbers_in("/proc").collect();
        self.strangers.retain(|pid| pids.contains(pid));
        let mut unplaced: Vec<Process> =
            pids.difference(&self.strangers).filter_map(|&pid| read(pid)).collect();
        let (mut family, mut descendants) = (HashSet::from([self.root]), Vec::new());
        // A process whose parent has just vanished stays unplaced, and is read again next time.
        loop {
            let before = unplaced.len();
            for process in std::mem::take(&mut unplaced) {
                let pid = process.pid.as_raw_pid();
                if family.contains(&process.parent) {
                    family.insert(pid);
                    descendants.push(process);
                } else if process.parent == 0 || self.strangers.contains(&process.parent) {
                    self.strangers.insert(pid);
                } else {
                    unplaced.push(process);
                }
            }
            if unplaced.len() == before {
                return descendants;
            }
        }
    }
}

fn numbers_in(folder: &str) -> impl Iterator<Item = i32> + use<> {
    // procfs's own listing would open every process's folder, a hundred times a second.
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

#[cfg(target_os = "linux")]
fn read(pid: i32) -> Option<Process> {
    let stat = procfs::process::Process::new(pid).ok()?.stat().ok()?;
    let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
    Some(Process {
        pid: Pid::from_raw(pid)?,
        parent: stat.ppid,
        cpu: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()),
        resident_bytes: stat.rss * procfs::page_size(),
        reserved_bytes: stat.vsize,
    })
}

/// Its proportional set size: each page, divided by the number of processes that share it.
#[cfg(target_os = "linux")]
fn share_bytes(pid: Pid) -> Option<u64> {
    let rollup = procfs::process::Process::new(pid.as_raw_pid()).ok()?.smaps_rollup().ok()?;
    rollup.memory_map_rollup.iter().next()?.extension.map.get("Pss").copied()
}

#[cfg(not(target_os = "linux"))]
fn share_bytes(_: Pid) -> Option<u64> {
    None
}

#[cfg(not(target_os = "linux"))]
fn read(_: i32) -> Option<Process> {
    None
}
