//! Does numbered work on rayon's threads, with the result that one thread would get.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rayon::iter::{ParallelBridge, ParallelIterator};

/// Hands out the numbers below `count` until `work` says that one is the last. This alone calls rayon, and it
/// isn't generic, since each use of rayon's iterators is slow to compile.
fn hand_out(count: usize, work: &(dyn Fn(usize) -> bool + Sync)) {
    // The bridge goes in order. `find_first` would start one thread halfway up.
    let end = AtomicUsize::new(count);
    let numbers = (0..).take_while(|&number| number < end.load(Relaxed)).par_bridge();
    numbers.for_each(|number| _ = work(number).then(|| end.fetch_min(number, Relaxed)));
}

/// The results of `work` on the numbers below `count`, in order.
pub(crate) fn map<T: Send + Sync>(count: usize, work: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
    hand_out(count, &|number| results[number].set(work(number)).is_err());
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// The first number below `count` for which `attempt` gives something or fails.
pub(crate) fn first_success<T: Send, E: Send>(
    count: usize,
    attempt: &(dyn Fn(usize) -> Result<Option<T>, E> + Sync),
) -> Result<Option<(usize, T)>, E> {
    let results = Mutex::new(Vec::new());
    hand_out(count, &|number| {
        attempt(number).transpose().map(|result| locked(&results).push((number, result))).is_some()
    });
    let first = locked(&results).drain(..).min_by_key(|(number, _)| *number);
    first.map(|(number, result)| Ok((number, result?))).transpose()
}

/// A thread's panic reaches the caller anyway.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn agrees_with_trying_in_turn() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        for count in 0..200 {
            let outcome = |n| [Ok(Some(n)), Err(n)].get(rng.random_range(0..60)).copied();
            let outcomes: Vec<_> =
                (0..count).map(outcome).map(|it| it.unwrap_or(Ok(None))).collect();
            let in_turn = outcomes.iter().find_map(|outcome| outcome.transpose()).transpose();
            let together = pool.install(|| first_success(count, &|number| outcomes[number]));
            assert_eq!(together, in_turn.map(|found| found.map(|number| (number, number))));
        }
    }
}
