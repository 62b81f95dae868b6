//! The flag that bounds a search's memory.

#[derive(clap::Args)]
pub(crate) struct MemoryLimit {
    /// Use at most this much memory [default: half of what is free, and at most 4096]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: Option<u32>,
}

impl MemoryLimit {
    pub(crate) fn bytes(&self) -> usize {
        crate::process::machine::search_memory(self.max_memory)
    }
}
