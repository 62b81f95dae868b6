//! The adversary's choice of a piece in a game that is too large to decide.

use super::move_ordering::MoveOrdering;
use crate::ones::ones;
use crate::tetris::bitboard::{Bits, Game, Position};

/// The penalty that the adversary can force within `depth` pieces against the player's three
/// best-looking moves, and the piece to start with. A preview is treated as if the piece were played at once, and the hold is ignored.
pub(crate) fn threat<B: Bits>(
    game: &Game<B>,
    ordering: &MoveOrdering,
    position: Position<B>,
    depth: u32,
) -> (u32, usize) {
    let outcome = |piece: usize| {
        let hand = game.dealer.deal(position.hand, piece).0;
        let mut wells = Vec::new();
        game.any_placement(position.well, piece, |placement| {
            wells.push((ordering.penalty(game, placement.well), placement.well));
            false
        });
        let best = (0..3).map_while(|_| {
            let at = (0..wells.len()).min_by_key(|&at| wells[at].0)?;
            Some(wells.remove(at))
        });
        let after = |(penalty, well): (u32, _)| match depth {
            1 => penalty,
            _ => {
                penalty.saturating_add(threat(game, ordering, Position { well, hand }, depth - 1).0)
            }
        };
        (best.map(after).min().unwrap_or(u32::MAX), piece)
    };
    ones(game.dealer.choices(position.hand)).map(outcome).max().unwrap_or_default()
}
