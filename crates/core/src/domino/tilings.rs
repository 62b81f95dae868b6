//! All the tilings of a region: their number, and uniform draws.

use std::ops::Range;

use super::cost::{Estimate, NoVolume, Unfinished, Work};
use super::graph::Decomposition;
use super::grid::{MOST_COUNTED, Packing, Region, RegionError};
use super::numbers::Count;
use super::sampling::series;
use super::weighted_tilings::WeightedTilings;
use super::weights::{Weight, Weights};
use crate::control::{Control, Stopped};

/// A region, split into its forced dominoes and the components that are tiled independently.
///
/// ```
/// # use gridproof_core as gridproof;
/// use gridproof::Control;
/// use gridproof::domino::Region;
///
/// let tilings = Region::rectangle(8, 8)?.tilings()?;
/// assert_eq!(tilings.count(&Control::new())?.to_string(), "12988816");
///
/// let drawn = tilings.samples(7, &Control::new()).next().expect("there are tilings")?;
/// assert_eq!(drawn.dominoes(), 32);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Its methods add to a control's progress in nanoseconds of their [`estimate`](Self::estimate), which
/// they may overrun.
#[derive(Clone, Debug)]
pub struct Tilings(Decomposition);

impl Region {
    /// Prepares to count or draw tilings, in about the time of [`tile`](Self::tile) and 24 bytes a cell.
    ///
    /// # Errors
    /// If the region has more than 2²⁴ cells, unless their number is odd, or it is a whole diamond or hexagon.
    pub fn tilings(&self) -> Result<Tilings, RegionError> {
        self.tilings_within(&Control::new(), &|_| true)
            .map_err(|_| RegionError::TooManyCells(self.cells()))
    }

    /// The same under a control, asking `may_take` for the bytes of each stage as [`tile_within`](Self::tile_within) does.
    ///
    /// # Errors
    /// Also if it is stopped, or the answer is no.
    pub fn tilings_within(
        &self,
        control: &Control,
        may_take: &dyn Fn(u64) -> bool,
    ) -> Result<Tilings, Unfinished> {
        Decomposition::new(self, control, may_take).map(Tilings)
    }
}

impl Tilings {
    /// The most cells whose tilings can be counted or drawn.
    pub const MOST_CELLS: usize = MOST_COUNTED;

    /// Whether the region has no tiling.
    pub fn is_empty(&self) -> bool {
        self.0.split.is_none()
    }

    /// What the work will take with the control's threads. This takes time close to linear in the cells, and what
    /// it builds is kept for the next work to use. If it is stopped, the estimate is 0.
    pub fn estimate(&self, work: Work, control: &Control) -> Estimate {
        self.0.cost(work, true, control).unwrap_or_default().estimate()
    }

    /// The exact number of tilings; a region with no cells has one. For an n × n box with scattered holes it takes
    /// seconds at n = 512, and under a minute at 1000. Rectangles, diamonds and thin regions are far quicker.
    ///
    /// # Errors
    /// If it is stopped.
    pub fn count(&self, control: &Control) -> Result<Count, Stopped> {
        Ok(self.0.total(control)?.numerator().clone())
    }

    /// Tilings drawn independently and exactly uniformly, without end; none if there are none. A seed gives
    /// the same tilings on every machine, with any number of threads. An item is an error if the work was stopped.
    pub fn samples(
        &self,
        seed: u64,
        control: &Control,
    ) -> impl Iterator<Item = Result<Packing, Stopped>> {
        self.numbered_samples(seed, 0..u64::MAX, control)
    }

    /// Only those of the [`samples`](Self::samples) that have these numbers, from 0. No work goes into the others.
    pub fn numbered_samples(
        &self,
        seed: u64,
        numbers: Range<u64>,
        control: &Control,
    ) -> impl Iterator<Item = Result<Packing, Stopped>> {
        series::draws(&self.0, None, seed, numbers, control).map(|drawn| drawn.map_err(|_| Stopped))
    }

    /// Gives the dominoes weights. With the default ones, this leads to probabilities and to quicker samples.
    ///
    /// # Errors
    /// If it is stopped while it looks for a tiling with no forbidden domino.
    pub fn weighted(self, weights: Weights, control: &Control) -> Result<WeightedTilings, Stopped> {
        Ok(WeightedTilings::new(self.0.with_weights(weights, control)?))
    }

    /// The same, with each tiling's weight multiplied by `q` to the power of its *volume*: the number of flips that lead to it
    /// from the tiling with the lowest [heights](Packing::heights).
    ///
    /// # Errors
    /// Also if `q` is 0, or two tilings differ round a hole.
    pub fn weighted_by_volume(
        self,
        weights: Weights,
        q: &Weight,
        control: &Control,
    ) -> Result<WeightedTilings, NoVolume> {
        Ok(Self(self.0.with_q(q, control)?).weighted(weights, control)?)
    }
}
