//! The first dominoes, laid without any search.

use crate::domino::grid::board::*;
use crate::domino::grid::{Board, opposite};

const BLOCK: usize = 32;

/// Pairs each cell that has one bare neighbour with it, for as long as there are any. Some largest
/// packing always has that domino, so it is settled. This alone solves corridors, combs and all trees.
pub(crate) fn lay_forced(board: &mut Board) {
    let (stride, end) = (board.stride, board.index(board.height, 0));
    let mut pending = Vec::new();
    for start in (stride..end).step_by(BLOCK) {
        let len = BLOCK.min(end - start);
        if !has_dead_end(&board.cells, start, len, stride) {
            continue;
        }
        for index in start..start + len {
            let mut next = Some(index);
            while let Some(index) = next {
                next = force(board, index, &mut pending)
                    .or_else(|| pending.pop().map(|index| index as usize));
            }
        }
    }
}

/// Tests a whole block of cells without a branch.
fn has_dead_end(cells: &[u8], start: usize, len: usize, stride: usize) -> bool {
    let [here, west, east, north, south] =
        [start, start - 1, start + 1, start - stride, start + stride]
            .map(|from| &cells[from..from + len]);
    let bare = |cell: u8| u8::from(cell == BARE);
    (0..len).fold(false, |any, at| {
        any | (here[at] == BARE)
            & (bare(west[at]) + bare(east[at]) + bare(north[at]) + bare(south[at]) < 2)
    })
}

/// Settles the cell if it has no choice. Returns one cell that this may have left without a choice,
/// and adds any others to `pending`.
#[inline]
fn force(board: &mut Board, index: usize, pending: &mut Vec<u32>) -> Option<usize> {
    let (cells, stride) = (&mut board.cells[..], board.stride);
    let around = |index: usize| {
        [(index + 1, EAST), (index - 1, WEST), (index + stride, SOUTH), (index - stride, NORTH)]
    };
    if cells[index] != BARE
        || around(index).iter().map(|&(other, _)| u8::from(cells[other] == BARE)).sum::<u8>() > 1
    {
        return None;
    }
    cells[index] |= SETTLED;
    // Branches, not arithmetic: along a corridor they are predicted, and the steps overlap.
    let (mate, direction) = around(index).into_iter().find(|&(other, _)| cells[other] == BARE)?;
    (cells[index], cells[mate]) = (direction | SETTLED, opposite(direction) | SETTLED);
    let mate = straight_on(cells, mate, direction, stride);
    let mut next = None;
    for (other, _) in around(mate) {
        if cells[other] == BARE {
            pending.extend(next.replace(other).map(|index| index as u32));
        }
    }
    next
}

/// Lays dominoes on from `last` while it is in a straight corridor one cell wide, and returns the last cell covered.
#[inline]
fn straight_on(cells: &mut [u8], mut last: usize, direction: u8, stride: usize) -> usize {
    let (along, across) = if direction < SOUTH { (1, stride) } else { (stride, 1) };
    let step = if direction.is_multiple_of(2) { along } else { along.wrapping_neg() };
    let is_walled = |cells: &[u8], at: usize| cells[at - across] | cells[at + across] == GAP;
    loop {
        let (first, second) = (last.wrapping_add(step), last.wrapping_add(step).wrapping_add(step));
        if cells[first] != BARE
            || cells[second] != BARE
            || !is_walled(cells, last)
            || !is_walled(cells, first)
        {
            return last;
        }
        (cells[first], cells[second], last) =
            (direction | SETTLED, opposite(direction) | SETTLED, second);
    }
}

/// Fills each row with flat dominoes, and stands one upright where two leftover cells meet. Taking a
/// cell from the next row instead would only pass the leftover down, far from its natural partner.
pub(super) fn lay_greedily(board: &mut Board) {
    let (stride, end) = (board.stride, board.index(board.height, 0));
    let cells = &mut board.cells[..];
    let mut index = stride;
    while index < end {
        let eight: &mut [u8; 8] = cells[index..].first_chunk_mut().expect("the board is padded");
        if *eight == [BARE; 8] {
            *eight = [EAST, WEST, EAST, WEST, EAST, WEST, EAST, WEST];
            index += 8;
        } else if eight[0] != BARE {
            // Bytes that were BARE are now zero; skip to the first of them.
            let others = u64::from_le_bytes(*eight) ^ 0x0101_0101_0101_0101;
            index += ((others.wrapping_sub(0x0101_0101_0101_0101) & 0x8080_8080_8080_8080)
                .trailing_zeros()
                / 8) as usize;
        } else if eight[1] == BARE {
            (eight[0], eight[1]) = (EAST, WEST);
            index += 2;
        } else {
            if cells[index - stride] == BARE {
                (cells[index - stride], cells[index]) = (SOUTH, NORTH);
            }
            index += 1;
        }
    }
}
