//! Tries numbered candidates on several threads, with the result that one thread would get.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// The first number below `count` for which `attempt` gives something or fails.
pub(super) fn first_success<T: Send, E: Send>(
    threads: usize,
    count: usize,
    attempt: impl Fn(usize) -> Result<Option<T>, E> + Sync,
) -> Result<Option<(usize, T)>, E> {
    let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
    let work = || {
        loop {
            let number = next.fetch_add(1, Relaxed);
            if number >= end.load(Relaxed) {
                return None;
            }
            if let Some(result) = attempt(number).transpose() {
                end.fetch_min(number, Relaxed);
                return Some((number, result));
            }
        }
    };
    let earliest = std::thread::scope(|scope| {
        // Where no thread can be started, this one does it all.
        let others: Vec<_> = (1..threads.min(count))
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let own = work();
        let joined = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.chain([own]).flatten().min_by_key(|(number, _)| *number)
    });
    earliest.map(|(number, result)| result.map(|found| (number, found))).transpose()
}
