//! Going down: every domino's probability, by Kenyon's formula.

use super::factors::Factors;
use super::tree::{Inside, Piece};
use crate::control::{Control, Stoppable};
use crate::domino::graph::NONE;
use crate::domino::numbers::{Matrix, Number};

impl<T: Number> Factors<T> {
    /// By black cell and direction, in the order that [`Piece::in_cell_order`] takes; 0 where there is no edge.
    pub(super) fn chances(&self, whole: &Piece, control: &Control) -> Stoppable<Vec<[T; 4]>> {
        let mut walked = vec![[T::default(); 4]; whole.blacks];
        self.descend(whole, Matrix::default(), &mut walked, control).map(|()| walked)
    }

    /// `border` is K⁻¹ on the piece's border.
    fn descend(
        &self,
        piece: &Piece,
        border: Matrix<T>,
        chances: &mut [[T; 4]],
        control: &Control,
    ) -> Stoppable<()> {
        let inverse = self.extend(piece, &border, control)?;
        control.advance(2 * self.nanoseconds as u64);
        let (Inside::Halves(pieces), Some(halves)) = (&piece.inside, &self.halves) else {
            for (cell, (columns, entries)) in self.cells.iter().enumerate() {
                let row = self.row_places[0][cell] as usize;
                for way in (0..4).filter(|&way| columns[way] != NONE) {
                    chances[cell][way] = entries[way] * inverse[columns[way] as usize][row];
                }
            }
            return Ok(());
        };
        let on_border = |side: usize| inverse.gather(&pieces[side].places, &self.row_places[side]);
        let (before, after) = chances.split_at_mut(pieces[0].blacks);
        let shares = [(0, on_border(0), before), (1, on_border(1), after)];
        drop((inverse, border));
        let half = |(side, border, chances): (usize, _, _)| {
            halves[side].descend(&pieces[side], border, chances, control)
        };
        control.both(piece.is_worth_a_thread(), shares, &half).map(drop)
    }
}
