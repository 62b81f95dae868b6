//! Shrinks an input by editing the random draws that its generator made it from, as Hypothesis does.
//! Whatever the generator prints from other draws is valid too, so no validator is needed.
//!
//! A *draw* is one random number, and its *site* is the call that made it (`tape`). A *size* is a draw
//! that sets how many *elements* the input has, and each *turn* of a loop draws some of them (`size`,
//! `loops`). If the draws `3, 50, 60, 70` print a length and an array, then `2, 50, 70` deletes the 60.
//!
//! `cut` deletes elements, `lower` makes values simpler, and `redraw` leaves a dead end. Each budget
//! counts tries, never time, so that the result is the same on any number of threads.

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

use crate::error::Result;
use crate::stress::draws::shrinker::DrawShrinker;

/// `redraws` smaller inputs are drawn afresh when no edit helps. About `value_tries` tries go to single
/// values; none are needed if the text is shrunk afterwards.
pub(crate) fn shrink(
    shrinker: &mut DrawShrinker,
    redraws: usize,
    value_tries: usize,
) -> Result<()> {
    loop {
        cut::sizes(shrinker)?;
        if lower::sites(shrinker)? | cut::spare_turns(shrinker)? {
            cut::sizes(shrinker)?;
        }
        if redraw::smaller(shrinker, redraws)? {
            continue;
        }
        if !(lower::each(shrinker, value_tries)? && cut::sizes(shrinker)?) {
            return Ok(());
        }
    }
}
