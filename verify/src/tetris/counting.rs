//! The adversary deals one piece for ever. No row can be filled with it, and the room runs out.

use super::game::Game;
use super::proof::Counting;
use super::shape::{Shape, marked};
use super::well::Well;
use crate::wording::require;

/// Checks that no row is ever cleared, and that no player places the fatal piece.
pub(super) fn check(game: &Game, counting: &Counting, fatal: Option<u64>) -> Result<(), String> {
    let Game { width, height, .. } = *game;
    let index = counting.piece;
    require!(index < game.pieces.len(), "counting: there is no piece {index}");
    require!(!game.bag || game.pieces.len() == 1, "counting: a bag can't deal just one piece");
    let shapes = || game.pieces[index].rotations.iter().filter(|shape| shape.width <= width);

    let in_row = |shape: &Shape, y| shape.cells.iter().filter(|cell| cell.1 == y).count();
    let sizes = shapes().flat_map(|shape| (0..shape.height).map(move |y| in_row(shape, y)));
    let step = sizes.fold(0, greatest_common_divisor);
    require!(step > 0, "counting: piece {index} is wider than the well");
    // The row above the well is an empty one.
    for y in 0..=height {
        let lacks = width - game.start.row(y).count_ones() as usize;
        require!(
            !lacks.is_multiple_of(step),
            "counting: row {y} lacks {lacks} cells, which is a multiple of {step}"
        );
    }
    let Some(fatal) = fatal else {
        require!(counting.marks.is_empty(), "counting: the goal line takes no marks");
        return Ok(());
    };

    let marks = Well::new(width, &marked(&counting.marks, (width, height), "counting: a mark")?);
    let covered = |shape: &Shape, left: usize, bottom: usize| -> u32 {
        shape.cells.iter().map(|&(x, y)| marks.row(bottom + y) >> (left + x) & 1).sum()
    };
    let everywhere = shapes().flat_map(|shape| {
        let bottoms = 0..(height + 1).saturating_sub(shape.height);
        bottoms.flat_map(move |y| (0..=width - shape.width).map(move |x| covered(shape, x, y)))
    });
    let least = everywhere.min().ok_or(format!("counting: piece {index} never fits the well"))?;
    require!(least > 0, "counting: piece {index} can lie where it covers no mark");
    let open: u32 = (0..height).map(|y| (marks.row(y) & !game.start.row(y)).count_ones()).sum();
    let most = open / least;
    require!(u64::from(most) < fatal, "counting: the marks leave room for {most} pieces");
    Ok(())
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
