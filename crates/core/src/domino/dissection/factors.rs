//! Going up the tree: a multifrontal LU factorisation. Each piece eliminates the white cells that it finishes, each with its
//! mate in a known tiling as the pivot.
//!
//! A piece's *front* is the dense matrix that it works on. It has a column for each of its white cells, and a row for each of its
//! black cells whose mate is among those. Row i is the mate of the i-th finished cell. What is left of it goes to the piece above.

use std::ops::Range;

use super::tree::{Inside, Piece};
use crate::control::{Control, Stoppable};
use crate::domino::numbers::{Matrix, Number, Scaled, panels};

/// Kasteleyn's matrix, and the tiling whose dominoes are its pivots.
pub(super) struct System<'a, T> {
    /// A black cell's row, by direction. An entry is ignored where there is no edge.
    pub(super) entries: &'a (dyn Fn(usize) -> [T; 4] + Sync),
    pub(super) tiling: &'a [u8],
    /// Whether to keep what a draw needs.
    pub(super) is_for_draws: bool,
    /// The progress that one multiplication is worth.
    pub(super) nanoseconds: f64,
}

/// The block LU factors of one piece's front, and of those below it.
pub(super) struct Factors<T> {
    /// The front's rows.
    rows: usize,
    panels: Vec<Panel<T>>,
    /// Where each row that a half hands up stands in the front. A smallest piece has only the first list,
    /// for its black cells.
    pub(super) row_places: [Vec<u32>; 2],
    /// The front's shared columns before any elimination, if draws need them.
    pub(super) shared: Matrix<T>,
    pub(super) halves: Option<Box<[Factors<T>; 2]>>,
    /// For each black cell of a smallest piece: the columns and the entries of its edges.
    pub(super) cells: Vec<([u32; 4], [T; 4])>,
    /// The progress that going up through this piece is worth.
    pub(super) nanoseconds: f64,
    /// The product of the pivots here and below.
    pub(super) determinant: T,
    /// Its absolute value, which a double can't hold.
    pub(super) size: Scaled,
}

/// For a front `[A B; C D]`, where A is a panel of pivots: A⁻¹, A⁻¹·B and C·A⁻¹.
struct Panel<T> {
    inverse: Matrix<T>,
    right: Matrix<T>,
    below: Matrix<T>,
}

/// What is left of a front, and where each of its rows' mates stands on the border.
#[derive(Default)]
pub(super) struct Rest<T> {
    matrix: Matrix<T>,
    mates: Vec<u32>,
}

/// Roughly the multiplications that a piece takes going up. Going down takes twice as many.
pub(super) fn multiplications(piece: &Piece) -> f64 {
    let (pivots, border) = (piece.finished as f64, (piece.whites.len() - piece.finished) as f64);
    pivots * (pivots * pivots / 3.0 + 0.75 * pivots * border + 0.5 * border * border)
        + 12.0 * pivots * (pivots + border)
}

/// Roughly the numbers that a piece keeps.
pub(super) fn numbers_kept(piece: &Piece, is_for_draws: bool) -> f64 {
    let (pivots, border) = (piece.finished as f64, (piece.whites.len() - piece.finished) as f64);
    let shared = if is_for_draws { piece.shared as f64 * (pivots + border / 2.0) } else { 0.0 };
    pivots * (pivots + 1.5 * border) + shared
}

/// The front's row for each black cell that is handed up, and the `mates` of the rows that will be left.
fn place_rows(piece: &Piece, tiling: &[u8], handed: [&[u32]; 2]) -> ([Vec<u32>; 2], Vec<u32>) {
    // First the column of each one's mate, which is also its row if the mate is finished.
    let mut places = match &piece.inside {
        Inside::Cells(cells) => {
            let mate = |cell: &(u32, [u32; 4])| cell.1[usize::from(tiling[cell.0 as usize])];
            [cells.iter().map(mate).collect(), Vec::new()]
        }
        Inside::Halves(pieces) => [0, 1].map(|side| {
            handed[side].iter().map(|&mate| pieces[side].places[mate as usize]).collect()
        }),
    };
    let mut mates = Vec::new();
    for place in places.iter_mut().flatten().filter(|place| **place >= piece.finished as u32) {
        mates.push(*place - piece.finished as u32);
        *place = (piece.finished + mates.len() - 1) as u32;
    }
    (places, mates)
}

