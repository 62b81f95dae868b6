//! A region cut into pieces.

use super::board::{Board, Placement};
use crate::domino::{Cover, Packing};

/// A tiling by polyominoes. Its tiles are numbered from 0, in the reading order of their first cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tiling {
    width: usize,
    /// For each square, its tile's number plus 1, or 0.
    labels: Vec<u32>,
    pieces: Vec<u32>,
}

impl Tiling {
    pub(crate) fn new(board: &Board, placements: impl IntoIterator<Item = Placement>) -> Self {
        let cells = |placement| board.squares(placement).map(|square| board.outer_index(square));
        Self::of_tiles(board.outer, placements.into_iter().map(|it| (board.piece(it), cells(it))))
    }

    /// A tiling by dominoes, which are the piece 0.
    pub fn of_dominoes(packing: &Packing) -> Self {
        let (width, height) = (packing.width(), packing.height());
        let dominoes =
            (0..width * height).filter_map(|at| match packing.cover(at / width, at % width) {
                Cover::Left => Some((0, [at, at + 1].into_iter())),
                Cover::Top => Some((0, [at, at + width].into_iter())),
                _ => None,
            });
        Self::of_tiles((width, height), dominoes)
    }

    /// Each tile is a piece, and indices in the box.
    pub(crate) fn of_tiles(
        (width, height): (usize, usize),
        tiles: impl Iterator<Item = (usize, impl Iterator<Item = usize>)>,
    ) -> Self {
        let (mut labels, mut given) = (vec![0; width * height], vec![(0, 0)]);
        for (piece, cells) in tiles {
            cells.for_each(|cell| labels[cell] = given.len() as u32);
            given.push((piece as u32, 0));
        }
        let mut pieces = Vec::with_capacity(given.len());
        for label in labels.iter_mut().filter(|label| **label != 0) {
            let (piece, number) = &mut given[*label as usize];
            if *number == 0 {
                pieces.push(*piece);
                *number = pieces.len() as u32;
            }
            *label = *number;
        }
        Self { width, labels, pieces }
    }

    /// The number of tiles.
    pub fn tiles(&self) -> usize {
        self.pieces.len()
    }

    /// The tile on a square, if that is a cell.
    pub fn tile_at(&self, row: usize, column: usize) -> Option<usize> {
        let label = self
            .labels
            .get(row.checked_mul(self.width)?.checked_add(column)?)
            .filter(|_| column < self.width)?;
        (*label as usize).checked_sub(1)
    }

    /// A tile's piece, as its index in [`Pieces::all`](super::Pieces::all). Panics if there is no such tile.
    pub fn piece(&self, tile: usize) -> usize {
        self.pieces[tile] as usize
    }

    /// Each tile's cells `(row, column)`, in reading order.
    pub fn cells(&self) -> Vec<Vec<(usize, usize)>> {
        let mut tiles = vec![Vec::new(); self.tiles()];
        for (at, &label) in self.labels.iter().enumerate().filter(|square| *square.1 != 0) {
            tiles[label as usize - 1].push((at / self.width, at % self.width));
        }
        tiles
    }
}
