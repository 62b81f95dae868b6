//! The time, memory and output that one run may use.

use std::time::Duration;

use crate::language::Language;

pub(crate) const MIB: u64 = 1 << 20;

/// `time` is processor time.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
    pub(crate) reservations: Reservations,
}

/// What becomes of memory that a native program reserves, and never touches.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reservations {
    Ignored,
    /// It is measured for a note, since some of a format's judges count it.
    Noted,
    Counted,
}

impl Limits {
    /// For generators, validators, checkers and the like.
    pub(crate) const TOOL: Self =
        Self { output_bytes: 256 * MIB, ..Self::new(Duration::from_secs(60), 2048) };
    /// For a solution whose task sets none.
    pub(crate) const USUAL: Self = Self::new(Duration::from_secs(2), 256);

    pub const fn new(time: Duration, memory_mib: u64) -> Self {
        let reservations = Reservations::Ignored;
        Self { time, memory_bytes: memory_mib * MIB, output_bytes: 32 * MIB, reservations }
    }

    pub(crate) fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Interpreters and virtual machines are slower, and need memory of their own.
    pub(crate) fn with_allowance(self, language: Language) -> Self {
        let (time, more_memory) = match language {
            Language::Python => (4 * self.time, 48 * MIB),
            Language::Java => (2 * self.time + Duration::from_secs(1), 128 * MIB),
            _ => (self.time, 0),
        };
        Self { time, memory_bytes: self.memory_bytes + more_memory, ..self }
    }
}

/// How long a slow reference or a search may take, where one run of the solution has this limit.
pub(crate) fn ample_time(limit: Duration) -> Duration {
    Duration::from_secs(10).max(5 * limit)
}

/// The limits that the user has chosen in place of a task's own.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub memory_bytes: Option<u64>,
}

impl Overrides {
    pub(crate) fn over(self, limits: Limits) -> Limits {
        let memory_bytes = self.memory_bytes.unwrap_or(limits.memory_bytes);
        Limits { time: self.time.unwrap_or(limits.time), memory_bytes, ..limits }
    }
}
