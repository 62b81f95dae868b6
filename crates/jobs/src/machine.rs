//! What a job asks of the machine: its free memory, and a random seed.

/// Bytes that this process could take without hurting others.
#[cfg(target_os = "linux")]
pub(crate) fn free_memory() -> Option<u64> {
    use procfs::Current;
    use procfs::process::{LimitValue, Process};

    let available = procfs::Meminfo::current().ok().and_then(|memory| memory.mem_available);
    let own = Process::myself().ok();
    let groups = own.as_ref().and_then(|own| own.cgroups().ok());
    let container = groups.and_then(|groups| group_limit("/sys/fs/cgroup".as_ref(), &groups.0));
    let limits = own.and_then(|own| own.limits().ok());
    let address_space = limits.and_then(|limits| match limits.max_address_space.soft_limit {
        LimitValue::Value(bytes) => Some(bytes),
        LimitValue::Unlimited => None,
    });
    [available, container, address_space].into_iter().flatten().min()
}

/// The least limit of the control groups that this process is in, or that lie above those, in version 1 or 2.
/// A container sees only the end of the line, as the root.
#[cfg(target_os = "linux")]
fn group_limit(mounts: &std::path::Path, groups: &[procfs::ProcessCGroup]) -> Option<u64> {
    let limit = |group: &procfs::ProcessCGroup| {
        let (root, file) = match group.hierarchy {
            0 => (mounts.to_owned(), "memory.max"),
            _ if group.controllers.iter().any(|name| name == "memory") => {
                (mounts.join("memory"), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let line = std::path::Path::new(group.pathname.trim_start_matches('/')).ancestors();
        let texts = line.flat_map(|folder| std::fs::read_to_string(root.join(folder).join(file)));
        texts.flat_map(|text| text.trim().parse()).min()
    };
    groups.iter().filter_map(limit).min()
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

#[cfg(test)]
mod tests {
    #[test]
    #[cfg(target_os = "linux")]
    fn the_least_limit_above_a_process_holds() {
        use procfs::{FromBufRead, ProcessCGroups};

        let mounts = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("a/b/memory.max", "max\n"),
            ("a/memory.max", "700\n"),
            ("other/memory.max", "1\n"),
            ("memory/memory.limit_in_bytes", "900\n"),
            ("memory/c/memory.limit_in_bytes", "500\n"),
        ] {
            std::fs::create_dir_all(mounts.path().join(file).with_file_name("")).unwrap();
            std::fs::write(mounts.path().join(file), text).unwrap();
        }
        let limit = |text: &str| {
            super::group_limit(
                mounts.path(),
                &ProcessCGroups::from_buf_read(text.as_bytes()).unwrap().0,
            )
        };
        let texts = ["0::/a/b", "0::/", "4:memory:/c\n3:cpu:/other", "4:memory:/docker/unseen"];
        assert_eq!(texts.map(limit), [Some(700), None, Some(500), Some(900)]);
    }
}
