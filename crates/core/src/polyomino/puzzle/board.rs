//! A region laid out for placing pieces.

use super::pieces::Pieces;
use crate::domino::Region;

/// A piece's size and supply.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) size: u64,
    pub(crate) least: u64,
    /// `u64::MAX` if there is no bound, or one that the region is too small to reach.
    pub(crate) most: u64,
}

impl Kind {
    pub(crate) fn is_limited(self) -> bool {
        self.least > 0 || self.most < u64::MAX
    }
}

/// A piece in one orientation.
pub(crate) struct Shape {
    pub(crate) piece: usize,
    /// From its first square to each of its squares, in rising order.
    pub(crate) offsets: Vec<usize>,
    /// How far its first square lies from its left edge.
    pub(crate) indent: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Placement {
    /// Its first square.
    pub(crate) anchor: u32,
    pub(crate) shape: u32,
}

/// The squares of the least box round a region, numbered in reading order. Each row ends with a gap. A piece is connected,
/// so it can't wrap round that, and a shape is the same offsets everywhere.
pub(crate) struct Board {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) is_cell: Vec<bool>,
    pub(crate) cells: usize,
    pub(crate) kinds: Vec<Kind>,
    /// Those that fit the box, by piece and then by their offsets.
    pub(crate) shapes: Vec<Shape>,
    pub(crate) is_one_sided: bool,
    /// The region's own box, as columns and rows.
    pub(crate) outer: (usize, usize),
    corner: (usize, usize),
    is_transposed: bool,
}

impl Board {
    pub(crate) fn new(region: &Region, pieces: &Pieces) -> Self {
        Self::laid(region, pieces, false)
    }

    /// Transposed if that makes the rows shorter, since counts are exponential in their length.
    pub(crate) fn narrow(region: &Region, pieces: &Pieces) -> Self {
        let (mut in_row, mut in_column) = (vec![0u32; region.height()], vec![0u32; region.width()]);
        for (row, column) in region.places() {
            in_row[row] += 1;
            in_column[column] += 1;
        }
        let bulk = |lines: &[u32]| {
            (
                lines.iter().max().copied(),
                lines.iter().map(|&len| u64::from(len).pow(2)).sum::<u64>(),
            )
        };
        Self::laid(region, pieces, bulk(&in_column) < bulk(&in_row))
    }

    fn laid(region: &Region, pieces: &Pieces, is_transposed: bool) -> Self {
        let turned = |(row, column)| if is_transposed { (column, row) } else { (row, column) };
        let (mut corner, mut end) = (turned(region.places().next().unwrap_or((0, 0))), (0, 0));
        for (row, column) in region.places().map(turned) {
            corner = (corner.0.min(row), corner.1.min(column));
            end = (end.0.max(row + 1), end.1.max(column + 1));
        }
        let (height, width, cells) = (end.0 - corner.0, end.1 - corner.1, region.cells());
        let mut is_cell = vec![false; height * (width + 1)];
        for (row, column) in region.places().map(turned) {
            is_cell[(row - corner.0) * (width + 1) + column - corner.1] = true;
        }
        let (mut kinds, mut shapes) = (Vec::new(), Vec::new());
        for (piece, polyomino) in pieces.all().iter().enumerate() {
            let (size, supply) = (polyomino.size() as u64, polyomino.supply());
            let binds = |&most: &u64| supply.least() > 0 || most < cells as u64 / size;
            kinds.push(Kind {
                size,
                least: supply.least(),
                most: supply.most().filter(binds).unwrap_or(u64::MAX),
            });
            for orientation in &polyomino.orientations {
                let cells = orientation.iter().copied().map(turned);
                if cells.clone().all(|(row, column)| row < height && column < width) {
                    let mut squares =
                        Vec::from_iter(cells.map(|(row, column)| row * (width + 1) + column));
                    squares.sort_unstable();
                    shapes.push(Shape {
                        piece,
                        indent: squares[0],
                        offsets: squares.iter().map(|square| square - squares[0]).collect(),
                    });
                }
            }
        }
        shapes.sort_by(|a, b| (a.piece, &a.offsets).cmp(&(b.piece, &b.offsets)));
        let (is_one_sided, outer) = (pieces.is_one_sided(), (region.width(), region.height()));
        Self {
            width,
            height,
            is_cell,
            cells,
            kinds,
            shapes,
            is_one_sided,
            outer,
            corner,
            is_transposed,
        }
    }

