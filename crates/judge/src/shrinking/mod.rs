//! Makes a failing input small without knowing its format.
//!
//! Deleting a line or a word at random nearly always gives an invalid input: a count no longer
//! fits, or a number names a vertex that is gone. So we guess the format, and let the oracle
//! refute wrong guesses.
//!
//! 1. **Read.** A *reading* cuts the lines into headers, rows and blocks, and says which earlier
//!    number counts each (`sections`, `cases`). What it leaves unexplained is its cost. It gives
//!    *runs* of items, and *fields*: the numbers of one row or column (`layout`).
//! 2. **Plan.** There is one move: keep some of the `n` items of a count, in all its runs at once.
//!    Fields whose values lie within `n` may name those items. A *plan* says which do, and what
//!    becomes of a name whose item is deleted (`plans`, `removal`).
//! 3. **Delete** halves, then quarters, and so on. Cheap plans get small chunks before costly ones
//!    get any, and a kind of plan that has worked once is cheap from then on (`deletion`).
//! 4. **Escape** a dead end by deleting scattered items, or changing the values that stay
//!    (`escapes`). Then **lower** the numbers and letters (`values`), and start again.
//!
//! Take a tree with a weight on each vertex:
//!
//! ```text
//! 4                 3
//! 50 60 70 80       50 70 80
//! 1 2          ->   1 2
//! 2 3               1 3
//! 2 4
//! ```
//!
//! The cheapest reading has 4 count the row and, less one, the block. Both columns of the block lie
//! within 4, so the cheapest plan takes them for edges. To delete vertex 2, it deletes the 60,
//! merges 2 into its neighbour 1, drops the loop `1 1`, and renames 3 and 4 to 2 and 3.

mod cases;
mod deletion;
mod document;
mod escapes;
mod layout;
mod plans;
mod removal;
mod sections;
mod shrinker;
mod size;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashSet;

use crate::error::Result;
use shrinker::Shrinker;
pub(crate) use shrinker::{Oracle, fingerprint};
pub(crate) use size::{Size, size_of_input};

/// Numbers that depend on each other can creep down for ever, a little in each round.
const MOST_ROUNDS_WITHOUT_DELETION: usize = 2;

/// The smallest wanted input that was found, and the oracle's error if that ended the search.
///
/// `is_wanted` is called from up to `threads` threads, whose number doesn't change the result.
/// `on_smaller` hears of each improvement.
pub fn shrink_text(
    input: &str,
    threads: usize,
    is_wanted: Oracle,
    on_smaller: &mut dyn FnMut(&str),
) -> (String, Result<()>) {
    let (best, size, rejected) = (input.to_owned(), size_of_input(input), HashSet::new());
    let mut shrinker = Shrinker { best, size, threads, is_wanted, on_smaller, rejected };
    let ending = shrink(&mut shrinker);
    (shrinker.best, ending)
}

fn shrink(shrinker: &mut Shrinker) -> Result<()> {
    let (mut proven, mut idle_rounds) = (deletion::Proven::new(), 0);
    while idle_rounds < MOST_ROUNDS_WITHOUT_DELETION {
        let before = shrinker.size;
        deletion::delete_items(shrinker, &mut proven)?;
        while escapes::escape(shrinker, &proven)? {
            deletion::delete_items(shrinker, &mut proven)?;
        }
        idle_rounds = if shrinker.size < before { 1 } else { idle_rounds + 1 };
        let before = shrinker.size;
        values::lower_numbers(shrinker)?;
        values::simplify_letters(shrinker)?;
        if shrinker.size == before {
            break;
        }
    }
    Ok(())
}
