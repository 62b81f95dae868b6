//! The empty cells of the rows to clear, as bits.

use super::error::MOST_LINES;
use crate::tetris::rules::{LETTERS, Piece, Shape};

pub(super) const WIDTH: u32 = 10;
pub(super) const ROW: u128 = (1 << WIDTH) - 1;
const LEFT_COLUMN: u128 = rows_below(MOST_LINES as u32) / ROW;

/// The bit `10 * y + x` for each cell.
pub(super) type Cells = u128;

/// Cells as a key, which is less strictly aligned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key(u64, u64);

impl Key {
    pub(super) fn of(cells: Cells) -> Self {
        Self(cells as u64, (cells >> 64) as u64)
    }

    pub(super) fn cells(self) -> Cells {
        Cells::from(self.1) << 64 | Cells::from(self.0)
    }
}

pub(super) const fn rows_below(height: u32) -> Cells {
    (1 << (WIDTH * height)) - 1
}

pub(super) fn height(cells: Cells) -> u32 {
    (Cells::BITS - cells.leading_zeros()).div_ceil(WIDTH)
}

pub(super) fn row(cells: Cells, y: u32) -> Cells {
    cells >> (WIDTH * y) & ROW
}

pub(super) fn column(cells: Cells, x: u32) -> Cells {
    cells & LEFT_COLUMN << x
}

pub(super) fn each_bit(mut cells: Cells) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (cells != 0).then(|| cells.trailing_zeros())?;
        cells &= cells - 1;
        Some(bit)
    })
}

/// The columns that hold any of the cells.
fn columns(cells: Cells) -> u32 {
    let half = cells as u64 & ((1 << 60) - 1) | (cells >> 60) as u64;
    let quarter = (half | half >> 30) as u32;
    (quarter | quarter >> 10 | quarter >> 20) & ROW as u32
}

/// The bit of the lowest cell in the leftmost column. There must be one.
pub(super) fn first(cells: Cells) -> usize {
    column(cells, columns(cells).trailing_zeros()).trailing_zeros() as usize
}

/// The last cell of each row that has gaps.
fn open_rows(gaps: Cells) -> Cells {
    const LAST: Cells = LEFT_COLUMN << (WIDTH - 1);
    const OTHERS: Cells = LAST - LEFT_COLUMN;
    (((gaps & OTHERS) + OTHERS) | gaps) & LAST
}

/// The cells after the rows that have no gaps have vanished.
#[inline]
pub(super) fn fallen(cells: Cells, gaps: Cells) -> Cells {
    if open_rows(gaps) == open_rows(rows_below(height(gaps))) {
        return cells;
    }
    (0..height(gaps))
        .rev()
        .filter(|&y| row(gaps, y) != 0)
        .fold(0, |above, y| above << WIDTH | row(cells, y))
}

/// The gaps that are left when these cells are filled and full rows have vanished.
pub(super) fn after(gaps: Cells, filled: Cells) -> Cells {
    let left = gaps & !filled;
    if open_rows(left) == open_rows(gaps) { left } else { fallen(left, left) }
}

/// Whether no piece can ever cross some line between two columns, and the gaps on its left are no whole pieces.
pub(super) fn is_badly_split(gaps: Cells) -> bool {
    let walls = columns(gaps) & !columns(gaps & gaps >> 1) & (ROW as u32 >> 1);
    each_bit(walls.into())
        .any(|x| !(gaps & (LEFT_COLUMN * ((2 << x) - 1))).count_ones().is_multiple_of(4))
}

/// Low for gaps that are open from above and close together. It only orders the search.
pub(super) fn penalty(gaps: Cells) -> u32 {
    let covered = gaps & (rows_below(height(gaps)) & !gaps) >> WIDTH;
    let sides = (gaps ^ gaps >> 1) & !(LEFT_COLUMN << (WIDTH - 1));
    let at_walls = gaps & (LEFT_COLUMN | LEFT_COLUMN << (WIDTH - 1));
    4 * covered.count_ones() + sides.count_ones() + at_walls.count_ones()
}

/// The rotations of each piece.
pub(super) fn shapes() -> Vec<Vec<Shape>> {
    let pieces = Piece::list(&LETTERS.map(String::from).join(",")).expect("these names are known");
    pieces.iter().map(|piece| piece.shape.rotations()).collect()
}
