//! All of a position but its well: the bag, the preview and the hold.

use super::game::{Game, LONGEST_PREVIEW};

#[derive(Clone, Copy, Default)]
pub(super) struct Hand {
    /// A bit for each piece that is gone from this round's bag.
    pub(super) gone: u64,
    /// Pieces join at the index `preview`, and leave from 0. So at first, nothing comes out.
    pub(super) queue: [Option<u8>; LONGEST_PREVIEW + 1],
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
        self.queue[game.preview] = Some(piece as u8);
        let in_play = self.queue[0];
        self.queue.copy_within(1.., 0);
        self.queue[LONGEST_PREVIEW] = None;
        (self, in_play)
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
        self.queue.iter().chain([&self.held]).flatten().count() as u64
    }

    pub(super) fn mirrored(&self, mirrors: &[usize]) -> Self {
        let image = |piece: Option<u8>| piece.map(|piece| mirrors[usize::from(piece)] as u8);
        let gone = mirrors.iter().enumerate().map(|(piece, to)| (self.gone >> piece & 1) << to);
        Self { gone: gone.sum(), queue: self.queue.map(image), held: image(self.held), ..*self }
    }
}
