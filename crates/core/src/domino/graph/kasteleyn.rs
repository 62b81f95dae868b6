//! A component's cells and the edges between them, in room that follows the cells and not the box.
//!
//! # Kasteleyn's signs
//!
//! Let K have a row for each black cell and a column for each white one, and an entry where a domino
//! could join them. The terms of det K are the tilings, each with the sign of its permutation. The
//! entries get signs that cancel those, so that |det K| is the count.
//!
//! A flat domino gets +. An upright one gets − if an odd number of cells lie left of its upper cell,
//! in that row. Gaps are not counted, which is what keeps the rule right round holes:
//!
//! ```text
//!     a + b + c      Under a: no cell to the left, so +.
//!     +       +      Under c: a and b, so +.
//!     d   .   e      Under d: none, so +.
//!     +       −      Under e: only d, so −. Counting the gap would give +.
//!     f + g + h
//! ```
//!
//! Why it works: two tilings differ by cycles. Sliding a cycle of 2k cells is a k-cycle of the
//! permutation, of sign (−1)^(k − 1), so the cycle's entries must multiply to that too. The ring has k = 4,
//! and one minus. In general, pair off the cycle's upright edges that hang from one row, from left to
//! right. A pair's signs multiply to −1 for each cell from the first's column up to the second's, which are
//! the cells whose bottom right corner is inside the cycle. Those number its area, which
//! by Pick's theorem is k − 1 plus the cells inside it. The cells inside are tiled among themselves, so they are even in number, and drop out.

use super::component::Component;
use crate::control::{Control, Stoppable};
use crate::domino::grid::{Domino, Lattice};
use crate::domino::weights::Weights;

/// Colours, by the parity of a cell's row and column in its component.
pub(crate) const BLACK: usize = 0;
pub(crate) const WHITE: usize = 1;

/// Directions, clockwise.
pub(crate) const EAST: usize = 0;
pub(crate) const SOUTH: usize = 1;
pub(crate) const WEST: usize = 2;
pub(crate) const NORTH: usize = 3;

/// In place of a direction: the cell has no domino yet.
pub(crate) const BARE: u8 = 4;

/// No neighbour.
pub(crate) const NONE: u32 = u32::MAX;

/// A row, a column and the direction of the cell's domino, in a word that sorts in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(u64);

impl Cell {
    pub(crate) fn new((row, column): (usize, usize), direction: u8) -> Self {
        Self((row as u64) << 33 | (column as u64) << 3 | u64::from(direction))
    }

    fn place(self) -> (u32, u32) {
        ((self.0 >> 33) as u32, (self.0 >> 3) as u32 % (1 << 30))
    }
}

/// Which dominoes are edges; `None` for all.
type Filter<'a> = Option<&'a dyn Fn(Domino) -> bool>;

/// The cells of each colour are numbered in reading order.
pub(crate) struct Graph {
    /// By colour: each cell's row and column.
    pub(crate) places: [Vec<(u32, u32)>; 2],
    /// By colour: each cell's neighbour in each direction.
    pub(crate) neighbours: [Vec<[u32; 4]>; 2],
    /// For each black cell, whether the edge in each direction has a minus.
    pub(crate) is_negative: Vec<[bool; 4]>,
    /// For each black cell, the direction of its domino in the known tiling.
    pub(crate) tiling: Vec<u8>,
    pub(crate) lattice: Lattice,
}

impl Graph {
    /// With an edge for each domino, unless it has the weight 0. Time: a sort of the cells.
    pub(crate) fn new(
        of: &Component,
        weights: Option<&Weights>,
        control: &Control,
    ) -> Stoppable<Self> {
        let weights = weights.filter(|weights| weights.has_zero());
        let is_allowed = |domino| weights.is_none_or(|weights| weights.allows(of.place(domino)));
        let mut cells: Vec<Cell> = Vec::with_capacity(2 * of.tiling.len());
        for &domino in &of.tiling {
            let ways = match domino.upright {
                _ if !is_allowed(domino) => [BARE; 2],
                true => [SOUTH as u8, NORTH as u8],
                false => [EAST as u8, WEST as u8],
            };
            cells.extend(domino.cells().into_iter().zip(ways).map(|(at, way)| Cell::new(at, way)));
        }
        control.check()?;
        cells.sort_unstable();
        Self::of_cells(&cells, of.lattice, weights.and(Some(&is_allowed)), control)
    }

