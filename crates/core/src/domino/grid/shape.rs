//! The two shapes that have formulas of their own: the Aztec diamond, and the hexagon of triangles.

use super::domino::{Domino, Tiling};
use super::lattice::Lattice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    /// By its order.
    Diamond(usize),
    Hexagon(Hexagon),
}

/// Its tilings are families of paths from the top side to the bottom one, along the lozenges that have level sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hexagon {
    /// From the top one, clockwise: the paths, their steps to the right, and their steps to the left.
    pub(crate) sides: [usize; 3],
    /// The top left of its own box.
    corner: (usize, usize),
    lattice: Lattice,
}

/// The first column and the end of a diamond's row.
pub(super) fn diamond_row(order: usize, row: usize) -> (usize, usize) {
    let margin = (2 * row + 1).abs_diff(2 * order) / 2;
    (margin, 2 * order - margin)
}

/// The same for a hexagon.
pub(super) fn hexagon_row([a, b, c]: [usize; 3], row: usize) -> (usize, usize) {
    ((2 * row + 1).abs_diff(2 * c) / 2, c + 2 * a + b - 1 - (2 * row + 1).abs_diff(2 * b) / 2)
}

impl Shape {
    /// What so many cells make. A diamond must fill its box.
    pub(crate) fn of<Cells: Iterator<Item = (usize, usize)>>(
        lattice: Lattice,
        (width, height, count): (usize, usize, usize),
        cells: impl Fn() -> Cells,
    ) -> Option<Self> {
        if lattice.is_triangular() {
            let upright = || cells().map(|cell| lattice.upright(cell));
            return Hexagon::of(lattice, count, upright).map(Self::Hexagon);
        }
        let order = width / 2;
        let is_inside = |(row, column)| {
            let (start, end) = diamond_row(order, row);
            (start..end).contains(&column)
        };
        let fits = order > 0 && (width, height, count) == (2 * order, width, width * (order + 1));
        (fits && cells().all(is_inside)).then_some(Self::Diamond(order))
    }

    /// The lowest tiling or the highest, in no set order.
    pub(crate) fn extreme(self, is_first: bool) -> Tiling {
        match self {
            Self::Diamond(order) => {
                let mut tiling = Vec::with_capacity(order * (order + 1));
                for row in 0..2 * order {
                    let (start, end) = diamond_row(order, row);
                    let flat = (start..end).step_by(2).map(|at| Domino::new(row, at, false));
                    tiling.extend(flat.map(|it| if is_first { it } else { it.transposed() }));
                }
                tiling
            }
            Self::Hexagon(hexagon @ Hexagon { sides: [_, b, c], .. }) => hexagon
                .tiling(|row, path| path + if is_first { row.min(b) } else { row.max(c) - c }),
        }
    }
}

impl Hexagon {
    fn of<Cells: Iterator<Item = (usize, usize)>>(
        lattice: Lattice,
        count: usize,
        cells: impl Fn() -> Cells,
    ) -> Option<Self> {
        let ((top, first), bottom) = (cells().min()?, cells().max()?.0);
        let last = cells().filter(|cell| cell.0 == top).max()?.1;
        let left = cells().map(|cell| cell.1).min()?;
        let (a, c) = ((last - first) / 2, first - left + 1);
        let sides @ [_, b, _] = [a, (bottom + 1 - top).checked_sub(c)?, c];
        let is_inside = |(row, column): (usize, usize)| {
            let (start, end) = hexagon_row(sides, row - top);
            (start..end).contains(&(column - left))
        };
        let fits = a * b > 0 && count == 2 * (a * b + b * c + c * a) && lattice.is_dark(top, first);
        (fits && cells().all(is_inside)).then_some(Self { sides, corner: (top, left), lattice })
    }

    /// `place` gives a path's number plus its steps to the right, above a row.
    pub(crate) fn tiling(self, place: impl Fn(usize, usize) -> usize) -> Tiling {
        let Self { sides: sides @ [a, b, c], corner: (top, left), lattice } = self;
        let mut tiling = Vec::with_capacity(a * b + b * c + c * a);
        let mut lay = |row: usize, column: usize, is_upright: bool| {
            let [first, second] = [(0, 0), (usize::from(is_upright), usize::from(!is_upright))]
                .map(|(down, right)| lattice.upright((top + row + down, left + column + right)));
            tiling.push(Domino::new(first.0, first.1, first.1 == second.1));
        };
        for row in 0..b + c {
            let (mut next, end) = hexagon_row(sides, row);
            for path in 0..=a {
                let start = match path < a {
                    true => c + place(row, path) + place(row + 1, path) - row - 1,
                    false => end,
                };
                // Between the paths, each ^ goes with the v below it.
                let first_up = next + (row + next + c + 1) % 2;
                (first_up..start).step_by(2).for_each(|column| lay(row, column, true));
                if path < a {
                    lay(row, start, false);
                }
                next = start + 2;
            }
        }
        tiling
    }
}
