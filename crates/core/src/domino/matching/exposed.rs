//! The exposed cells: those that are bare and not settled, at which an augmenting path may end.

use crate::control::Stoppable;
use crate::domino::cost::{MayTake, Unfinished, require};
use crate::domino::grid::Board;
use crate::domino::grid::board::*;

/// The indices of the exposed cells, by colour.
pub(super) type Exposed = [Vec<u32>; 2];

/// Takes a bound on the dominoes still to be gained, and fails if the work must stop.
pub(super) type Report<'a> = &'a dyn Fn(usize) -> Stoppable<()>;

pub(super) fn exposed(board: &Board, may_take: MayTake) -> Result<Exposed, Unfinished> {
    let mut bare = [Vec::new(), Vec::new()];
    for (block, start) in board.cells.chunks(32).zip((0..).step_by(32)) {
        // Without a short cut, the test of a whole block is vector code.
        if block.iter().fold(false, |any, &cell| any | (cell == BARE)) {
            for (_, index) in block.iter().zip(start..).filter(|&(&cell, _)| cell == BARE) {
                let list = &mut bare[index as usize % 2];
                if list.len() == list.capacity() {
                    require(4 * list.len() as u64, may_take)?;
                }
                list.push(index);
            }
        }
    }
    Ok(bare)
}

pub(super) fn possible_gain(bare: &Exposed) -> usize {
    bare[0].len().min(bare[1].len())
}
