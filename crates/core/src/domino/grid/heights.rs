//! The height function of a tiling, or its mean over all tilings.

use std::collections::VecDeque;
use std::ops::{Add, Mul, Sub};

use super::domino::Domino;
use super::lattice::Lattice;
use super::packing::{Cover, Packing};
use super::region::Region;

/// No height is this low, since each is reached from 0 by steps of 1 among fewer corners.
const NO_HEIGHT: i32 = i32::MIN;

/// From a corner, as rows and columns: the next corner, and the cells on the left and on the right of the way there.
type Step = [(isize, isize); 3];

/// East and south. Each is also taken backwards.
const SQUARE_STEPS: &[Step] = &[[(0, 1), (-1, 0), (0, 0)], [(1, 0), (0, 0), (0, -1)]];
/// East, south-east and south-west.
const TRIANGULAR_STEPS: &[Step] =
    &[[(0, 2), (-1, 0), (0, 0)], [(1, 1), (0, 0), (0, -1)], [(1, -1), (0, -1), (0, -2)]];

/// Why a packing has no heights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HeightsError {
    /// The packing is no tiling.
    #[error("the cell in row {row}, column {column}, counting from 0, is uncovered")]
    #[non_exhaustive]
    Uncovered {
        /// The row of the first such cell, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
    },
    /// A hole has more squares of one colour, so a walk round it ends at another height.
    #[error(
        "the hole in row {row}, column {column}, counting from 0, has {dark} dark and {light} light cells"
    )]
    #[non_exhaustive]
    UnbalancedHole {
        /// The row of the hole's first square, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
        /// The hole's squares that have the colour of the box's top left one, or its triangles that point up.
        dark: usize,
        /// Its other squares.
        light: usize,
    },
}

/// A height at each corner of a tiling's cells, from [`Packing::heights`], or with `f64` the mean of all tilings' heights.
///
/// Among triangles, a column of corners is half a side wide, so every other entry is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heights<T = i32> {
    columns: usize,
    values: Vec<T>,
}

impl<T: Copy + PartialEq + From<i32>> Heights<T> {
    /// The corners in a row: one more than the box's columns, or among triangles two more.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The rows of corners: one more than the box's.
    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    /// The height at a square's top left corner, if that touches a cell.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> Option<T> {
        let height = self.values.get(row.checked_mul(self.columns)?..)?.get(column)?;
        (column < self.columns && *height != NO_HEIGHT.into()).then_some(*height)
    }
}

impl Packing {
    /// Thurston's height function.
    ///
    /// The box's top left square is dark. A step along a cell's side with a dark square on its left adds 1,
    /// or −3 if it crosses a domino. With a `^` on its left it adds 1, or −2 if it crosses a lozenge. In each connected set of corners, the first in reading order is 0.
    ///
    /// ```
    /// # use gridproof_core as gridproof;
    /// # use gridproof::domino::Region;
    /// let heights = Region::rectangle(2, 1)?.tile().heights()?;
    /// assert_eq!([0, 1, 2].map(|column| heights.get(1, column)), [Some(1), Some(2), Some(1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a cell is uncovered, or a hole has more squares of one colour. Squares that meet only at a
    /// corner are not one hole.
    pub fn heights(&self) -> Result<Heights, HeightsError> {
        let is_cell = |row, column| self.cover(row, column) != Cover::Gap;
        let (width, height, lattice) = (self.width(), self.height(), self.lattice());
        let surface = Surface { width, height, lattice, is_cell };
        if self.uncovered() > 0
            && let Some((row, column)) =
                surface.places().find(|&(row, column)| self.cover(row, column) == Cover::Bare)
        {
            return Err(HeightsError::Uncovered { row, column });
        }
        surface.heights(|Domino { row, column, upright }| {
            let first_half = if upright { Cover::Top } else { Cover::Left };
            i32::from(self.cover(row as usize, column as usize) == first_half)
        })
    }
}

impl Region {
    /// Whether its tilings, if it has any, have heights.
    ///
    /// # Errors
    /// If a hole has more cells of one colour.
    pub fn check_holes(&self) -> Result<(), HeightsError> {
        self.surface().check_holes()
    }

    pub(crate) fn surface(&self) -> Surface<impl Fn(usize, usize) -> bool> {
        let (width, height, lattice) = (self.width(), self.height(), self.lattice());
        Surface { width, height, lattice, is_cell: |row, column| self.contains(row, column) }
    }
}

