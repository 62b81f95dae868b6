//! Gaussian elimination that holds only the rows which reach across the current column.

use std::ops::Range;

use super::prime::Prime;
use crate::stop::Stop;

/// A row of a matrix, which is 0 outside `columns`.
pub(super) struct Row {
    pub(super) columns: Range<usize>,
    pub(super) entries: Vec<u64>,
}

impl Row {
    fn tail(&mut self, column: usize) -> &mut [u64] {
        &mut self.entries[column - self.columns.start..]
    }

    fn at(&self, column: usize, prime: Prime) -> u64 {
        self.entries[column - self.columns.start] % prime.0
    }
}

/// The determinant, up to its sign, of a square matrix whose rows come in order of their first columns.
pub(super) fn determinant(
    rows: impl ExactSizeIterator<Item = Row>,
    prime: Prime,
    stop: &Stop,
) -> u64 {
    let (size, mut rows) = (rows.len(), rows.peekable());
    let (mut held, mut product) = (Vec::new(), 1);
    for column in 0..size {
        held.extend(std::iter::from_fn(|| rows.next_if(|row| row.columns.start == column)));
        if held.iter().any(|row| row.columns.end == column) {
            // Nothing is left of that row.
            return 0;
        }
        // The pivot is the row that ends first, so no other row grows.
        let candidates = (0..held.len()).filter(|&index| held[index].at(column, prime) != 0);
        let Some(index) = candidates.min_by_key(|&index| held[index].columns.end) else { return 0 };
        let mut pivot = held.swap_remove(index);
        if stop.after((held.len() + 1) * pivot.entries.len()) {
            return 0;
        }
        let leading = pivot.at(column, prime);
        product = prime.times(product, leading);
        let mut scale = None;
        for row in held.iter_mut().filter(|row| row.at(column, prime) != 0) {
            let scale = *scale.get_or_insert_with(|| prime.negative(prime.inverse(leading)));
            let factor = prime.times(row.at(column, prime), scale);
            prime.add_multiple(row.tail(column), factor, pivot.tail(column));
        }
    }
    product
}

/// Bounds on what `determinant` takes for rows of these extents: multiplications, and bytes at one time.
pub(super) fn cost(rows: impl ExactSizeIterator<Item = Range<usize>>) -> (f64, f64) {
    let (mut steps, mut changes) = (0.0, vec![0.0; rows.len() + 1]);
    for columns in rows {
        let length = columns.len() as f64;
        steps += length * (length + 1.0) / 2.0;
        changes[columns.start] += 8.0 * length;
        changes[columns.end] -= 8.0 * length;
    }
    let held = changes.iter().scan(0.0, |bytes, change| {
        *bytes += change;
        Some(*bytes)
    });
    (steps, held.fold(0.0, f64::max))
}
