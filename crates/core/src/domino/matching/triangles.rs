//! A largest packing of lozenges, as one of dominoes on a taller region.
//!
//! The rows are moved apart, and a stalk of two squares joins each `^` to the `v` below it. A stalk holds one domino of its own,
//! or one with each of its ends, just as if those were joined. So the packings and the obstructions correspond.
//!
//! ```text
//!     ^ v ^      # # #
//!     v ^ v      #   #
//!                #   #
//!                # # #
//! ```

use crate::domino::cost::{MayTake, Unfinished, require};
use crate::domino::grid::board::{BARE, MARKED, NORTH, SOUTH, STATE};
use crate::domino::grid::{Board, Packing, Region};

pub(super) fn tile(
    region: &Region,
    may_take: MayTake,
    tile_squares: &dyn Fn(&Region) -> Result<Packing, Unfinished>,
) -> Result<Packing, Unfinished> {
    let lattice = region.lattice();
    let stretched = |cell: (usize, usize), down: usize| {
        let (row, column) = lattice.upright(cell);
        lattice.upright((3 * row + down, column))
    };
    let (height, width) = stretched((region.height(), region.width()), 0);
    require(((width + 2) * (height + 2)) as u64, may_take)?;
    let (mut tall, (down, right)) = (Region::empty(width, height)?, lattice.upright((1, 0)));
    for cell @ (row, column) in region.places() {
        let has_stalk = lattice.is_dark(row, column) && region.contains(row + down, column + right);
        for (row, column) in (0..1 + 2 * usize::from(has_stalk)).map(|down| stretched(cell, down)) {
            tall.add_if(true, row, column);
        }
    }
    let packing = tile_squares(&tall)?;
    let (tall, mut board) = (packing.board(), Board::of_gaps(region.width(), region.height()));
    let mut uncovered = 0;
    for cell in region.places() {
        let (row, column) = stretched(cell, 0);
        let (index, own) = (tall.index(row, column), board.index(cell.0, cell.1));
        let state = tall.cells[index];
        let is_in_stalk =
            state & STATE != BARE && matches!(state & STATE, SOUTH | NORTH) == (down == 1);
        let far_end = || tall.step(tall.step(index, state), state);
        let is_bare = tall.cells[if is_in_stalk { far_end() } else { index }] & STATE == BARE;
        board.cells[own] = if is_bare { BARE | state & MARKED } else { state };
        uncovered += usize::from(is_bare);
    }
    Ok(Packing::new(board, region.cells(), uncovered).on(lattice, None))
}
