//! The caller's hold on long work.

use std::num::NonZeroUsize;
#[cfg(feature = "threads")]
use std::panic::AssertUnwindSafe;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, LazyLock, OnceLock};

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// Lets a caller watch long work, stop it, and limit its threads. Clones share the progress and the
/// request to stop, so one can be handed to another thread.
///
/// ```
/// # use gridproof_core as gridproof;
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
    watcher: Option<fn(u64, u64)>,
    /// Started when first needed. A panic in the work leaves a pool as it was.
    #[cfg(feature = "threads")]
    pool: Arc<OnceLock<Option<AssertUnwindSafe<rayon::ThreadPool>>>>,
}

type Task<'a> = &'a mut (dyn FnMut() + Send);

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

/// The result of work that fails only by being stopped.
pub(crate) type Stoppable<T> = Result<T, Stopped>;

impl Control {
    /// Work that runs to its end, on every core that it can use.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the work to this many threads. That changes no answer.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: Some(threads),
            shared: self.shared,
            watcher: self.watcher,
            #[cfg(feature = "threads")]
            pool: Arc::default(),
        }
    }

    /// Has the work call `watcher` with each new [`progress`](Self::progress), for a caller that has no
    /// other thread to ask from.
    #[must_use]
    pub fn with_watcher(self, watcher: fn(u64, u64)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    fn tell_watcher(&self) {
        if let Some(watcher) = self.watcher {
            let (done, total) = self.progress();
            watcher(done, total);
        }
    }

    /// The most threads that the work may use.
    pub fn threads(&self) -> usize {
        // Asking reads files, and a search asks at each of its turns.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        match self.threads {
            _ if !cfg!(feature = "threads") => 1,
            Some(threads) => threads.get().min((*CORES).max(4)),
            None => *CORES,
        }
    }

    /// The threads for some work, unless the caller's must do it all.
    #[cfg(feature = "threads")]
    fn pool(&self, is_worth_threads: bool) -> Option<&rayon::ThreadPool> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.threads()).build().ok();
        (is_worth_threads && self.threads() > 1)
            .then(|| self.pool.get_or_init(|| start().map(AssertUnwindSafe)).as_deref())?
    }

    /// Does two pieces of work, side by side if it can. The closures are `dyn`, so that rayon's code is compiled only once.
    pub(crate) fn join(&self, _is_worth_threads: bool, first: Task, second: Task) {
        #[cfg(feature = "threads")]
        if let Some(pool) = self.pool(_is_worth_threads) {
            pool.join(first, second);
            return;
        }
        first();
        second();
    }

    /// Does some work for both halves of a problem.
    pub(crate) fn both<T: Send, R: Send>(
        &self,
        is_worth_threads: bool,
        halves: [T; 2],
        work: &(dyn Fn(T) -> Stoppable<R> + Sync),
    ) -> Stoppable<[R; 2]> {
        let [first, second] = halves;
        let (mut first, mut second, mut a, mut b) = (Some(first), Some(second), None, None);
        self.join(is_worth_threads, &mut || a = first.take().map(work), &mut || {
            b = second.take().map(work)
        });
        Ok([a.expect("both have run")?, b.expect("both have run")?])
    }

    /// Does some work for each item, and keeps their order. A failure ends it early.
    pub(crate) fn map<T: Sync, R: Send + Sync, E: Send + Sync>(
        &self,
        is_worth_threads: bool,
        items: &[T],
        work: impl Fn(&T) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
        let succeeds = |at: usize| results[at].get_or_init(|| work(&items[at])).is_ok();
        self.all(is_worth_threads && items.len() > 1, items.len(), &succeeds);
        let mut values = Vec::with_capacity(items.len());
        for result in results {
            if let Some(result) = result.into_inner() {
                values.push(result?);
            }
        }
        Ok(values)
    }

    fn all(
        &self,
        _is_worth_threads: bool,
        len: usize,
        test: &(dyn Fn(usize) -> bool + Sync),
    ) -> bool {
        #[cfg(feature = "threads")]
        if let Some(pool) = self.pool(_is_worth_threads) {
            return pool.install(|| (0..len).into_par_iter().all(test));
        }
        (0..len).all(test)
    }

    /// Asks the work to end soon. This can't be undone.
    pub fn stop(&self) {
        self.shared.stopped.store(true, Relaxed);
    }

    /// The steps done and the steps in all. Each function that takes a control says what it counts.
    pub fn progress(&self) -> (u64, u64) {
        (self.shared.done.load(Relaxed), self.shared.total.load(Relaxed))
    }

    /// Sets the [`progress`](Self::progress), for work of the caller's own that shares the control.
    pub fn report(&self, done: u64, total: u64) {
        self.shared.total.store(total, Relaxed);
        self.shared.done.store(done, Relaxed);
        self.tell_watcher();
    }

    /// The work turns out to be longer.
    pub(crate) fn extend(&self, steps: u64) {
        self.shared.total.fetch_add(steps, Relaxed);
        self.tell_watcher();
    }

    /// Adds to the steps done.
    pub fn advance(&self, steps: u64) {
        self.shared.done.fetch_add(steps, Relaxed);
        self.tell_watcher();
    }

    /// Fails once [`stop`](Self::stop) has been called.
    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.shared.stopped.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{RefUnwindSafe, UnwindSafe};

    const _: () = {
        const fn is_shareable<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
        is_shareable::<super::Control>();
    };
}