    /// From a square to the one below it.
    pub(crate) fn stride(&self) -> usize {
        self.width + 1
    }

    pub(crate) fn row_and_column(&self, square: usize) -> (usize, usize) {
        (square / self.stride(), square % self.stride())
    }

    /// A square's row and column in the region's own box.
    pub(crate) fn outer_place(&self, square: usize) -> (usize, usize) {
        let (row, column) = self.row_and_column(square);
        let (row, column) = (row + self.corner.0, column + self.corner.1);
        if self.is_transposed { (column, row) } else { (row, column) }
    }

    /// Its index there.
    pub(crate) fn outer_index(&self, square: usize) -> usize {
        let (row, column) = self.outer_place(square);
        row * self.outer.0 + column
    }

    /// The four squares that share a side with it, whether or not they are on the board.
    pub(crate) fn beside(&self, square: usize) -> [usize; 4] {
        let stride = self.stride();
        [square + 1, square + stride, square.wrapping_sub(1), square.wrapping_sub(stride)]
    }

    /// Any number may be asked about, so a step off the board can just wrap.
    #[inline]
    pub(crate) fn has(&self, square: usize) -> bool {
        self.is_cell.get(square) == Some(&true)
    }

    pub(crate) fn all_cells(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.is_cell.len()).filter(|&square| self.is_cell[square])
    }

    /// The cells within so many rows and columns of a square.
    pub(crate) fn window(&self, square: usize, radius: usize) -> impl Iterator<Item = usize> {
        let (row, column) = self.row_and_column(square);
        let near = move |line: usize, lines: usize| {
            line.saturating_sub(radius)..lines.min(line + radius + 1)
        };
        let in_row =
            move |row| near(column, self.width).map(move |column| row * self.stride() + column);
        near(row, self.height).flat_map(in_row).filter(|&square| self.is_cell[square])
    }

    #[inline]
    pub(crate) fn squares(&self, placement: Placement) -> impl Iterator<Item = usize> + Clone {
        let offsets = &self.shapes[placement.shape as usize].offsets;
        offsets.iter().map(move |offset| placement.anchor as usize + offset)
    }

    #[inline]
    pub(crate) fn piece(&self, placement: Placement) -> usize {
        self.shapes[placement.shape as usize].piece
    }

    /// The placements in the region whose first cell this is.
    pub(crate) fn starting_at(&self, cell: usize) -> impl Iterator<Item = Placement> {
        let all = (0..self.shapes.len() as u32)
            .map(move |shape| Placement { anchor: cell as u32, shape });
        all.filter(|&placement| self.squares(placement).all(|square| self.has(square)))
    }

    /// The placements that have this cell, and only cells for which `is_free` holds.
    #[inline]
    pub(crate) fn covering(
        &self,
        cell: usize,
        is_free: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = Placement> {
        let all = self.shapes.iter().zip(0..).flat_map(move |(Shape { offsets, .. }, shape)| {
            let anchors = offsets.iter().filter_map(move |&offset| cell.checked_sub(offset));
            anchors.map(move |anchor| Placement { anchor: anchor as u32, shape })
        });
        all.filter(move |&placement| {
            self.squares(placement).all(|square| self.has(square) && is_free(square))
        })
    }

    /// The cells, less those of the copies that must be used. For a board whose cells add up.
    pub(crate) fn slack(&self) -> u64 {
        self.cells as u64 - self.kinds.iter().map(|kind| kind.least * kind.size).sum::<u64>()
    }

    pub(crate) fn has_limits(&self) -> bool {
        self.kinds.iter().any(|kind| kind.is_limited())
    }
}