    /// From cells in reading order, as many of one colour as of the other.
    pub(crate) fn of_cells(
        cells: &[Cell],
        lattice: Lattice,
        edges: Filter,
        control: &Control,
    ) -> Stoppable<Self> {
        let is_allowed =
            |domino| lattice.joins(domino) && edges.is_none_or(|is_allowed| is_allowed(domino));
        let len = cells.len() / 2;
        let mut graph = Self {
            places: [Vec::with_capacity(len), Vec::with_capacity(len)],
            neighbours: [vec![[NONE; 4]; len], vec![[NONE; 4]; len]],
            is_negative: vec![[false; 4]; len],
            tiling: Vec::with_capacity(len),
            lattice,
        };
        // The places and numbers of the cells in this row and in the one before.
        let (mut done, mut above) = (Vec::<((u32, u32), u32)>::new(), Vec::new());
        for cells in cells.chunk_by(|a, b| a.place().0 == b.place().0) {
            std::mem::swap(&mut done, &mut above);
            done.clear();
            control.check()?;
            let mut passed = 0;
            for cell in cells {
                let (row, column) = cell.place();
                let colour = (row + column) as usize % 2;
                let number = graph.places[colour].len() as u32;
                graph.places[colour].push((row, column));
                graph.tiling.extend((colour == BLACK).then_some(cell.0 as u8 % 8));
                if let Some(&((_, before), other)) = done.last()
                    && before + 1 == column
                    && is_allowed(Domino { row, column: before, upright: false })
                {
                    graph.join(colour, number, WEST, other, false);
                }
                passed += above[passed..].iter().take_while(|cell| cell.0.1 < column).count();
                if let Some(&(place, other)) = above.get(passed)
                    && (place.0 + 1, place.1) == (row, column)
                    && is_allowed(Domino { row: place.0, column, upright: true })
                {
                    graph.join(colour, number, NORTH, other, passed % 2 == 1);
                }
                done.push(((row, column), number));
            }
        }
        Ok(graph)
    }

    fn join(&mut self, colour: usize, cell: u32, direction: usize, other: u32, is_negative: bool) {
        self.neighbours[colour][cell as usize][direction] = other;
        self.neighbours[1 - colour][other as usize][direction ^ 2] = cell;
        let (black, towards) =
            if colour == BLACK { (cell, direction) } else { (other, direction ^ 2) };
        self.is_negative[black as usize][towards] = is_negative;
    }

    /// The number of cells of either colour.
    pub(crate) fn len(&self) -> usize {
        self.tiling.len()
    }

    /// The direction and the white cell of each of a black cell's edges.
    #[inline]
    pub(crate) fn edges(&self, black: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let neighbours = self.neighbours[BLACK][black].into_iter().enumerate();
        neighbours.filter(|edge| edge.1 != NONE).map(|(way, white)| (way, white as usize))
    }

    /// Every edge, as its black cell and its direction.
    pub(crate) fn all_edges(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.len()).flat_map(|black| self.edges(black).map(move |(way, _)| (black, way)))
    }

    /// The share of these black cells that lie beside a hole or the border. It is large in thin regions.
    pub(crate) fn share_on_boundary(&self, blacks: impl ExactSizeIterator<Item = usize>) -> f64 {
        let all = blacks.len() as f64;
        blacks.filter(|&black| self.edges(black).count() < self.lattice.sides()).count() as f64
            / all
    }

    /// The count without weights is below 2 to this power.
    pub(crate) fn bits(&self) -> u64 {
        // Hadamard: a determinant is at most the product of its rows' lengths. 1.585 exceeds log₂ 3.
        let squared = |black: usize| [0.0, 0.0, 1.0, 1.585, 2.0][self.edges(black).count()];
        let hadamard = ((0..self.len()).map(squared).sum::<f64>() / 2.0) as u64 + 2;
        // A tiling differs from the known one by the border of a set of faces. Each face has a lowest right corner,
        // which is a cell with edges to the north and west.
        let is_corner = |ways: &&[u32; 4]| ways[NORTH] != NONE && ways[WEST] != NONE;
        hadamard.min(self.neighbours.iter().flatten().filter(is_corner).count() as u64 + 1)
    }

    /// Whether the known tiling has an odd number of minuses.
    pub(crate) fn has_negative_tiling(&self) -> bool {
        let minuses = self.is_negative.iter().zip(&self.tiling);
        minuses.fold(false, |is_odd, (minus, &way)| is_odd ^ minus[usize::from(way)])
    }

    /// For each white cell, the black one that shares its domino.
    pub(crate) fn mates_of_whites(&self) -> Vec<u32> {
        let mut mates = vec![NONE; self.len()];
        for ((whites, &way), black) in self.neighbours[BLACK].iter().zip(&self.tiling).zip(0..) {
            if way != BARE {
                mates[whites[usize::from(way)] as usize] = black;
            }
        }
        mates
    }

    /// The domino from a black cell in the direction of one of its edges.
    pub(crate) fn domino(&self, black: usize, direction: usize) -> Domino {
        let (row, column) = self.places[BLACK][black];
        Domino {
            row: row - u32::from(direction == NORTH),
            column: column - u32::from(direction == WEST),
            upright: direction % 2 == 1,
        }
    }

    /// The dominoes from each black cell in its direction.
    pub(crate) fn dominoes(&self, directions: &[u8]) -> impl Iterator<Item = Domino> {
        directions.iter().enumerate().map(|(black, &way)| self.domino(black, way.into()))
    }

    /// A value for each edge, by black cell and direction.
    pub(crate) fn by_edge<T: Copy>(&self, none: T, of: impl Fn(usize, usize) -> T) -> Vec<[T; 4]> {
        let row = |black: usize| {
            let mut row = [none; 4];
            self.edges(black).for_each(|(direction, _)| row[direction] = of(black, direction));
            row
        };
        (0..self.len()).map(row).collect()
    }
}
