//! This process's living descendants, from `/proc`. Where there is none, none are found.

use std::collections::HashSet;
use std::time::Duration;

use rustix::process::Pid;

pub(super) struct Process {
    pub(super) pid: Pid,
    parent: i32,
    /// With the children that it has waited for.
    pub(super) cpu: Duration,
    pub(super) resident_bytes: u64,
}

#[derive(Default)]
pub(super) struct Census {
    /// Processes known not to descend from this one, which need not be read again.
    strangers: HashSet<i32>,
}

impl Census {
    pub(super) fn descendants(&mut self) -> Vec<Process> {
        let pids = all_pids();
        self.strangers.retain(|pid| pids.contains(pid));
        let mut unplaced: Vec<Process> =
            pids.difference(&self.strangers).filter_map(|&pid| read(pid)).collect();
        let own = std::process::id() as i32;
        let (mut family, mut descendants) = (HashSet::from([own]), Vec::new());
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

#[cfg(target_os = "linux")]
fn all_pids() -> HashSet<i32> {
    // procfs's own listing would open every process's folder, a hundred times a second.
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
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
    })
}

#[cfg(not(target_os = "linux"))]
fn all_pids() -> HashSet<i32> {
    HashSet::new()
}

#[cfg(not(target_os = "linux"))]
fn read(_: i32) -> Option<Process> {
    None
}
