//! The edits that make a generator's draws fewer and smaller, and their order.
//!
//! Each budget counts tries, never time, so that the result is the same on any number of threads.

mod cut;
mod lower;
mod redraw;
#[cfg(test)]
mod tests;

use super::shrinker::Shrinker;
use crate::contest::Halt;

#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// How many smaller inputs are drawn afresh when no edit helps.
    pub(super) redraws: usize,
    /// About how many tries go to single values. None are needed if the text is shrunk afterwards.
    pub(super) value_tries: usize,
}

pub(super) fn shrink(shrinker: &mut Shrinker, effort: Effort) -> Result<(), Halt> {
    loop {
        cut::sizes(shrinker)?;
        if lower::sites(shrinker)? | cut::spare_turns(shrinker)? {
            cut::sizes(shrinker)?;
        }
        if redraw::smaller(shrinker, effort.redraws)? {
            continue;
        }
        if !(lower::each(shrinker, effort.value_tries)? && cut::sizes(shrinker)?) {
            return Ok(());
        }
    }
}
