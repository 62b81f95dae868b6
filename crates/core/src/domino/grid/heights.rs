//! A tiling's height function.

use std::collections::VecDeque;

use super::domino::beside;
use super::packing::{Cover, Packing};

/// No height is this low, since each is reached from 0 by steps of 1 among fewer corners.
const NO_HEIGHT: i32 = i32::MIN;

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
        "the hole in row {row}, column {column}, counting from 0, has {dark} dark and {light} light squares"
    )]
    #[non_exhaustive]
    UnbalancedHole {
        /// The row of the hole's first square, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
        /// The hole's squares that have the colour of the box's top left one.
        dark: usize,
        /// Its other squares.
        light: usize,
    },
}

/// A height at each corner of a tiling's cells, from [`Packing::heights`]. It takes four bytes for
/// each corner of the box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heights {
    columns: usize,
    values: Vec<i32>,
}

impl Heights {
    /// The corners in a row: one more than the box's columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The rows of corners: one more than the box's.
    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    /// The height at a square's top left corner, if that touches a cell.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> Option<i32> {
        let height = self.values.get(row.checked_mul(self.columns)?..)?.get(column)?;
        (column < self.columns && *height != NO_HEIGHT).then_some(*height)
    }
}

impl Packing {
    /// Thurston's height function.
    ///
    /// The box's top left square is dark. A step along a cell's side with a dark square on its left adds 1,
    /// or −3 if it crosses a domino. In each connected set of corners, the first in reading order is 0.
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
        let squares = || {
            (0..self.height()).flat_map(|row| (0..self.width()).map(move |column| (row, column)))
        };
        if self.uncovered() > 0
            && let Some((row, column)) =
                squares().find(|&(row, column)| self.cover(row, column) == Cover::Bare)
        {
            return Err(HeightsError::Uncovered { row, column });
        }
        let columns = self.width() + 1;
        let mut heights =
            Heights { columns, values: vec![NO_HEIGHT; columns * (self.height() + 1)] };
        let (mut pending, mut agree) = (VecDeque::new(), true);
        // A set's first corner is the top left one of its first cell.
        for (row, column) in squares() {
            if heights.values[row * columns + column] == NO_HEIGHT
                && self.cover(row, column) != Cover::Gap
            {
                heights.values[row * columns + column] = 0;
                pending.push_back((row, column));
                agree &= self.spread(&mut heights, &mut pending);
            }
        }
        if !agree {
            let mut seen = vec![false; self.width() * self.height()];
            squares().try_for_each(|(row, column)| self.check_hole(row, column, &mut seen))?;
        }
        Ok(heights)
    }

    /// Walks along the dominoes' borders, which reach every corner. Returns whether all walks agree.
    fn spread(&self, heights: &mut Heights, pending: &mut VecDeque<(usize, usize)>) -> bool {
        let mut agree = true;
        while let Some((row, column)) = pending.pop_front() {
            let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            let [north_west, north_east, south_west, south_east] =
                [(above, left), (above, column), (row, left), (row, column)]
                    .map(|(row, column)| self.cover(row, column));
            let is_border = |first, second, joining| {
                first != joining && (first, second) != (Cover::Gap, Cover::Gap)
            };
            let height = heights.values[row * heights.columns + column];
            let vertical_rise = if (row + column) % 2 == 0 { 1 } else { -1 };
            for (is_open, row, column, rise) in [
                (is_border(north_west, north_east, Cover::Left), above, column, vertical_rise),
                (is_border(south_west, south_east, Cover::Left), row + 1, column, vertical_rise),
                (is_border(north_west, south_west, Cover::Top), row, left, -vertical_rise),
                (is_border(north_east, south_east, Cover::Top), row, column + 1, -vertical_rise),
            ] {
                if is_open {
                    let next = &mut heights.values[row * heights.columns + column];
                    if *next == NO_HEIGHT {
                        *next = height + rise;
                        pending.push_back((row, column));
                    }
                    agree &= *next == height + rise;
                }
            }
        }
        agree
    }

    /// Fails if an unseen gap starts here that is enclosed, and has more squares of one colour.
    fn check_hole(&self, row: usize, column: usize, seen: &mut [bool]) -> Result<(), HeightsError> {
        let (mut pending, mut colours, mut is_enclosed) = (VecDeque::new(), [0, 0], true);
        let mut next = Some((row, column));
        while let Some((row, column)) = next {
            if row >= self.height() || column >= self.width() {
                is_enclosed = false;
            } else if self.cover(row, column) == Cover::Gap
                && !std::mem::replace(&mut seen[row * self.width() + column], true)
            {
                colours[(row + column) % 2] += 1;
                pending.extend(beside(row, column));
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
    use crate::domino::grid::domino::Domino;
    use crate::domino::grid::region::Region;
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
    fn the_sums_of_a_diamonds_heights_have_the_known_distribution() {
        let (diamond, mut sums) = (Region::aztec(3).unwrap(), BTreeMap::<i32, u32>::new());
        for (tiling, _) in Listing::new(&diamond, &Weights::default()).tilings {
            let heights = Packing::from_dominoes(6, 6, tiling).heights().unwrap();
            *sums.entry(listed(&heights).values().sum()).or_default() += 1;
        }
        assert!(sums.into_values().eq([1, 3, 3, 3, 6, 7, 6, 6, 6, 7, 6, 3, 3, 3, 1]));
    }
}
