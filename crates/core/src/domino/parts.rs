//! Splits a tiled region into parts that are tiled independently.
//!
//! Two tilings differ by cycles of dominoes, each of which slides round by one cell. Let a domino point
//! to those whose light half touches its dark half. The cycles of that graph are the ones that can slide,
//! so every tiling keeps within its strongly connected components. A component of one is a forced domino.

use super::board::{Board, DIRECTIONS, EAST, GAP, SOUTH, STATE};
use super::packing::Packing;
use super::placed::Domino;
use super::region::Region;

/// A connected region with one of its tilings, cropped, and transposed if it was wider than high.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) region: Region,
    pub(super) tiling: Vec<Domino>,
    top: u32,
    left: u32,
    is_transposed: bool,
}

impl Part {
    fn new(mut tiling: Vec<Domino>) -> Self {
        let cells = || tiling.iter().flat_map(|domino| domino.cells());
        let (top, left) = cells().fold((usize::MAX, usize::MAX), |least, cell| {
            (least.0.min(cell.0), least.1.min(cell.1))
        });
        let (height, width) = cells().fold((0, 0), |size, cell| {
            (size.0.max(cell.0 + 1 - top), size.1.max(cell.1 + 1 - left))
        });
        let (top, left, is_transposed) = (top as u32, left as u32, width > height);
        let mut region = Region::empty(width.min(height), width.max(height))
            .expect("a part is no larger than its region");
        for domino in &mut tiling {
            let moved = Domino { row: domino.row - top, column: domino.column - left, ..*domino };
            *domino = if is_transposed { moved.transposed() } else { moved };
            domino.cells().into_iter().for_each(|(row, column)| region.add_if(true, row, column));
        }
        Self { region, tiling, top, left, is_transposed }
    }

    /// Where a domino of this part lies in the region that the part came from.
    pub(super) fn place(&self, domino: Domino) -> Domino {
        let domino = if self.is_transposed { domino.transposed() } else { domino };
        Domino { row: domino.row + self.top, column: domino.column + self.left, ..domino }
    }
}

/// The forced dominoes and the other parts of a packing that leaves nothing uncovered.
pub(super) fn split(packing: &Packing) -> (Vec<Domino>, Vec<Part>) {
    let board = packing.board();
    let domino_at = |index: u32| {
        let first = (index as usize).min(board.step(index as usize, board.cells[index as usize]));
        let (row, column) = board.place(first);
        debug_assert!(matches!(board.cells[first] & STATE, EAST | SOUTH));
        Domino::new(row, column, board.cells[first] & STATE == SOUTH)
    };
    let (mut forced, mut parts) = (Vec::new(), Vec::new());
    for_each_component(board, |dark_cells| match dark_cells {
        &[only] => forced.push(domino_at(only)),
        _ => parts.push(Part::new(dark_cells.iter().copied().map(domino_at).collect())),
    });
    (forced, parts)
}

/// Gabow's path-based algorithm, without recursion. A domino goes by the index of its even cell.
fn for_each_component(board: &Board, mut found: impl FnMut(&[u32])) {
    const DONE: u32 = u32::MAX;
    // By domino: 0 if unseen, else its place in `open` plus one.
    let mut places = vec![0; board.cells.len() / 2 + 1];
    let (mut open, mut roots, mut path) = (Vec::new(), Vec::new(), Vec::<(u32, u8)>::new());
    for start in (0..board.cells.len()).step_by(2).filter(|&index| board.cells[index] != GAP) {
        let mut entering = (places[start / 2] == 0).then_some(start as u32);
        loop {
            if let Some(index) = entering.take() {
                open.push(index);
                places[index as usize / 2] = open.len() as u32;
                roots.push(open.len() as u32);
                path.push((index, 0));
            }
            let Some((index, tried)) = path.last_mut() else { break };
            if let Some(&direction) = DIRECTIONS.get(usize::from(*tried)) {
                *tried += 1;
                let neighbour = board.step(*index as usize, direction);
                let next = board.step(neighbour, board.cells[neighbour]);
                match places[next / 2] {
                    _ if board.cells[neighbour] == GAP => {}
                    0 => entering = Some(next as u32),
                    place => while roots.pop_if(|root| *root > place).is_some() {},
                }
                continue;
            }
            let place = places[*index as usize / 2];
            path.pop();
            if roots.pop_if(|root| *root == place).is_some() {
                found(&open[place as usize - 1..]);
                open.drain(place as usize - 1..)
                    .for_each(|member| places[member as usize / 2] = DONE);
            }
        }
    }
}
