//! Tries numbered candidates on rayon's threads, with the result that one thread would get.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::error::Result;

/// The first number below `count` for which `attempt` gives something or fails.
pub(crate) fn first_success<T: Send, E: Send>(
    count: usize,
    attempt: &(dyn Fn(usize) -> Result<Option<T>, E> + Sync),
) -> Result<Option<(usize, T)>, E> {
    // The bridge hands the numbers out in order. `find_first` would start one thread halfway up.
    let end = AtomicUsize::new(count);
    let numbers = (0..).take_while(|&number| number < end.load(Relaxed)).par_bridge();
    let results = numbers.filter_map(|number| {
        let result = attempt(number).transpose()?;
        end.fetch_min(number, Relaxed);
        Some((number, result))
    });
    let first = results.min_by_key(|(number, _)| *number);
    first.map(|(number, result)| Ok((number, result?))).transpose()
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
