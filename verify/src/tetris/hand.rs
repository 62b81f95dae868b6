//! All of a position but its well: the bag, the preview and the hold.

use super::game::Game;

#[derive(Clone, Copy, Default)]
pub(super) struct Hand {
    /// A bit for each piece that is gone from this round's bag.
    pub(super) gone: u64,
    /// The pieces on show, a byte each, as their indices plus 1. They join at the last byte of the preview
    /// and leave from the lowest, so at first nothing comes out.
    pub(super) queue: u64,
    pub(super) held: Option<u8>,
    /// A piece has just been stored, so the next must be placed.
    pub(super) locked: bool,
}

impl Hand {
    pub(super) fn can_deal(&self, game: &Game, piece: usize) -> bool {
        piece < game.pieces.len() && self.gone >> piece & 1 == 0
    }

    /// The hand after a deal, and the piece that comes into play.
    pub(super) fn dealt(mut self, game: &Game, piece: usize) -> (Self, Option<u8>) {
        self.gone |= 1 << piece;
        if !game.bag || self.gone.count_ones() as usize == game.pieces.len() {
            self.gone = 0;
        }
        let queue = u128::from(self.queue) | (piece as u128 + 1) << (8 * game.preview);
        (Self { queue: (queue >> 8) as u64, ..self }, (queue as u8).checked_sub(1))
    }

    pub(super) fn can_swap(&self, game: &Game) -> bool {
        game.hold && !self.locked
    }

    /// The hand after the player keeps or swaps the piece in play, and the piece that it must place.
    pub(super) fn played(self, in_play: u8, swaps: bool) -> (Self, Option<u8>) {
        if swaps {
            (Self { held: Some(in_play), locked: self.held.is_none(), ..self }, self.held)
        } else {
            (Self { locked: false, ..self }, Some(in_play))
        }
    }

    /// How many pieces have been dealt but not placed.
    pub(super) fn waiting(&self) -> u64 {
        let shown = self.queue.to_le_bytes().into_iter().filter(|&byte| byte != 0).count();
        shown as u64 + u64::from(self.held.is_some())
    }

    pub(super) fn mirrored(&self, mirrors: &[usize]) -> Self {
        let image = |piece: u8| mirrors[usize::from(piece)] as u8;
        let queue =
            self.queue.to_le_bytes().map(|byte| if byte == 0 { 0 } else { image(byte - 1) + 1 });
        let gone = mirrors.iter().enumerate().map(|(piece, to)| (self.gone >> piece & 1) << to);
        Self {
            gone: gone.sum(),
            queue: u64::from_le_bytes(queue),
            held: self.held.map(image),
            ..*self
        }
    }
}
