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

/// Whether this much more can be allocated, and filled without hurting others.
pub(super) fn can_spare(bytes: u64) -> bool {
    const NOT_WORTH_ASKING: u64 = 16 << 20;
    bytes < NOT_WORTH_ASKING
        || free_memory().is_none_or(|free| bytes <= free)
            && usize::try_from(bytes).is_ok_and(|bytes| {
                // The optimiser may drop an allocation that nothing looks at.
                std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
            })
}
