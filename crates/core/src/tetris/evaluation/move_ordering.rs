//! Move ordering: a penalty for how bad a well looks, so that the searches try the best-looking placement first.
//!
//! The weights were fitted by timing a spread of games. Any others give the same answers, more slowly.

use crate::tetris::bitboard::{Bits, Game, Well};
use crate::tetris::rules::{Goal, Rules};

#[derive(Clone, Copy)]
pub(crate) struct MoveOrdering {
    /// For each covered empty cell.
    pub(crate) hole: u32,
    /// For each cell at or below the top of its column.
    pub(crate) shadow: u32,
    /// For each cell of difference between neighbouring columns.
    pub(crate) step: u32,
    /// For each open cell with the stack or a wall on both sides.
    pub(crate) slot: u32,
    /// For each row of the stack.
    pub(crate) row: u32,
    /// For each row with a hole.
    pub(crate) spoiled_row: u32,
    /// How much more penalty a piece must force to be worth one more placement for the adversary to refute.
    pub(crate) placement: u32,
}

impl MoveOrdering {
    /// To last as long as possible.
    const SURVIVAL: Self =
        Self { hole: 8, shadow: 6, step: 4, slot: 4, row: 4, spoiled_row: 1, placement: 16 };
    /// The same with small pieces, which fill any slot, so that only holes really hurt.
    const SURVIVAL_SMALL: Self = Self { placement: 16, ..Self::CLOSING };
    /// To keep a row that can still be cleared.
    pub(crate) const LINE: Self =
        Self { hole: 1, shadow: 2, step: 2, slot: 8, row: 4, spoiled_row: 16, placement: 32 };
    /// To come back to the same few wells.
    pub(crate) const CLOSING: Self =
        Self { hole: 16, shadow: 1, step: 4, slot: 0, row: 4, spoiled_row: 1, placement: 0 };

    /// For the adversary's search.
    pub(crate) fn of(rules: &Rules) -> Self {
        match rules.goal {
            Goal::Line => Self::LINE,
            Goal::Survive if rules.mean_piece_cells() < 3.5 => Self::SURVIVAL_SMALL,
            Goal::Survive => Self::SURVIVAL,
        }
    }

    /// A guess at how bad a well is for the player.
    #[inline(always)]
    pub(crate) fn penalty<B: Bits>(&self, game: &Game<B>, well: Well<B>) -> u32 {
        let Well { cells, shadow, .. } = well;
        let (lefts, rights) = game.lane_sides;
        let steps = (shadow ^ shadow.down(1)) & !rights;
        let slots = !shadow & (shadow.up(1) | lefts) & (shadow.down(1) | rights) & game.all;
        self.hole * (shadow & !cells).count()
            + self.shadow * shadow.count()
            + self.step * steps.count()
            + self.slot * slots.count()
            + self.row * game.stack_height(well)
            + self.spoiled_row * game.spoiled_rows(well).count()
    }
}
