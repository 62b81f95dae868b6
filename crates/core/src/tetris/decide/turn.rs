//! One piece in a line of play.

use crate::tetris::bitboard::{Landing, State};
use crate::tetris::rules::{Move, Rules, drawn};

/// One piece in a line of play. Storing a piece in the empty hold is part of the next turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Its index in [`Rules::pieces`].
    pub piece: usize,
    /// The player's move, or `None` if none fits. The picture shows on which row the piece is left.
    pub chosen: Option<Move>,
    /// The well before rows vanish, from the top: `#` is the stack, `@` the piece and `.` empty. Rows
    /// above the well have spaces for their empty cells.
    pub picture: Vec<String>,
    /// The piece in the hold after the turn.
    pub held: Option<usize>,
}

impl Turn {
    pub(crate) fn fatal(rules: &Rules, state: &State, piece: usize) -> Self {
        let picture = drawn(&state.rows, rules.width);
        Self { piece, chosen: None, picture, held: state.hand.held() }
    }

    pub(crate) fn placing(
        rules: &Rules,
        rows: &[u16],
        landing: Landing,
        held: Option<usize>,
    ) -> Self {
        let Landing { piece, chosen, bottom, .. } = landing;
        let shape = &rules.pieces[piece].shape.rotations()[usize::from(chosen.rotation)];
        let mut picture = drawn(rows, rules.width);
        picture.reverse();
        let height = rules.height.max(bottom + shape.height());
        picture.resize(height as usize, " ".repeat(rules.width as usize));
        for (x, y) in shape.cells() {
            let x = x as usize + usize::from(chosen.position);
            picture[(bottom + y) as usize].replace_range(x..=x, "@");
        }
        picture.reverse();
        Self { piece, chosen: Some(chosen), picture, held }
    }
}