/// The cells that heights are on.
pub(crate) struct Surface<F> {
    width: usize,
    height: usize,
    lattice: Lattice,
    is_cell: F,
}

impl<F: Fn(usize, usize) -> bool> Surface<F> {
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.height).flat_map(|row| (0..self.width).map(move |column| (row, column)))
    }

    /// Heights are linear in the dominoes, so each one's `chance` gives their mean.
    pub(crate) fn heights<T>(
        &self,
        chance: impl Fn(Domino) -> T,
    ) -> Result<Heights<T>, HeightsError>
    where
        T: Copy + PartialEq + From<i32> + Into<f64>,
        T: Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
    {
        let (lattice, columns) = (self.lattice, self.lattice.corner_columns(self.width));
        let steps = if lattice.is_triangular() { TRIANGULAR_STEPS } else { SQUARE_STEPS };
        let moved = |(row, column): (usize, usize), (down, right): (isize, isize)| {
            (row.wrapping_add_signed(down), column.wrapping_add_signed(right))
        };
        // `None` if the step touches no cell.
        let rise = |from, &[_, left, right]: &Step| {
            let (left, right) = (moved(from, left), moved(from, right));
            let crossed = match [left, right].map(|(row, column)| (self.is_cell)(row, column)) {
                [false, false] => return None,
                [true, true] => {
                    chance(Domino::new(left.min(right).0, left.min(right).1, left.0 != right.0))
                }
                _ => 0.into(),
            };
            let sign = if lattice.is_dark(left.0, left.1) { 1 } else { -1 };
            Some(T::from(sign) - T::from(sign * lattice.sides() as i32) * crossed)
        };
        let mut values = vec![T::from(NO_HEIGHT); columns * (self.height + 1)];
        let (mut pending, mut agree) = (VecDeque::new(), true);
        // A set's first corner is that of its first cell.
        for (row, column) in self.places().filter(|&(row, column)| (self.is_cell)(row, column)) {
            let start = lattice.corners(row, column).next();
            if let Some(at) = start.filter(|at| values[at.0 * columns + at.1] == NO_HEIGHT.into()) {
                values[at.0 * columns + at.1] = 0.into();
                pending.push_back(at);
            }
            while let Some(at) = pending.pop_front() {
                let here = values[at.0 * columns + at.1];
                let mut reach = |to: (usize, usize), height: T| {
                    let known = &mut values[to.0 * columns + to.1];
                    if *known == NO_HEIGHT.into() {
                        *known = height;
                        pending.push_back(to);
                    }
                    // A walk round a hole misses by a multiple of a cell's sides.
                    agree &= (*known - height).into().abs() < 1.0;
                };
                for step @ &[(down, right), ..] in steps {
                    let before = moved(at, (-down, -right));
                    rise(at, step).inspect(|&rise| reach(moved(at, step[0]), here + rise));
                    rise(before, step).inspect(|&rise| reach(before, here - rise));
                }
            }
        }
        if !agree {
            self.check_holes()?;
        }
        Ok(Heights { columns, values })
    }

    fn check_holes(&self) -> Result<(), HeightsError> {
        let mut seen = vec![false; self.width * self.height];
        self.places().try_for_each(|(row, column)| self.check_hole(row, column, &mut seen))
    }

    /// Fails if an unseen gap starts here that is enclosed, and has more cells of one colour.
    fn check_hole(&self, row: usize, column: usize, seen: &mut [bool]) -> Result<(), HeightsError> {
        let (mut pending, mut colours, mut is_enclosed) = (VecDeque::new(), [0, 0], true);
        let mut next = Some((row, column));
        while let Some((row, column)) = next {
            if row >= self.height || column >= self.width {
                is_enclosed = false;
            } else if !(self.is_cell)(row, column)
                && !std::mem::replace(&mut seen[row * self.width + column], true)
            {
                colours[usize::from(!self.lattice.is_dark(row, column))] += 1;
                pending.extend(self.lattice.neighbours(row, column));
            }
            next = pending.pop_front();
        }
        match colours {
            [dark, light] if is_enclosed && dark != light => {
                Err(HeightsError::UnbalancedHole { row, column, dark, light })
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::domino::naive::Listing;
    use crate::domino::weights::Weights;

    type Corner = (isize, isize);

    /// By the definition: every step along every cell's side, repeated until nothing changes.
    fn naive(packing: &Packing) -> Option<BTreeMap<Corner, i32>> {
        let mut steps = Vec::new();
        for row in 0..packing.height() as isize {
            for column in 0..packing.width() as isize {
                let cover = packing.cover(row as usize, column as usize);
                // Anticlockwise, so that the cell is on the left.
                let round =
                    [(row, column), (row + 1, column), (row + 1, column + 1), (row, column + 1)];
                let crossing = [Cover::Right, Cover::Top, Cover::Left, Cover::Bottom];
                for side in (0..4).filter(|_| cover != Cover::Gap) {
                    let rise = if cover == crossing[side] { -3 } else { 1 };
                    let rise = if (row + column) % 2 == 0 { rise } else { -rise };
                    let (from, to) = (round[side], round[(side + 1) % 4]);
                    steps.extend([(from, to, rise), (to, from, -rise)]);
                }
            }
        }
        let mut heights = BTreeMap::new();
        while let Some(first) =
            steps.iter().map(|step| step.0).filter(|at| !heights.contains_key(at)).min()
        {
            heights.insert(first, 0);
            while let Some((from, to, rise)) = steps
                .iter()
                .find(|step| heights.contains_key(&step.0) && !heights.contains_key(&step.1))
            {
                heights.insert(*to, heights[from] + rise);
            }
        }
        steps.iter().all(|(from, to, rise)| heights[to] == heights[from] + rise).then_some(heights)
    }

    fn listed(heights: &Heights) -> BTreeMap<Corner, i32> {
        let corners = (0..heights.rows())
            .flat_map(|row| (0..heights.columns()).map(move |column| (row, column)));
        corners
            .filter_map(|(row, column)| {
                Some(((row as isize, column as isize), heights.get(row, column)?))
            })
            .collect()
    }

    #[test]
    fn scattered_dominoes_match_the_definition() {
        let (mut rng, mut refused) = (ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..600 {
            let (width, height) = (rng.random_range(0..9), rng.random_range(0..9));
            let (mut region, mut tiling) = (Region::empty(width, height).unwrap(), Vec::new());
            for _ in 0..rng.random_range(0..=2 * width * height) {
                let (row, column, upright) =
                    (rng.random_range(0..height), rng.random_range(0..width), rng.random());
                let halves =
                    [(row, column), if upright { (row + 1, column) } else { (row, column + 1) }];
                if halves.iter().all(|&(row, column)| {
                    row < height && column < width && !region.contains(row, column)
                }) {
                    halves.iter().for_each(|&(row, column)| region.add_if(true, row, column));
                    tiling.push(Domino { row: row as u32, column: column as u32, upright });
                }
            }
            let packing = Packing::from_dominoes(width, height, tiling);
            assert_eq!(
                packing.heights().ok().map(|heights| listed(&heights)),
                naive(&packing),
                "{packing}"
            );
            refused += usize::from(packing.heights().is_err());
        }
        assert!((60..540).contains(&refused), "{refused}");
    }

    #[test]
    fn a_cube_raises_its_middle_corner_by_three() {
        let listing = Listing::new(&Region::hexagon(1, 1, 1).unwrap(), &Weights::default());
        for (tiling, _) in &listing.tilings {
            let packing = listing.packing(tiling);
            let middle = if packing.to_string() == "RrB\nlLb\n" { 2 } else { -1 };
            let border =
                [((0, 1), 0), ((0, 3), 1), ((1, 0), 1), ((1, 4), 0), ((2, 1), 0), ((2, 3), 1)];
            let expected = BTreeMap::from_iter(border.into_iter().chain([((1, 2), middle)]));
            assert_eq!(listed(&packing.heights().unwrap()), expected, "{packing}");
        }
    }

    #[test]
    fn the_sums_of_a_diamonds_heights_have_the_known_distribution() {
        let (diamond, mut sums) = (Region::aztec(3).unwrap(), BTreeMap::<i32, u32>::new());
        for (tiling, _) in Listing::new(&diamond, &Weights::default()).tilings {
            let heights = Packing::from_dominoes(6, 6, tiling).heights().unwrap();
            *sums.entry(listed(&heights).values().sum()).or_default() += 1;
        }
        assert!(sums.into_values().eq([1, 3, 3, 3, 6, 7, 6, 6, 6, 7, 6, 3, 3, 3, 1]));
    }
}
