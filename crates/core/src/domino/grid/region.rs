//! Sets of cells.

use super::lattice::Lattice;
use super::shape::{diamond_row, hexagon_row};

/// The most cells that a bounding box may hold.
const LARGEST_BOX: u128 = 1 << 30;
/// A box with a side of 0 takes no bytes to describe, but time to walk along.
const LONGEST_FLAT_BOX: usize = 1 << 16;
/// Triangles are tiled in a box that is three times as high.
const MOST_TRIANGLES: u128 = 1 << 28;
/// The most cells whose tilings can be counted or drawn.
pub(crate) const MOST_COUNTED: usize = 1 << 24;

/// Why a region can't be made or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegionError {
    /// The bounding box would hold more than 2³⁰ cells.
    #[error("found a box of {width} × {height} cells, expected at most {LARGEST_BOX} cells in all")]
    #[non_exhaustive]
    TooLarge {
        /// The box's columns.
        width: usize,
        /// The box's rows.
        height: usize,
    },
    /// One side of the bounding box would be 0, and the other this length, which is over 2¹⁶.
    #[error("found a box with sides of 0 and {0}, which can hold no cell")]
    Flat(usize),
    /// The bounding box would hold more than 2²⁸ triangles.
    #[error("found a box of {0} × {1} triangles, expected at most {MOST_TRIANGLES} in all")]
    TooManyTriangles(usize, usize),
    /// The region has too many cells for its tilings to be counted or drawn.
    #[error("found {0} cells, expected at most {MOST_COUNTED} to count or draw tilings")]
    TooManyCells(usize),
    /// The region has no such cell.
    #[error("the region has no cell in row {row}, column {column}, counting from 0")]
    #[non_exhaustive]
    NoSuchCell {
        /// The row, from 0.
        row: usize,
        /// The column, from 0.
        column: usize,
    },
}

/// Any set of cells in a box of up to 2³⁰: it may have holes, many parts, or no cells at all. It takes
/// a bit for each cell of the box. The cells are squares, unless it is a [`hexagon`](Self::hexagon) or is put [`on`](Self::on) another lattice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    width: usize,
    height: usize,
    /// The packed rows. Their padding is 0.
    bits: Vec<u8>,
    lattice: Lattice,
}

