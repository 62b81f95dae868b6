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
    /// The same, but for no more than two cells of each difference.
    pub(crate) low_step: u32,
    /// For each open cell with the stack or a wall on both sides.
    pub(crate) slot: u32,
    /// For each row of the stack.
    pub(crate) row: u32,
    /// For each row with a hole.
    pub(crate) spoiled_row: u32,
    /// How much more penalty a piece must force to be worth one more placement for the adversary to refute.
    pub(crate) placement: u32,
    /// How much less penalty a well must have for the player to add it to a closed set.
    pub(crate) new_well: u32,
}

impl MoveOrdering {
    const NONE: Self = Self {
        hole: 0,
        shadow: 0,
        step: 0,
        low_step: 0,
        slot: 0,
        row: 0,
        spoiled_row: 0,
        placement: 0,
        new_well: 0,
    };
    /// To last as long as possible.
    const SURVIVAL: Self = Self {
        hole: 8,
        shadow: 6,
        step: 4,
        slot: 4,
        row: 4,
        spoiled_row: 1,
        placement: 16,
        ..Self::NONE
    };
    /// The same with small pieces, which fill any slot, so that only holes really hurt.
    const SURVIVAL_SMALL: Self = Self { placement: 16, ..Self::CLOSING };
    /// To keep a row that can still be cleared.
    const LINE: Self = Self {
        hole: 1,
        shadow: 2,
        step: 2,
        slot: 8,
        row: 4,
        spoiled_row: 16,
        placement: 32,
        ..Self::NONE
    };
    /// To come back to the same few wells.
    pub(crate) const CLOSING: Self =
        Self { hole: 16, shadow: 1, step: 4, row: 4, spoiled_row: 1, new_well: 24, ..Self::NONE };
    /// The same for strategies that keep a deep slot, as for an I.
    pub(crate) const CLOSING_STEEP: Self =
        Self { hole: 8, low_step: 4, row: 2, spoiled_row: 2, new_well: 24, ..Self::NONE };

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
        let low_steps = || steps & !steps.down(game.width).down(game.width);
        let slots = !shadow & (shadow.up(1) | lefts) & (shadow.down(1) | rights) & game.all;
        self.hole * (shadow & !cells).count()
            + self.shadow * shadow.count()
            + self.step * steps.count()
            + self.slot * slots.count()
            + self.row * game.stack_height(well)
            + self.spoiled_row * game.spoiled_rows(well).count()
            + if self.low_step > 0 { self.low_step * low_steps().count() } else { 0 }
    }
}

/// A guess at how far a well is from a cleared row. It adds the least that an unspoiled row costs, by its empty cells, their runs and its height.
#[inline]
pub(crate) fn distance_to_a_line<B: Bits>(
    game: &Game<B>,
    well @ Well { cells, shadow, .. }: Well<B>,
) -> u32 {
    const SURFACE: MoveOrdering =
        MoveOrdering { step: 2, slot: 9, row: 5, spoiled_row: 11, ..MoveOrdering::NONE };
    let (mut least, mut above, mut holes) = (1 << 10, !shadow, shadow & !cells);
    let (row, walls) = (game.floor.word(0), game.lane_sides.0 | game.lane_sides.1);
    for y in 0..game.rules.height.min(game.stack_height(well) + 1) {
        let empty = above.word(0) & row;
        if holes.word(0) & row == 0 {
            least = least
                .min(9 * empty.count_ones() + 10 * (empty & !(empty << 1)).count_ones() + 4 * y);
        }
        (above, holes) = (above.down(game.width), holes.down(game.width));
    }
    // A stack does best against the walls.
    SURFACE.penalty(game, well) + least + 10 * (walls & !shadow).count()
}
