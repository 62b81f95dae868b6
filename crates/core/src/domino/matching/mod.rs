//! Finds a largest packing: a maximum matching between the two colours, on the grid itself.
//!
//! A packing is largest exactly when no *augmenting path* is left: a chain of dominoes between two
//! bare cells, which can slide along by one to make room for another. Each stage below is cheaper
//! and less thorough than the next, and most regions never reach the third.
//!
//! 1. [`greedy`] lays forced dominoes, then any that fit.
//! 2. [`guided`] searches from each bare cell straight towards a near one of the other colour. A
//!    path then costs about its length, where a breadth-first search pays for an area.
//! 3. [`push_relabel`] takes over where geometry misleads: in mazes, and where paths crowd.
//! 4. [`obstruction`] marks the proof.
//!
//! [`exposed`] lists the bare cells for them. Matching on a general graph is in `graph/perfect_matching.rs`.

mod exposed;
mod greedy;
mod guided;
mod obstruction;
mod push_relabel;
#[cfg(test)]
mod tests;

use self::exposed::possible_gain;
use super::grid::{Board, Packing, Region};
use crate::control::{Control, Stopped};

impl Region {
    /// A largest packing of dominoes, which is a tiling if the region has one. The same region always
    /// gets the same packing.
    ///
    /// The time is close to linear on most regions, and memory peaks at about 5 bytes for each cell
    /// of the box.
    pub fn tile(&self) -> Packing {
        self.tile_with(&Control::new()).expect("nobody holds the control")
    }

    /// [`tile`](Self::tile), under a control whose progress counts dominoes beyond a first greedy pass.
    ///
    /// # Errors
    /// If it is stopped.
    pub fn tile_with(&self, control: &Control) -> Result<Packing, Stopped> {
        control.check()?;
        let cells = self.cells();
        let mut board = Board::new(self);
        greedy::lay_forced(&mut board);
        greedy::lay_greedily(&mut board);
        let mut bare = board.bare_cells();
        let wanted = possible_gain(&bare);
        let report = |left: usize| {
            control.report((wanted - left) as u64, wanted as u64);
            control.check()
        };
        guided::augment(&mut board, &mut bare, cells, &report)?;
        push_relabel::augment(&mut board, bare, &report)?;
        report(0)?;
        let uncovered = obstruction::mark(&mut board);
        Ok(Packing::new(board, cells, uncovered))
    }
}
