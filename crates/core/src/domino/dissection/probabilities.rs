//! Going down: every domino's probability.

use super::factors::{Factors, System, multiplications};
use super::tree::{Inside, Piece};
use crate::control::{Control, Stoppable};
use crate::domino::graph::NONE;
use crate::domino::numbers::{Matrix, Number};

/// By black cell and direction; 0 where there is no edge.
pub(super) fn chances<T: Number>(
    whole: &Piece,
    factors: &Factors<T>,
    system: &System<T>,
    control: &Control,
) -> Stoppable<Vec<[T; 4]>> {
    let mut walked = vec![[T::default(); 4]; whole.blacks];
    descend(whole, factors, system, Matrix::default(), &mut walked, control)?;
    Ok(whole.in_cell_order(walked))
}

fn descend<T: Number>(
    piece: &Piece,
    factors: &Factors<T>,
    system: &System<T>,
    border: Matrix<T>,
    chances: &mut [[T; 4]],
    control: &Control,
) -> Stoppable<()> {
    let inverse = factors.extend(piece, &border, control)?;
    control.advance((2.0 * multiplications(piece) * system.nanoseconds) as u64);
    match (&piece.inside, &factors.halves) {
        (Inside::Halves(pieces), Some(halves)) => {
            let [first, second] =
                [0, 1].map(|side| inverse.gather(&pieces[side].places, &factors.row_places[side]));
            drop((inverse, border));
            let (before, after) = chances.split_at_mut(pieces[0].blacks);
            let half = |side: usize, border, chances| {
                descend(&pieces[side], &halves[side], system, border, chances, control)
            };
            let (first, second) = control.join(
                piece.is_worth_a_thread(),
                || half(0, first, before),
                || half(1, second, after),
            );
            first.and(second)
        }
        (Inside::Cells(cells), _) => {
            for ((&(black, whites), &row), chances) in
                cells.iter().zip(&factors.row_places[0]).zip(chances)
            {
                for way in (0..4).filter(|&way| whites[way] != NONE) {
                    chances[way] = system.entries[black as usize][way]
                        * inverse[whites[way] as usize][row as usize];
                }
            }
            Ok(())
        }
        _ => unreachable!("the factors have the pieces' shape"),
    }
}
