//! What makes a well look bad. The weights were fitted by timing a spread of games; any others give
//! the same answers, more slowly.

use super::rules::{Goal, Rules};

#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// For each covered empty cell.
    pub(super) hole: u32,
    /// For each cell at or below the top of its column.
    pub(super) shadow: u32,
    /// For each cell of difference between neighbouring columns.
    pub(super) step: u32,
    /// For each open cell with the stack or a wall on both sides.
    pub(super) slot: u32,
    /// For each row of the stack.
    pub(super) row: u32,
    /// For each row with a hole.
    pub(super) spoiled_row: u32,
    /// How much more untidiness a piece must force to be worth one more reply for the adversary to refute.
    pub(super) reply: u32,
}

impl Weights {
    /// To last as long as possible.
    const SURVIVAL: Self =
        Self { hole: 8, shadow: 6, step: 4, slot: 4, row: 4, spoiled_row: 1, reply: 16 };
    /// The same with small pieces, which fill any slot, so that only holes really hurt.
    const SURVIVAL_SMALL: Self = Self { reply: 16, ..Self::CLOSING };
    /// To keep a row that can still be cleared.
    pub(super) const LINE: Self =
        Self { hole: 1, shadow: 2, step: 2, slot: 8, row: 4, spoiled_row: 16, reply: 32 };
    /// To come back to the same few wells.
    pub(super) const CLOSING: Self =
        Self { hole: 16, shadow: 1, step: 4, slot: 0, row: 4, spoiled_row: 1, reply: 0 };

    /// For the adversary's search.
    pub(super) fn of(rules: &Rules) -> Self {
        match rules.goal {
            Goal::Line => Self::LINE,
            Goal::Survive if rules.mean_piece_cells() < 3.5 => Self::SURVIVAL_SMALL,
            Goal::Survive => Self::SURVIVAL,
        }
    }
}
