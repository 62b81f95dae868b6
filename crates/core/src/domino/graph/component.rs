//! A component of a region that is tiled independently of the rest.

use crate::domino::grid::{Domino, Region};

/// A connected set of cells, given by one of its tilings. It is cropped, and transposed if it was wider than high.
#[derive(Clone, Debug)]
pub(crate) struct Component {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) tiling: Vec<Domino>,
    top: u32,
    left: u32,
    is_transposed: bool,
}

impl Component {
    pub(crate) fn new(mut tiling: Vec<Domino>) -> Self {
        let cells = || tiling.iter().flat_map(|domino| domino.cells());
        let (top, left) = cells().fold((!0, !0), |(y, x), cell| (cell.0.min(y), cell.1.min(x)));
        let (bottom, right) = cells().fold((0, 0), |(y, x), cell| (cell.0.max(y), cell.1.max(x)));
        let (height, width) = (bottom + 1 - top, right + 1 - left);
        let (top, left, is_transposed) = (top as u32, left as u32, width > height);
        for domino in &mut tiling {
            let moved = Domino { row: domino.row - top, column: domino.column - left, ..*domino };
            *domino = if is_transposed { moved.transposed() } else { moved };
        }
        let (width, height) = (width.min(height), width.max(height));
        Self { width, height, tiling, top, left, is_transposed }
    }

    /// Where a domino of this component lies in the region that the component came from.
    pub(crate) fn place(&self, domino: Domino) -> Domino {
        let domino = if self.is_transposed { domino.transposed() } else { domino };
        Domino { row: domino.row + self.top, column: domino.column + self.left, ..domino }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.tiling.iter().flat_map(|domino| domino.cells())
    }

    /// This takes a bit for each cell of the box.
    pub(crate) fn region(&self) -> Region {
        let mut region = Region::empty(self.width, self.height)
            .expect("a component is no larger than its region");
        self.cells().for_each(|(row, column)| region.add_if(true, row, column));
        region
    }

    /// The order of the Aztec diamond that this is, if it is one.
    pub(crate) fn diamond_order(&self) -> Option<usize> {
        let (side, order) = (self.width, self.width / 2);
        let from_middle = |line: usize| (2 * line + 1).abs_diff(side);
        let is_diamond = (self.height, self.tiling.len()) == (2 * order, order * (order + 1))
            && self.cells().all(|(row, column)| from_middle(row) + from_middle(column) <= side);
        is_diamond.then_some(order)
    }
}
