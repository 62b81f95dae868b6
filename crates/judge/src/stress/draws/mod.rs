//! The edits that make a generator's draws fewer and smaller, and their order.
//!
//! Each budget counts tries, never time, so that the result is the same on any number of threads.

pub(crate) mod arguments;
mod cut;
mod loops;
mod lower;
mod redraw;
pub(crate) mod shrinker;
mod size;
pub(crate) mod tape;
#[cfg(test)]
mod tests;

use crate::error::Halt;
use crate::stress::draws::shrinker::DrawShrinker;

#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// How many smaller inputs are drawn afresh when no edit helps.
    pub(crate) redraws: usize,
    /// About how many tries go to single values. None are needed if the text is shrunk afterwards.
    pub(crate) value_tries: usize,
}

pub(crate) fn shrink(shrinker: &mut DrawShrinker, effort: Effort) -> Result<(), Halt> {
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
