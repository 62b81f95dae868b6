//! Patterns that repeat: stripes, chessboards, diagonals and the like.

use std::collections::BTreeSet;

use super::equations::Equations;
use crate::polyomino::puzzle::{Board, Placement};

/// On a larger board, each shape is taken to fit somewhere on each class. That can only lose a colouring.
const MOST_EXAMINED: usize = 4096;

/// A block of so many rows and columns, laid like bricks: each course is shifted to the right of the one above.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    rows: usize,
    columns: usize,
    shift: usize,
}

impl Pattern {
    /// All with so many classes. The chessboard comes before stripes, and straight courses before shifted ones.
    pub(super) fn all(classes: usize) -> Vec<Self> {
        let blocks = (1..=classes)
            .filter(|&rows| classes.is_multiple_of(rows))
            .map(|rows| (rows, classes / rows));
        let mut all = Vec::from_iter(blocks.flat_map(|(rows, columns)| {
            (0..columns).map(move |shift| Self { rows, columns, shift })
        }));
        all.sort_by_key(|it| {
            (it.rows > 1 || it.shift.min(it.columns - it.shift) != 1, it.shift > 0)
        });
        all
    }

    pub(super) fn square(side: usize) -> Self {
        Self { rows: side, columns: side, shift: 0 }
    }

    pub(super) fn class(self, (row, column): (usize, usize)) -> usize {
        row % self.rows * self.columns
            + (column + row / self.rows * (self.columns - self.shift)) % self.columns
    }
}

/// A board folded onto a square, which serves each pattern of that period.
pub(super) struct Folded<'a> {
    board: &'a Board,
    period: usize,
    cells: Vec<i64>,
    /// For each shape, the squares that it can start on.
    starts: Vec<Vec<bool>>,
}

impl<'a> Folded<'a> {
    pub(super) fn new(board: &'a Board, period: usize) -> Self {
        let mut cells = vec![0; period * period];
        for (row, squares) in board.is_cell.chunks(board.stride()).enumerate() {
            for run in squares.chunks(period) {
                let sums = cells[row % period * period..].iter_mut();
                sums.zip(run).for_each(|(sum, &is_cell)| *sum += i64::from(is_cell));
            }
        }
        let mut starts =
            vec![vec![board.cells > MOST_EXAMINED; period * period]; board.shapes.len()];
        for cell in board.all_cells().take_while(|_| board.cells <= MOST_EXAMINED) {
            let (row, column) = board.row_and_column(cell);
            board.starting_at(cell).for_each(|it| {
                starts[it.shape as usize][row % period * period + column % period] = true
            });
        }
        Self { board, period, cells, starts }
    }

    pub(super) fn equations(&self, pattern: Pattern) -> Equations<'a> {
        let (board, period, mut totals) =
            (self.board, self.period, vec![0; pattern.rows * pattern.columns]);
        let class_of = |at: usize| pattern.class((at / period, at % period));
        self.cells.iter().enumerate().for_each(|(at, cells)| totals[class_of(at)] += cells);
        let mut placements = BTreeSet::new();
        for (starts, shape) in self.starts.iter().zip(0..) {
            let own = &board.shapes[shape as usize];
            let placed = Placement { anchor: own.indent as u32, shape };
            let mut is_done = vec![false; totals.len()];
            for at in (0..starts.len())
                .filter(|&at| starts[at] && !std::mem::replace(&mut is_done[class_of(at)], true))
            {
                let (top, left) = (at / period, at % period + 16 * period - own.indent);
                let cells = board.squares(placed).map(|square| board.row_and_column(square));
                let mut classes = Vec::from_iter(
                    cells.map(|(row, column)| pattern.class((top + row, left + column))),
                );
                classes.sort_unstable();
                placements.insert((own.piece, classes));
            }
        }
        Equations { kinds: &board.kinds, totals, placements: placements.into_iter().collect() }
    }
}
