//! The caller's hold on long work.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, LazyLock};

/// Lets a caller watch long work, stop it, and limit its threads. Clones share the progress and the
/// request to stop, so one can be handed to another thread.
///
/// ```
/// use gridproof::Control;
/// use gridproof::domino::Region;
///
/// let control = Control::new();
/// control.clone().stop();
/// assert!(Region::rectangle(8, 8)?.tile_with(&control).is_err());
/// # Ok::<(), gridproof::domino::RegionError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control {
    shared: Arc<Shared>,
    threads: Option<NonZeroUsize>,
}

#[derive(Debug, Default)]
struct Shared {
    stopped: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

/// The work ended early because [`Control::stop`] was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped before the work was done")]
#[non_exhaustive]
pub struct Stopped;

impl Control {
    /// Work that runs to its end, on every core that it can use.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the work to this many threads. That changes no answer.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The most threads that the work may use.
    pub(crate) fn threads(&self) -> usize {
        // Asking reads files, and a search asks at each of its turns.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        self.threads.map_or(*CORES, |threads| threads.get().min((*CORES).max(4)))
    }

    /// Asks the work to end soon. This can't be undone.
    pub fn stop(&self) {
        self.shared.stopped.store(true, Relaxed);
    }

    /// The steps done and the steps in all. Each function that takes a control says what it counts.
    pub fn progress(&self) -> (u64, u64) {
        (self.shared.done.load(Relaxed), self.shared.total.load(Relaxed))
    }

    pub(crate) fn report(&self, done: u64, total: u64) {
        self.shared.total.store(total, Relaxed);
        self.shared.done.store(done, Relaxed);
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.shared.done.fetch_add(steps, Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.shared.stopped.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}
