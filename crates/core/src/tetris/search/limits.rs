//! When a search gives up.

use std::time::Duration;

use crate::clock::Moment;
use crate::control::Control;

/// How much a decision may cost, with its proof and its line of play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Wall-clock time; by default there is no limit.
    pub time: Option<Duration>,
    /// Bytes of memory, 1 GiB by default. It is taken only as needed.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, memory: 1 << 30 }
    }
}

/// Why a search gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::time`] ran out.
    #[error("the time limit was reached")]
    Time,
    /// [`Limits::memory`] was too little.
    #[error("the memory limit was reached")]
    Memory,
    /// [`Control::stop`] was called.
    #[error("it was interrupted")]
    Stopped,
}

/// When to give up.
pub(crate) struct Clock {
    deadline: Option<Moment>,
    pub(crate) control: Control,
}

impl Clock {
    /// Runs out `time` from now.
    pub(crate) fn start(time: Option<Duration>, control: &Control) -> Self {
        let deadline = time.and_then(|time| Moment::now().checked_add(time));
        Self { deadline, control: control.clone() }
    }

    pub(crate) fn check(&self) -> Result<(), Limit> {
        // The time comes first, since a caller may also stop the work once that has run out.
        if self.deadline.is_some_and(|deadline| Moment::now() >= deadline) {
            return Err(Limit::Time);
        }
        self.control.check().map_err(|_| Limit::Stopped)
    }
}
