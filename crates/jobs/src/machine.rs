//! What a job asks of the machine: its free memory, and a random seed.

/// Bytes that this process could take without hurting others.
#[cfg(target_os = "linux")]
pub(crate) fn free_memory() -> Option<u64> {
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
pub(crate) fn free_memory() -> Option<u64> {
    None
}

/// It has 53 bits, so that any reader of JSON keeps it exact. The page draws its own, since a link must hold it.
pub(crate) fn random_seed() -> Option<u64> {
    #[cfg(target_family = "wasm")]
    return None;
    #[cfg(not(target_family = "wasm"))]
    getrandom::u64().ok().map(|bits| bits >> 11)
}
