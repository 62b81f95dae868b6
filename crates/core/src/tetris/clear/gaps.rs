//! The empty cells of the rows to clear, as bits, and the ways in which a piece can take four of them.

use std::hash::{Hash, Hasher};

use super::error::MOST_LINES;
use crate::tetris::bitboard::Mover;
use crate::tetris::rules::{Moves, Piece, Shape};

pub(super) const WIDTH: u32 = 10;
/// The pieces, in the order of their numbers.
pub(super) const LETTERS: [char; 7] = ['I', 'O', 'T', 'S', 'Z', 'J', 'L'];
const ROW: u128 = (1 << WIDTH) - 1;
const LEFT_COLUMN: u128 = rows_below(MOST_LINES as u32) / ROW;

/// The bit `10 * y + x` for each cell.
pub(super) type Cells = u128;

/// Cells as a key, in 12 bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key([u32; 3]);

impl Key {
    pub(super) fn of(cells: Cells) -> Self {
        Self([cells as u32, (cells >> 32) as u32, (cells >> 64) as u32])
    }

    pub(super) fn cells(self) -> Cells {
        self.0.iter().rev().fold(0, |cells, &word| cells << 32 | Cells::from(word))
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(self.cells());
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
    let half = cells as u64 | (cells >> 40) as u64;
    let quarter = (half | half >> 20) as u32;
    (quarter | quarter >> 10) & ROW as u32
}

/// The bit of the lowest cell in the leftmost column. There must be one.
pub(super) fn first(cells: Cells) -> usize {
    column(cells, columns(cells).trailing_zeros()).trailing_zeros() as usize
}

/// The cells after the rows that have no gaps have vanished.
pub(super) fn fallen(cells: Cells, gaps: Cells) -> Cells {
    (0..height(gaps))
        .rev()
        .filter(|&y| row(gaps, y) != 0)
        .fold(0, |above, y| above << WIDTH | row(cells, y))
}

/// The gaps that are left when these cells are filled and full rows have vanished.
pub(super) fn after(gaps: Cells, filled: Cells) -> Cells {
    const LAST: Cells = LEFT_COLUMN << (WIDTH - 1);
    const OTHERS: Cells = LAST - LEFT_COLUMN;
    let open_rows = |gaps: Cells| (((gaps & OTHERS) + OTHERS) | gaps) & LAST;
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

/// A shape's cells with its corner at bit 0, and its height.
type Rotation = (Cells, u32);

/// The tetrominoes' moves.
pub(super) struct Placer(Vec<(Mover<Cells>, Vec<Rotation>)>);

impl Placer {
    pub(super) fn new(moves: Moves, lines: u32) -> Self {
        let cells = |shape: &Shape| shape.cells().map(|(x, y)| 1 << (WIDTH * y + x)).sum();
        let piece = |rotations: &Vec<Shape>| {
            let mover = Mover::new(&rotations[0], WIDTH, lines, moves);
            let rotations = rotations.iter().map(|shape| (cells(shape), shape.height()));
            (mover.expect("a tetromino has all moves"), rotations.collect())
        };
        Self(shapes().iter().map(piece).collect())
    }

    /// The cells of each place within the gaps at which the piece can be left. No row may be full.
    pub(super) fn places(&self, gaps: Cells, piece: u8) -> impl Iterator<Item = Cells> {
        let ((mover, rotations), lines) = (&self.0[usize::from(piece)], height(gaps));
        let mut low_enough = [0; 4];
        for (corners, (_, height)) in low_enough.iter_mut().zip(rotations) {
            *corners = rows_below((lines + 1).saturating_sub(*height));
        }
        let corners = mover.resting_places(rows_below(lines) & !gaps, low_enough);
        (rotations.iter().zip(corners))
            .flat_map(|(&(cells, _), corners)| each_bit(corners).map(move |bit| cells << bit))
    }
}
