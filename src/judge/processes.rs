//! This process's living descendants, from `/proc`. Where there is none, none are found.

use std::collections::HashSet;
use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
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
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let pids: HashSet<i32> =
            entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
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

fn read(pid: i32) -> Option<Process> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The second field is a name that may hold anything, so the rest are counted from its end.
    let fields: Vec<&str> = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?)
        .ok()?
        .split_whitespace()
        .collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks: u64 = (14..=17).map(field).sum::<Option<u64>>()?;
    let cpu = Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
    Some(Process {
        pid: Pid::from_raw(pid)?,
        parent: field(4)? as i32,
        cpu,
        resident_bytes: field(24)? * page_size() as u64,
    })
}
