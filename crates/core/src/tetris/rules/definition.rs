//! What defines a game.

use super::error::{MOST_PIECES, MOST_PREVIEW, RulesError};
use super::options::{Deal, Goal, Moves, TopOut};
use super::piece::Piece;

/// Where a piece is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The leftmost column of the rotated piece, from 0.
    pub position: u8,
    /// Quarter turns counter-clockwise, 0 to 3.
    pub rotation: u8,
}

/// A game between a player and an adversary who deals the pieces.
///
/// The player turns each piece, and lets it fall from above the stack. Full rows vanish, and
/// the rows above move down as they are. A player with no move that fits has lost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) goal: Goal,
    pub(crate) deal: Deal,
    pub(crate) preview: u32,
    pub(crate) top_out: TopOut,
    pub(crate) moves: Moves,
    pub(crate) hold: bool,
    /// A mask for each row of the well, the lowest first.
    pub(crate) start: Vec<u16>,
}

impl Rules {
    /// An empty well with straight drops, no preview and no hold, in which the player must survive any deal, and the
    /// height is tested before rows vanish. A piece that is listed twice is twice in a bag.
    ///
    /// # Errors
    /// Unless the well has 1 to 16 columns and 1 to 256 cells, and there are 1 to 64 pieces.
    pub fn new(width: usize, height: usize, pieces: Vec<Piece>) -> Result<Self, RulesError> {
        if width > 16 || !(1..=256).contains(&width.saturating_mul(height)) {
            return Err(RulesError::WellSize { width, height });
        }
        if !(1..=MOST_PIECES).contains(&pieces.len()) {
            return Err(RulesError::PieceCount(pieces.len()));
        }
        let (goal, deal, top_out, preview, hold) = Default::default();
        let (start, width, height, moves) =
            (vec![0; height], width as u32, height as u32, Moves::Drop);
        Ok(Self { width, height, pieces, goal, deal, preview, top_out, moves, hold, start })
    }

    /// Sets the goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets how pieces are dealt.
    #[must_use]
    pub fn with_deal(self, deal: Deal) -> Self {
        Self { deal, ..self }
    }

    /// Sets when the height is tested.
    #[must_use]
    pub fn with_top_out(self, top_out: TopOut) -> Self {
        Self { top_out, ..self }
    }

    /// Sets how a piece may move on its way down.
    ///
    /// # Errors
    /// For [`Moves::Srs`], if a piece is not a tetromino.
    pub fn with_moves(self, moves: Moves) -> Result<Self, RulesError> {
        let lacks_kicks = |piece: &&Piece| moves.has_kicks() && piece.shape.cells().count() != 4;
        match self.pieces.iter().find(lacks_kicks) {
            Some(piece) => Err(RulesError::NoKicks(piece.name().to_owned())),
            None => Ok(Self { moves, ..self }),
        }
    }

    /// With hold, the player may swap each piece for the held one, and must then place that. If none is held,
    /// the piece is stored, and the next one must be placed.
    #[must_use]
    pub fn with_hold(self, hold: bool) -> Self {
        Self { hold, ..self }
    }

    /// The adversary has fixed, and the player sees, this many pieces beyond the current one.
    ///
    /// # Errors
    /// If that is more than 8.
    pub fn with_preview(self, preview: usize) -> Result<Self, RulesError> {
        if preview > MOST_PREVIEW {
            return Err(RulesError::Preview(preview));
        }
        Ok(Self { preview: preview as u32, ..self })
    }

    /// Starts with the cells `(x, y)` filled, counting from 0 at the bottom left.
    ///
    /// # Errors
    /// If a cell lies outside the well, or a row is full.
    pub fn with_start(
        self,
        cells: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, RulesError> {
        let mut start = vec![0u16; self.height as usize];
        for (x, y) in cells {
            let row = start.get_mut(y).filter(|_| x < self.width as usize);
            *row.ok_or(RulesError::StartOutside { x, y })? |= 1 << x;
        }
        match start.iter().position(|row| row.count_ones() == self.width) {
            Some(y) => Err(RulesError::StartRowFull(y)),
            None => Ok(Self { start, ..self }),
        }
    }

    pub(crate) fn mean_piece_cells(&self) -> f64 {
        self.pieces.iter().map(|piece| piece.shape.cells().count()).sum::<usize>() as f64
            / self.pieces.len() as f64
    }

    /// The well's columns and rows.
    pub fn well(&self) -> (usize, usize) {
        (self.width as usize, self.height as usize)
    }

    /// What the player must do to win.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether the player may hold a piece.
    pub fn has_hold(&self) -> bool {
        self.hold
    }

    /// The pieces, in the order given.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }
}
