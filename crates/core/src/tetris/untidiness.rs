//! Weighs a well.

use super::bits::Bits;
use super::game::{Game, Well};
use super::weights::Weights;

impl<B: Bits> Game<B> {
    /// A guess at how bad a well is for the player. It orders moves, and decides nothing.
    #[inline(always)]
    pub(super) fn untidiness(&self, well: Well<B>) -> u32 {
        self.weigh(well, &self.weights)
    }

    #[inline(always)]
    pub(super) fn weigh(&self, well: Well<B>, weights: &Weights) -> u32 {
        let Well { cells, shadow, .. } = well;
        let (lefts, rights) = self.lane_sides;
        let steps = (shadow ^ shadow.down(1)) & !rights;
        let slots = !shadow & (shadow.up(1) | lefts) & (shadow.down(1) | rights) & self.all;
        weights.hole * (shadow & !cells).count()
            + weights.shadow * shadow.count()
            + weights.step * steps.count()
            + weights.slot * slots.count()
            + weights.row * self.stack_height(well)
            + weights.spoiled_row * self.spoiled_rows(well).count()
    }
}
