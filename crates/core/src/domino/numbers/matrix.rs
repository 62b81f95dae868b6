//! Dense matrices, and the one product through which all their heavy work goes.

use std::array::from_fn;
use std::ops::{Index, IndexMut, Range};

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::number::{Block, Number};
use crate::control::{Control, Stoppable};

/// Pivots are taken so many at a time, which makes their work a product of matrices.
pub(crate) const PANEL: usize = 16;

/// Row by row. Indexing gives a row.
#[derive(Clone, Default)]
pub(crate) struct Matrix<T> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    entries: Vec<T>,
}

/// The panels of `0..len`.
pub(crate) fn panels(len: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
    (0..len).step_by(PANEL).map(move |start| start..len.min(start + PANEL))
}

impl<T: Number> Matrix<T> {
    pub(crate) fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, entries: vec![T::default(); rows * columns] }
    }

    /// The entries at these rows and columns, in their order.
    pub(crate) fn gather(&self, rows: &[u32], columns: &[u32]) -> Self {
        let mut entries = Vec::with_capacity(rows.len() * columns.len());
        for row in rows.iter().map(|&row| &self[row as usize]) {
            entries.extend(columns.iter().map(|&column| row[column as usize]));
        }
        Self { rows: rows.len(), columns: columns.len(), entries }
    }

    pub(crate) fn copy(&self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let mut entries = Vec::with_capacity(rows.len() * columns.len());
        rows.clone().for_each(|row| entries.extend_from_slice(&self[row][columns.clone()]));
        Self { rows: rows.len(), columns: columns.len(), entries }
    }

    /// Writes `other` over the entries from this row and column on.
    pub(crate) fn paste(&mut self, top: usize, left: usize, other: &Self) {
        for row in 0..other.rows {
            self[top + row][left..][..other.columns].copy_from_slice(&other[row]);
        }
    }

    /// Writes entries into these columns of a row, leaving out those past its end.
    pub(crate) fn scatter(&mut self, row: u32, columns: &[u32], entries: &[T]) {
        let row = &mut self[row as usize];
        for (&column, &entry) in columns.iter().zip(entries) {
            if let Some(to) = row.get_mut(column as usize) {
                *to = entry;
            }
        }
    }

    pub(crate) fn negated(mut self) -> Self {
        self.entries.iter_mut().for_each(|entry| *entry = -*entry);
        self
    }

    /// The entries from this row and column on.
    pub(crate) fn block(&self, row: usize, column: usize) -> Block<'_, T> {
        let entries = self.entries.get(row * self.columns + column..).unwrap_or_default();
        Block { entries, stride: self.columns }
    }

    /// Subtracts `left · right` from these rows and columns. `depth` is the length of `left`'s rows.
    pub(crate) fn subtract_product(
        &mut self,
        (rows, columns): (Range<usize>, Range<usize>),
        left: Block<T>,
        right: Block<T>,
        depth: usize,
        control: &Control,
    ) -> Stoppable<()> {
        if rows.is_empty() || columns.is_empty() {
            return Ok(());
        }
        // A long product goes in slices, whose rows of `right` stay in the nearest cache.
        for start in (0..depth).step_by(128) {
            let product = Product {
                to: &mut self.entries[rows.start * self.columns + columns.start..],
                stride: self.columns,
                size: (rows.len(), columns.len(), (depth - start).min(128)),
                left: left.from(0, start),
                right: right.from(start, 0),
            };
            if T::HAS_LANES {
                in_lanes(product);
            } else {
                product.one_by_one(control);
            }
            control.check()?;
        }
        Ok(())
    }

    /// `−left · right`
    pub(crate) fn minus_product(
        (rows, columns): (usize, usize),
        left: Block<T>,
        right: Block<T>,
        depth: usize,
        control: &Control,
    ) -> Stoppable<Self> {
        let mut product = Self::zeros(rows, columns);
        product.subtract_product((0..rows, 0..columns), left, right, depth, control)?;
        Ok(product)
    }

    /// Inverts a square matrix of at most a panel, by Gauss and Jordan's method with no exchanges.
    /// `pivot` sees each diagonal entry when its turn comes, and says what to use in its place.
    pub(crate) fn invert(
        &mut self,
        control: &Control,
        pivot: &mut dyn FnMut(T) -> T,
    ) -> Stoppable<()> {
        let side = self.rows;
        let (mut own, mut factors) = ([T::default(); PANEL], [T::default(); PANEL]);
        for step in 0..side {
            let scale = pivot(self[step][step]).recip();
            for other in 0..side {
                own[other] = if other == step { scale } else { self[step][other] * scale };
                factors[other] = std::mem::take(&mut self[other][step]);
            }
            let (left, right) =
                (Block { entries: &factors, stride: 1 }, Block { entries: &own, stride: side });
            self.subtract_product((0..side, 0..side), left, right, 1, control)?;
            self[step].copy_from_slice(&own[..side]);
        }
        Ok(())
    }
}

