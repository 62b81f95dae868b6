//! Cholesky's factors of a matrix on the white cells that is a sum over the black ones, such as Kᵀ·K.

use super::tree::{Inside, Piece};
use crate::control::{Control, Stoppable};
use crate::domino::graph::NONE;
use crate::domino::numbers::{Matrix, panels};

/// The upper triangular R, where Rᵀ·R is the matrix.
pub(super) struct Cholesky {
    /// A row for each finished white, and a column for each white.
    rows: Matrix<f64>,
    halves: Option<Box<[Cholesky; 2]>>,
}

/// A black cell's term, on its neighbours by direction.
pub(super) type Term = [[f64; 4]; 4];

/// The term of each black cell.
type Terms<'a> = &'a (dyn Fn(usize) -> Term + Sync);

impl Cholesky {
    /// Of the black cells' terms, plus `ridge` times the identity. Where that isn't positive definite, as far as
    /// rounding can tell, some entries are no numbers.
    ///
    /// Also returns the front, of which only the upper triangle is kept up.
    pub(super) fn new(
        piece: &Piece,
        term: Terms,
        ridge: f64,
        control: &Control,
    ) -> Stoppable<(Self, Matrix<f64>)> {
        let (side, mut halves) = (piece.whites.len(), None);
        let mut front: Matrix<f64>;
        match &piece.inside {
            Inside::Cells(cells) => {
                front = Matrix::zeros(side, side);
                for &(black, whites) in cells {
                    for (&row, entries) in whites.iter().zip(term(black as usize)) {
                        for (&column, entry) in whites.iter().zip(entries) {
                            if row <= column && column != NONE {
                                front[row as usize][column as usize] += entry;
                            }
                        }
                    }
                }
            }
            Inside::Halves(pieces) => {
                let half = |half: &Piece| Self::new(half, term, ridge, control);
                let [first, second] =
                    control.both(piece.is_worth_a_thread(), pieces.each_ref(), &half)?;
                front = Matrix::zeros(side, side);
                for (half, rest) in pieces.iter().zip([first.1, second.1]) {
                    for (at, &row) in half.places.iter().enumerate() {
                        let own = half.finished + at;
                        for (&column, &entry) in half.places[at..].iter().zip(&rest[own][own..]) {
                            front[row.min(column) as usize][row.max(column) as usize] += entry;
                        }
                    }
                }
                halves = Some(Box::new([first.0, second.0]));
            }
        }
        let mut rows = Matrix::zeros(piece.finished, side);
        for pivots in panels(piece.finished) {
            let (start, end) = (pivots.start, pivots.end);
            let mut turned = Matrix::zeros(side, pivots.len());
            for pivot in pivots {
                let (left, right) = (turned.block(pivot, 0), rows.block(start, pivot));
                let rest_of_row = (pivot..pivot + 1, pivot..side);
                front.subtract_product(rest_of_row, left, right, pivot - start, control)?;
                let root = (front[pivot][pivot] + ridge).sqrt();
                for (to, from) in rows[pivot][pivot..].iter_mut().zip(&front[pivot][pivot..]) {
                    *to = from / root;
                }
                rows[pivot][pivot] = root;
                (pivot..side)
                    .for_each(|column| turned[column][pivot - start] = rows[pivot][column]);
            }
            for top in (end..side).step_by(8) {
                let (left, right) = (turned.block(top, 0), rows.block(start, top));
                let band = (top..side.min(top + 8), top..side);
                front.subtract_product(band, left, right, end - start, control)?;
            }
        }
        Ok((Self { rows, halves }, front))
    }

    /// Calls `visit` on each piece and its rows: the smaller pieces first, or last.
    pub(super) fn walk(
        &self,
        piece: &Piece,
        is_upward: bool,
        visit: &mut dyn FnMut(&Piece, &Matrix<f64>),
    ) {
        if !is_upward {
            visit(piece, &self.rows);
        }
        if let (Inside::Halves(pieces), Some(halves)) = (&piece.inside, &self.halves) {
            (0..2).for_each(|side| halves[side].walk(&pieces[side], is_upward, visit));
        }
        if is_upward {
            visit(piece, &self.rows);
        }
    }

    /// Multiplies `values`, which are by white cell, by the matrix's inverse.
    pub(super) fn solve(&self, whole: &Piece, values: &mut [f64]) {
        let mut local = Vec::new();
        for is_upward in [true, false] {
            self.walk(whole, is_upward, &mut |piece, rows| {
                local.clear();
                local.extend(piece.whites.iter().map(|&white| values[white as usize]));
                for step in 0..piece.finished {
                    let pivot = if is_upward { step } else { piece.finished - 1 - step };
                    let (root, row) = (rows[pivot][pivot], &rows[pivot][pivot + 1..]);
                    let (own, later) = local[pivot..].split_first_mut().expect("it has the pivot");
                    if is_upward {
                        *own /= root;
                        later.iter_mut().zip(row).for_each(|(value, entry)| *value -= entry * *own);
                    } else {
                        *own =
                            (*own - later.iter().zip(row).map(|(a, b)| a * b).sum::<f64>()) / root;
                    }
                }
                piece.whites.iter().zip(&local).for_each(|(&at, &new)| values[at as usize] = new);
            });
        }
    }
}
