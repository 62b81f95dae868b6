//! What this machine has to spare.

/// Bytes that this process could take without hurting others.
#[cfg(target_os = "linux")]
pub fn free_memory() -> Option<u64> {
    use procfs::Current;
    use procfs::process::{LimitValue, Process};

    let available = procfs::Meminfo::current().ok().and_then(|memory| memory.mem_available);
    let container = std::fs::read_to_string("/sys/fs/cgroup/memory.max")
        .ok()
        .and_then(|text| text.trim().parse().ok());
    let limits = Process::myself().and_then(|process| process.limits()).ok();
    let address_space = limits.and_then(|limits| match limits.max_address_space.soft_limit {
        LimitValue::Value(bytes) => Some(bytes),
        LimitValue::Unlimited => None,
    });
    [available, container, address_space].into_iter().flatten().min()
}

/// Unknown on this system.
#[cfg(not(target_os = "linux"))]
pub fn free_memory() -> Option<u64> {
    None
}

/// The bytes that a search may fill, within a limit in MiB. With none, it gets half of what is free, up to 4 GiB.
pub fn search_memory(limit: Option<u32>) -> usize {
    /// What the program takes before it searches.
    const OWN_BYTES: u64 = 6 << 20;
    let bytes = limit.map_or_else(
        || free_memory().map_or(1 << 30, |free| (free / 2).min(4 << 30)),
        |mib| u64::from(mib) << 20,
    );
    usize::try_from(bytes.saturating_sub(OWN_BYTES).max(bytes / 4)).unwrap_or(usize::MAX / 2)
}
