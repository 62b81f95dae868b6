//! Kasteleyn's matrix: a row for each black cell, a column for each white one, and a signed weight for each
//! domino. Up to its sign, the determinant is the sum of the tilings' weights.

use std::collections::VecDeque;
use std::ops::Range;

use super::band::{self, Row};
use super::graph::{Domino, Graph, is_black};
use super::numbers::Weights;
use super::prime::Prime;
use crate::claim::{Error, require_memory};
use crate::grid::Grid;
use crate::stop::Stop;

const MOST_CELLS: usize = 20_000_000;
const BYTES_FOR_A_CELL: usize = 88;

pub(super) struct Matrix<'a> {
    weights: &'a Weights<'a>,
    entries: Vec<Entry>,
    /// Where each row's entries are. No row is empty.
    rows: Vec<Range<u32>>,
}

struct Entry {
    column: u32,
    weight: usize,
    is_negative: bool,
}

impl<'a> Matrix<'a> {
    /// `None` if some component of the region has more cells of one colour, and so no tiling.
    pub(super) fn new(
        region: &Grid,
        weights: &'a Weights,
        stop: &Stop,
    ) -> Result<Option<Self>, Error> {
        let size = region.find("#", stop).count();
        if 2 * region.find("#", stop).filter(|&cell| is_black(cell)).count() != size {
            return Ok(None);
        }
        if size > MOST_CELLS {
            return Err(Error::GaveUp(format!(
                "the region has {size} cells, and the limit for checking a count is {MOST_CELLS}"
            )));
        }
        require_memory(size * BYTES_FOR_A_CELL + 4 * region.width)?;
        Ok(Self::breadth_first(&Graph::new(region, size, weights, stop), weights, stop))
    }

    /// Numbers the cells of each colour as a breadth-first search meets them, a component at a time. Neighbours
    /// then have close numbers, and the rows are in order of their first columns.
    fn breadth_first(cells: &Graph, weights: &'a Weights, stop: &Stop) -> Option<Self> {
        let mut entries = Vec::with_capacity(2 * cells.len());
        let mut rows = Vec::with_capacity(cells.len() / 2);
        let (mut numbers, mut met) = (vec![None; cells.len()], [0, 0]);
        let mut queue = VecDeque::new();
        for start in 0..cells.len() {
            let mut number = |index: usize, queue: &mut VecDeque<usize>| {
                *numbers[index].get_or_insert_with(|| {
                    queue.push_back(index);
                    let count = &mut met[usize::from(cells.is_black(index))];
                    *count += 1;
                    *count - 1
                })
            };
            number(start, &mut queue);
            while let Some(index) = queue.pop_front()
                && !stop.after(1)
            {
                let first_entry = entries.len() as u32;
                for Domino { other_cell, weight, is_negative } in cells.dominoes(index) {
                    let column = number(other_cell, &mut queue);
                    if cells.is_black(index) {
                        entries.push(Entry { column, weight, is_negative });
                    }
                }
                if cells.is_black(index) {
                    rows.push(first_entry..entries.len() as u32);
                }
            }
            if met[0] != met[1] || stop.has_come() {
                return None;
            }
        }
        Some(Self { weights, entries, rows })
    }

    /// The sum of the tilings' weights is N / D, where D is the product of all dominoes' denominators.
    /// Returns ±N and D. Each row is multiplied by its own denominators, so the prime may divide one.
    pub(super) fn residues(&self, prime: Prime, stop: &Stop) -> (u64, u64) {
        let weights = Vec::from_iter(self.weights.entries.iter().map(|own| own.residues(prime)));
        let rows = self.rows().map(|row| {
            let columns = extent(row);
            let mut entries = vec![0; columns.len()];
            for entry in row {
                let others = row.iter().filter(|other| other.column != entry.column);
                let whole = others.fold(weights[entry.weight].0, |product, other| {
                    prime.times(product, weights[other.weight].1)
                });
                entries[entry.column as usize - columns.start] =
                    if entry.is_negative { prime.negative(whole) } else { whole };
            }
            Row { columns, entries }
        });
        let denominators = self.entries.iter().map(|entry| weights[entry.weight].1);
        (band::determinant(rows, prime, stop), denominators.fold(1, |a, b| prime.times(a, b)))
    }

    /// N and D have at most so many digits. N is at most the product of the rows' sums, and a sum of four
    /// entries has at most one digit more than the row's weights together.
    pub(super) fn digits(&self) -> f64 {
        let length = |entry: &Entry| self.weights.entries[entry.weight].text().len() as f64;
        self.entries.iter().map(length).sum::<f64>() + self.rows.len() as f64 + 1.0
    }

    pub(super) fn cost(&self) -> (f64, f64) {
        band::cost(self.rows().map(extent))
    }

    fn rows(&self) -> impl ExactSizeIterator<Item = &[Entry]> {
        self.rows.iter().map(|row| &self.entries[row.start as usize..row.end as usize])
    }
}

fn extent(row: &[Entry]) -> Range<usize> {
    let columns = row.iter().map(|entry| entry.column as usize);
    columns.clone().min().unwrap_or(0)..columns.max().map_or(0, |last| last + 1)
}