impl Region {
    /// The cells `(row, column)` of a box for which `is_cell` is true.
    ///
    /// ```
    /// # use gridproof_core as gridproof;
    /// # use gridproof::domino::Region;
    /// let picture = [b"###", b"#.#", b"###"];
    /// let ring = Region::from_fn(3, 3, |row, column| picture[row][column] == b'#')?;
    /// assert_eq!(ring.cells(), 8);
    /// # Ok::<(), gridproof::domino::RegionError>(())
    /// ```
    ///
    /// # Errors
    /// If the box is too large.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_cell: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, RegionError> {
        let mut region = Self::empty(width, height)?;
        for row in 0..height {
            (0..width).for_each(|column| region.add_if(is_cell(row, column), row, column));
        }
        Ok(region)
    }

    /// A whole rectangle.
    ///
    /// # Errors
    /// If it is too large.
    pub fn rectangle(width: usize, height: usize) -> Result<Self, RegionError> {
        Ok(Self::from_packed_rows(width, height, vec![0xFF; Self::packed_len(width, height)?]))
    }

    /// The Aztec diamond: centred rows of 2, 4, …, 2·order, 2·order, …, 4, 2 cells.
    ///
    /// # Errors
    /// If the order is above 16,384.
    pub fn aztec(order: usize) -> Result<Self, RegionError> {
        let side = order.saturating_mul(2);
        Self::from_rows(side, side, |row| diamond_row(order, row))
    }

    /// The hexagon of triangles whose top side is `a` long, and the next two clockwise `b` and `c`.
    ///
    /// # Errors
    /// If its box is too large.
    pub fn hexagon(a: u32, b: u32, c: u32) -> Result<Self, RegionError> {
        let sides @ [a, b, c] = [a, b, c].map(|side| side as usize);
        let height = b.saturating_add(c);
        let width = height.saturating_add(a.saturating_mul(2)).saturating_sub(1);
        Self::require_few_triangles(width, height)?;
        Self::from_rows(width, height, |row| hexagon_row(sides, row))?
            .on(Lattice::triangular(c % 2 == 1))
    }

    /// The same rows and columns, as cells of this lattice.
    ///
    /// # Errors
    /// If the box is too large for it.
    pub fn on(self, lattice: Lattice) -> Result<Self, RegionError> {
        if lattice.is_triangular() {
            Self::require_few_triangles(self.width, self.height)?;
        }
        Ok(Self { lattice, ..self })
    }

    fn require_few_triangles(width: usize, height: usize) -> Result<(), RegionError> {
        let fits = width.max(1) as u128 * height.max(1) as u128 <= MOST_TRIANGLES;
        if fits { Ok(()) } else { Err(RegionError::TooManyTriangles(width, height)) }
    }

    /// `span` gives each row's first column and its end.
    fn from_rows(
        width: usize,
        height: usize,
        span: impl Fn(usize) -> (usize, usize),
    ) -> Result<Self, RegionError> {
        let mut region = Self::empty(width, height)?;
        for (row, bytes) in region.bits.chunks_mut(width.div_ceil(8).max(1)).enumerate() {
            let (start, end) = span(row);
            for (at, byte) in bytes.iter_mut().enumerate() {
                let from = |column: usize| (0xFFu32 >> column.saturating_sub(8 * at).min(8)) as u8;
                *byte = from(start) & !from(end);
            }
        }
        Ok(region)
    }

    /// The shape of the cells.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Removes a cell.
    ///
    /// # Errors
    /// If the region doesn't have it.
    pub fn cut(&mut self, row: usize, column: usize) -> Result<(), RegionError> {
        if !self.contains(row, column) {
            return Err(RegionError::NoSuchCell { row, column });
        }
        let (byte, bit) = self.locate(row, column);
        self.bits[byte] ^= bit;
        Ok(())
    }

    /// The columns of the box.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows of the box.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether this is a cell. Nothing outside the box is.
    #[inline]
    pub fn contains(&self, row: usize, column: usize) -> bool {
        row < self.height && column < self.width && {
            let (byte, bit) = self.locate(row, column);
            self.bits[byte] & bit != 0
        }
    }

    /// Counts the cells, in time linear in the box.
    pub fn cells(&self) -> usize {
        let (words, rest) = self.bits.as_chunks();
        let words = words
            .iter()
            .copied()
            .map(u64::from_ne_bytes)
            .chain(rest.iter().copied().map(u64::from));
        words.map(|word| word.count_ones() as usize).sum()
    }

    /// A box with no cells, unless it is too large.
    pub fn empty(width: usize, height: usize) -> Result<Self, RegionError> {
        let bits = vec![0; Self::packed_len(width, height)?];
        Ok(Self { width, height, bits, lattice: Lattice::SQUARE })
    }

    /// The length of a box's [`packed_rows`](Self::packed_rows), unless the box is too large.
    pub fn packed_len(width: usize, height: usize) -> Result<usize, RegionError> {
        if width as u128 * height as u128 > LARGEST_BOX {
            return Err(RegionError::TooLarge { width, height });
        } else if width.min(height) == 0 && width.max(height) > LONGEST_FLAT_BOX {
            return Err(RegionError::Flat(width.max(height)));
        }
        Ok(width.div_ceil(8) * height)
    }

    /// The region that has these [`packed_rows`](Self::packed_rows). Panics unless they are [`packed_len`](Self::packed_len) bytes.
    pub fn from_packed_rows(width: usize, height: usize, mut bits: Vec<u8>) -> Self {
        assert_eq!(Self::packed_len(width, height), Ok(bits.len()));
        if !width.is_multiple_of(8) {
            let row_len = width.div_ceil(8);
            bits.chunks_exact_mut(row_len)
                .for_each(|row| row[row_len - 1] &= !(0xFF >> (width % 8)));
        }
        Self { width, height, bits, lattice: Lattice::SQUARE }
    }

    /// A bit for each square, as in a PBM file: each row starts a byte, with its first square in the high bit.
    pub fn packed_rows(&self) -> &[u8] {
        &self.bits
    }

    /// The cells in reading order, passing over gaps 64 at a time.
    pub(crate) fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let row_len = self.width.div_ceil(8);
        let used = self.bits.chunks(8).enumerate().filter(|(_, bytes)| *bytes != [0; 8]);
        let bytes = used.flat_map(|(word, bytes)| (8 * word..).zip(bytes));
        bytes.flat_map(move |(at, byte)| {
            let bits = (0..8).filter(move |bit| byte & 0x80 >> bit != 0);
            bits.map(move |bit| (at / row_len, at % row_len * 8 + bit))
        })
    }

    pub(crate) fn packed_row(&self, row: usize) -> &[u8] {
        &self.bits[row * self.width.div_ceil(8)..][..self.width.div_ceil(8)]
    }

    /// Makes a square a cell if `is_cell`, with no branch. Panics if it is outside the box.
    #[inline]
    pub fn add_if(&mut self, is_cell: bool, row: usize, column: usize) {
        assert!(row < self.height && column < self.width);
        let (byte, bit) = self.locate(row, column);
        self.bits[byte] |= bit * u8::from(is_cell);
    }

    #[inline]
    fn locate(&self, row: usize, column: usize) -> (usize, u8) {
        (row * self.width.div_ceil(8) + column / 8, 0x80 >> (column % 8))
    }
}
