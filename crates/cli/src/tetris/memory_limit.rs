//! The flag that bounds a search's memory.

#[derive(clap::Args)]
pub(super) struct MemoryLimit {
    /// Use at most this much memory [default: half of what is free, and at most 4096]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: Option<u32>,
}

impl MemoryLimit {
    pub(super) fn bytes(&self) -> usize {
        /// What the program takes before it searches.
        const OWN_BYTES: u64 = 6 << 20;
        let bytes = self.max_memory.map_or_else(
            || crate::machine::free_memory().map_or(1 << 30, |free| (free / 2).min(4 << 30)),
            |mib| u64::from(mib) << 20,
        );
        usize::try_from(bytes.saturating_sub(OWN_BYTES).max(bytes / 4)).unwrap_or(usize::MAX / 2)
    }
}