impl<T> Index<usize> for Matrix<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        &self.entries[row * self.columns..][..self.columns]
    }
}

impl<T> IndexMut<usize> for Matrix<T> {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.entries[row * self.columns..][..self.columns]
    }
}

/// `to -= left · right`, of so many rows, columns and terms.
pub(super) struct Product<'a, T> {
    pub(super) to: &'a mut [T],
    pub(super) stride: usize,
    pub(super) size: (usize, usize, usize),
    pub(super) left: Block<'a, T>,
    pub(super) right: Block<'a, T>,
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn in_lanes<T: Number>(product: Product<T>) {
    product.in_tiles::<{ target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64")) }>();
}

impl<T: Number> Product<'_, T> {
    /// Tiles are as large as the vector registers hold.
    #[inline(always)]
    pub(super) fn in_tiles<const FUSED: bool>(mut self) {
        let rows = self.size.0;
        for row in (0..rows / 4).map(|four| 4 * four) {
            self.tiles::<FUSED, 4>(row);
        }
        for row in rows / 4 * 4..rows {
            self.tiles::<FUSED, 1>(row);
        }
    }

    #[inline(always)]
    fn tiles<const FUSED: bool, const ROWS: usize>(&mut self, row: usize) {
        let column = self.along::<FUSED, ROWS, 8>(row, 0);
        let column = self.along::<FUSED, ROWS, 4>(row, column);
        self.along::<FUSED, ROWS, 1>(row, column);
    }

    /// Does as many tiles of this size as fit from `column` on, and returns where they end.
    #[inline(always)]
    fn along<const FUSED: bool, const ROWS: usize, const COLUMNS: usize>(
        &mut self,
        row: usize,
        mut column: usize,
    ) -> usize {
        let (_, columns, depth) = self.size;
        let left: [&[T]; ROWS] = from_fn(|below| self.left.row(row + below, depth));
        while column + COLUMNS <= columns {
            let start = |below: usize| (row + below) * self.stride + column;
            let mut tile = [[T::default(); COLUMNS]; ROWS];
            for (below, line) in tile.iter_mut().enumerate() {
                *line = *self.to[start(below)..].first_chunk().expect("the tile fits");
            }
            T::subtract_tile::<FUSED, ROWS, COLUMNS>(&mut tile, left, self.right.from(0, column));
            for (below, line) in tile.iter().enumerate() {
                *self.to[start(below)..].first_chunk_mut().expect("the tile fits") = *line;
            }
            column += COLUMNS;
        }
        column
    }

    /// With long numbers this is slow, so it ends early at a stop.
    fn one_by_one(mut self, control: &Control) {
        let rows = (0..self.size.0).take_while(|_| control.check().is_ok());
        rows.for_each(|row| _ = self.along::<false, 1, 1>(row, 0));
    }
}