impl<T: Number> Factors<T> {
    /// Also returns what is left of the front, which for the whole tree is nothing.
    pub(super) fn new(
        piece: &Piece,
        system: &System<T>,
        control: &Control,
    ) -> Stoppable<(Self, Rest<T>)> {
        let (mut cells, mut halves, mut rests) = (Vec::new(), None, <[Rest<T>; 2]>::default());
        match &piece.inside {
            Inside::Cells(own) => {
                cells = own.iter().map(|at| (at.1, (system.entries)(at.0 as usize))).collect()
            }
            Inside::Halves(pieces) => {
                let half = |half: &Piece| Self::new(half, system, control);
                let [first, second] =
                    control.both(piece.is_worth_a_thread(), pieces.each_ref(), &half)?;
                (halves, rests) = (Some(Box::new([first.0, second.0])), [first.1, second.1]);
            }
        }
        let (row_places, mates) =
            place_rows(piece, system.tiling, [&rests[0].mates, &rests[1].mates]);
        let mut front = Matrix::zeros(piece.finished + mates.len(), piece.whites.len());
        for (side, rest) in rests.into_iter().enumerate() {
            for (own, &row) in row_places[side].iter().enumerate() {
                match &piece.inside {
                    Inside::Cells(_) => front.scatter(row, &cells[own].0, &cells[own].1),
                    Inside::Halves(pieces) => {
                        front.scatter(row, &pieces[side].places, &rest.matrix[own])
                    }
                }
            }
        }
        let is_cut = system.is_for_draws && halves.is_some();
        let determinant =
            halves.as_ref().map_or(T::ONE, |two| two[0].determinant * two[1].determinant);
        let mut factors = Self {
            rows: front.rows,
            panels: Vec::new(),
            row_places,
            shared: front.copy(0..front.rows, 0..if is_cut { piece.shared } else { 0 }),
            determinant,
            size: halves.as_ref().map_or(Scaled::ONE, |two| two[0].size * two[1].size),
            halves,
            cells,
            nanoseconds: multiplications(piece) * system.nanoseconds,
        };
        for pivots in panels(piece.finished) {
            factors.eliminate(&mut front, pivots, control)?;
        }
        control.advance(factors.nanoseconds as u64);
        let matrix = front.copy(piece.finished..front.rows, piece.finished..front.columns);
        Ok((factors, Rest { matrix, mates }))
    }

    fn eliminate(
        &mut self,
        front: &mut Matrix<T>,
        Range { start, end }: Range<usize>,
        control: &Control,
    ) -> Stoppable<()> {
        let (len, rows, columns) = (end - start, end..front.rows, end..front.columns);
        let mut inverse = front.copy(start..end, start..end);
        inverse.invert(control, &mut |pivot| {
            (self.determinant, self.size) = (self.determinant * pivot, self.size * pivot.size());
            pivot
        })?;
        let minus = inverse.negated();
        let (inner, side) = (minus.block(0, 0), front.copy(rows.clone(), start..end));
        let (top, side) = (front.block(start, end), side.block(0, 0));
        let right = Matrix::minus_product((len, columns.len()), inner, top, len, control)?;
        let below = Matrix::minus_product((rows.len(), len), side, inner, len, control)?;
        front.subtract_product((rows, columns), side, right.block(0, 0), len, control)?;
        self.panels.push(Panel { inverse: minus.negated(), right, below });
        Ok(())
    }

    /// Extends K⁻¹ from a piece's border to its whole front, by Takahashi's equations. The inverse has a row
    /// for each column of the front, and a column for each row.
    pub(super) fn extend(
        &self,
        piece: &Piece,
        border: &Matrix<T>,
        control: &Control,
    ) -> Stoppable<Matrix<T>> {
        let mut inverse = Matrix::zeros(piece.whites.len(), self.rows);
        inverse.paste(piece.finished, piece.finished, border);
        for (pivots, panel) in panels(piece.finished).rev().zip(self.panels.iter().rev()) {
            let (start, end, len) = (pivots.start, pivots.end, pivots.len());
            let (whites, blacks) = (inverse.rows - end, inverse.columns - end);
            let (known, below) = (inverse.block(end, end), panel.below.block(0, 0));
            let beside = Matrix::minus_product((whites, len), known, below, blacks, control)?;
            inverse.paste(end, start, &beside);
            let mut top = Matrix::zeros(len, len + blacks);
            top.paste(0, 0, &panel.inverse);
            let (left, right) = (panel.right.block(0, 0), inverse.block(end, start));
            top.subtract_product((0..len, 0..len + blacks), left, right, whites, control)?;
            inverse.paste(start, start, &top);
        }
        Ok(inverse)
    }
}
