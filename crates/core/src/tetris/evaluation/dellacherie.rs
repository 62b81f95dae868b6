//! How the player moves when the game is too large to decide, and which of several sure moves it likes best.
//!
//! A move is judged by Pierre Dellacherie's features of the well that it leaves, with the weights that Islam El-Ashi
//! fitted for them, and then by the best move for each piece that can come next.

use crate::ones::ones;
use crate::tetris::bitboard::{Answer, Bits, Game, Position, Well};

/// The score of a piece with no move; sums of it don't overflow.
const DEAD: i64 = 1 << 40;

/// A score for a move: the less, the better. The next piece may be the worst one, so that counts as much as all of them together.
pub(crate) fn evaluate<B: Bits>(game: &Game<B>, answer: &Answer<B>) -> i64 {
    let pieces = game.dealer.choices(answer.next.hand);
    // With a preview, the deal doesn't change which piece is next.
    let deals = if game.rules.preview > 0 { 1 } else { usize::MAX };
    let outcomes: Vec<_> =
        ones(pieces).take(deals).map(|piece| best(game, answer.next, piece)).collect();
    let mean = outcomes.iter().sum::<i64>() / outcomes.len() as i64;
    // Storing a piece puts off its cost, and so is charged what the next costs.
    let cost = if answer.landing.is_some() { cost(game, answer) } else { mean / 4 };
    2 * cost + mean + outcomes.into_iter().max().unwrap_or(0)
}

fn best<B: Bits>(game: &Game<B>, position: Position<B>, piece: usize) -> i64 {
    let mut least = DEAD;
    game.each_answer(position, piece, |answer| {
        if answer.landing.is_some() {
            least = least.min(cost(game, &answer) + roughness(game, answer.next.well));
        }
    });
    least
}

/// The features of the move itself: its landing height, and whether it clears a row.
fn cost<B: Bits>(game: &Game<B>, answer: &Answer<B>) -> i64 {
    let Some(landing) = answer.landing else { return 0 };
    let shape = &game.pieces[landing.piece][usize::from(landing.chosen.rotation)].shape;
    225 * i64::from(2 * landing.bottom + shape.height()) - 342 * i64::from(landing.clears)
}

/// The features of the well: row and column transitions, holes, and the sums of its slots' depths.
fn roughness<B: Bits>(game: &Game<B>, Well { cells, shadow, .. }: Well<B>) -> i64 {
    let Game { all, floor, width, lane_sides: (left, right), .. } = *game;
    let (filled_left, filled_right) = (cells.up(1) & all | left, cells.down(1) | right);
    let across = (cells ^ filled_left).count() + (right & !cells).count();
    let upwards = (cells ^ (cells.up(width) & all | floor)).count();
    // A slot counts once for each of its cells, and again for each cell of it above.
    let (mut slots, mut depths) = (filled_left & filled_right & !cells, 0);
    while slots.any() {
        (depths, slots) = (depths + slots.count(), slots.down(width) & !cells);
    }
    i64::from(322 * across + 935 * upwards + 790 * (shadow & !cells).count() + 339 * depths)
}
