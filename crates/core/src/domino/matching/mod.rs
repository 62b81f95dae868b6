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
//! [`mod@exposed`] lists the bare cells for them, and [`triangles`] become squares first. Matching on a general graph is in `graph/perfect_matching.rs`.

mod exposed;
mod greedy;
mod guided;
mod obstruction;
mod push_relabel;
#[cfg(test)]
mod tests;
mod triangles;

use self::exposed::{exposed, possible_gain};
use super::cost::{MayTake, Unfinished, require};
use super::grid::{Board, Packing, Region};
use crate::control::{Control, Stopped};

impl Region {
    /// A largest packing of dominoes or lozenges, which is a tiling if the region has one. The same region always
    /// gets the same packing.
    ///
    /// The time is close to linear on most regions, and it takes a byte for each square of the box. Mazes and
    /// noisy regions take about 5.
    pub fn tile(&self) -> Packing {
        self.tile_with(&Control::new()).expect("nobody holds the control")
    }

    /// [`tile`](Self::tile), under a control whose progress counts dominoes beyond a first greedy pass.
    ///
    /// # Errors
    /// If it is stopped.
    pub fn tile_with(&self, control: &Control) -> Result<Packing, Stopped> {
        self.tile_within(control, &|_| true).map_err(|_| Stopped)
    }

    /// The same, asking `may_take` for the bytes of each stage before it begins. Which stages a region needs shows only on the way.
    ///
    /// # Errors
    /// If it is stopped, or the answer is no.
    pub fn tile_within(
        &self,
        control: &Control,
        may_take: &dyn Fn(u64) -> bool,
    ) -> Result<Packing, Unfinished> {
        let tile = |squares: &Self| tile_squares(squares, control, may_take);
        if self.lattice().is_triangular() {
            triangles::tile(self, may_take, &tile)
        } else {
            tile(self)
        }
    }
}

fn tile_squares(
    region: &Region,
    control: &Control,
    may_take: MayTake,
) -> Result<Packing, Unfinished> {
    control.check()?;
    let squares = (region.width() as u64 + 2) * (region.height() as u64 + 2);
    require(squares, may_take)?;
    let (cells, mut board) = (region.cells(), Board::new(region));
    greedy::lay_forced(&mut board);
    greedy::lay_greedily(&mut board);
    let mut bare = exposed(&board, may_take)?;
    let wanted = possible_gain(&bare);
    let report = |left: usize| {
        control.report((wanted - left) as u64, wanted as u64);
        control.check()
    };
    if wanted > 0 {
        // The targets, and a bucket for every 64 squares.
        require(12 * bare[1].len() as u64 + squares / 16, may_take)?;
        guided::augment(&mut board, &mut bare, cells, &report)?;
    }
    if possible_gain(&bare) > 0 {
        // A label and two sides for every two squares, and the front of a search.
        require(3 * squares + 20 * (bare[0].len() + bare[1].len()) as u64, may_take)?;
        push_relabel::augment(&mut board, std::mem::take(&mut bare), &report)?;
    }
    drop(bare);
    report(0)?;
    let uncovered = obstruction::mark(&mut board, may_take)?;
    Ok(Packing::new(board, cells, uncovered))
}
