//! Marks the cells that some largest packing leaves uncovered.
//!
//! Sliding a domino onto a bare cell uncovers its far half. The cells that repeated slides can
//! uncover are the set D of the Gallai–Edmonds decomposition, which is the same for every largest
//! packing.

use std::collections::VecDeque;

use super::exposed::exposed;
use crate::domino::cost::{MayTake, Unfinished};
use crate::domino::grid::board::*;
use crate::domino::grid::{Board, is_open};

/// Clears all other flags from a largest packing, and returns the number of its bare cells.
pub(super) fn mark(board: &mut Board, may_take: MayTake) -> Result<usize, Unfinished> {
    board.cells.iter_mut().for_each(|cell| *cell &= STATE);
    let bare = exposed(board, may_take)?;
    let mut pending = VecDeque::new();
    // One start at a time keeps the search's front short, and so in cache.
    for &start in bare.iter().flatten() {
        board.cells[start as usize] |= MARKED;
        pending.push_back(start);
        while let Some(index) = pending.pop_front() {
            for direction in DIRECTIONS {
                let neighbour = board.step(index as usize, direction);
                let far_half = board.step(neighbour, board.cells[neighbour]);
                if is_open(board.cells[far_half]) {
                    board.cells[far_half] |= MARKED;
                    pending.push_back(far_half as u32);
                }
            }
        }
    }
    Ok(bare[0].len() + bare[1].len())
}
