//! What this machine has to spare.

use std::fs;

/// Bytes that this process could take without hurting others, where the system tells (Linux).
pub(super) fn free_memory() -> Option<u64> {
    let number_after = |path: &str, label: &str| {
        let text = fs::read_to_string(path).ok()?;
        text.lines()
            .find_map(|line| line.strip_prefix(label))?
            .split_whitespace()
            .next()?
            .parse::<u64>()
            .ok()
    };
    let available = number_after("/proc/meminfo", "MemAvailable:").map(|kib| kib << 10);
    let container = number_after("/sys/fs/cgroup/memory.max", "");
    let address_space = number_after("/proc/self/limits", "Max address space");
    [available, container, address_space].into_iter().flatten().min()
}
