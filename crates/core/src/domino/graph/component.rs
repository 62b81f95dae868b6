//! A component of a region that is tiled independently of the rest.

use crate::domino::grid::{Domino, Lattice, Region, Shape};

/// A connected set of cells, given by one of its tilings. It is cropped, and transposed if it was wider than high.
/// Triangles may get an empty first column, so that those which point up are black. That keeps a sweep short.
#[derive(Clone, Debug)]
pub(crate) struct Component {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) tiling: Vec<Domino>,
    /// In its own rows and columns.
    pub(crate) lattice: Lattice,
    pub(crate) shape: Option<Shape>,
    top: u32,
    left: u32,
    is_transposed: bool,
}

impl Component {
    pub(crate) fn new(mut tiling: Vec<Domino>, lattice: Lattice) -> Self {
        let cells = || tiling.iter().flat_map(|domino| domino.cells());
        let (top, left) = cells().fold((!0, !0), |(y, x), cell| (cell.0.min(y), cell.1.min(x)));
        let (bottom, right) = cells().fold((0, 0), |(y, x), cell| (cell.0.max(y), cell.1.max(x)));
        let (height, width) = (bottom + 1 - top, right + 1 - left);
        let is_transposed = width > height;
        let margin = u32::from(lattice.is_triangular() && !lattice.is_dark(top, left));
        let (above, beside) = if is_transposed { (margin, 0) } else { (0, margin) };
        let (top, left) = ((top as u32).wrapping_sub(above), (left as u32).wrapping_sub(beside));
        for domino in &mut tiling {
            let (row, column) = (domino.row.wrapping_sub(top), domino.column.wrapping_sub(left));
            let moved = Domino { row, column, ..*domino };
            *domino = if is_transposed { moved.transposed() } else { moved };
        }
        let (width, height) = (width.min(height) + margin as usize, width.max(height));
        let lattice = lattice.seen_from_dark(is_transposed);
        let cells = || tiling.iter().flat_map(|domino| domino.cells());
        let shape = Shape::of(lattice, (width, height, 2 * tiling.len()), cells);
        Self { width, height, tiling, lattice, shape, top, left, is_transposed }
    }

    /// Where a domino of this component lies in the region that the component came from.
    pub(crate) fn place(&self, domino: Domino) -> Domino {
        let domino = if self.is_transposed { domino.transposed() } else { domino };
        let (row, column) =
            (domino.row.wrapping_add(self.top), domino.column.wrapping_add(self.left));
        Domino { row, column, ..domino }
    }

    /// The domino's [tilt](Lattice::tilt) on the region's lattice, taken the short way across so that it stays small.
    pub(crate) fn tilt(&self, domino: Domino, lattice: Lattice) -> i64 {
        let first = if self.is_transposed { self.top } else { self.left };
        lattice.tilt(
            self.place(domino),
            self.is_transposed,
            first.wrapping_add(self.width as u32 / 2),
        )
    }

    /// That of a whole tiling, which is its volume plus a constant.
    pub(crate) fn tilts(&self, tiling: &[Domino], lattice: Lattice) -> i64 {
        tiling.iter().map(|&domino| self.tilt(domino, lattice)).sum()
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
        match self.shape? {
            Shape::Diamond(order) => Some(order),
            Shape::Hexagon(_) => None,
        }
    }
}
