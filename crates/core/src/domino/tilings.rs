//! All the tilings of a region: their number, and uniform draws.

use std::fmt;
use std::time::Duration;

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::counting::plan::Plan;
use super::counting::residues;
use super::packing::Packing;
use super::parts::{Part, split};
use super::placed::Domino;
use super::region::{MOST_COUNTED, Region, RegionError};
use super::sampling::method;
use crate::control::{Control, Stopped};

const PLAN_BYTES_PER_DOMINO: u64 = 64;

/// A number of tilings. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number in base 256, the lowest digit first, as big-integer libraries take it.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A prime below 2⁶⁴.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prime(u64);

impl Prime {
    /// The number, if it is a prime.
    pub fn new(number: u64) -> Option<Self> {
        primal_check::miller_rabin(number).then_some(Self(number))
    }

    /// The number.
    pub fn get(self) -> u64 {
        self.0
    }
}

/// A job whose cost [`Tilings::estimate`] can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Work {
    /// [`Tilings::count`].
    Count,
    /// [`Tilings::count_modulo`].
    CountModulo(Prime),
    /// One of [`Tilings::samples`].
    Sample,
}

/// The rough cost of some [`Work`]. It can be off by a few times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Estimate {
    /// On one core of a current processor.
    pub time: Duration,
    /// At the peak.
    pub bytes: u64,
}

/// A region, split into its forced dominoes and the parts that are tiled independently.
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
pub struct Tilings {
    /// `None` if there is no tiling.
    region: Option<Region>,
    forced: Vec<Domino>,
    parts: Vec<Part>,
}

impl Region {
    /// Prepares to count or draw tilings, in about the time of [`tile`](Self::tile) and 24 bytes a cell.
    ///
    /// # Errors
    /// If the region has more than 2²⁴ cells, unless their number is odd.
    pub fn tilings(&self) -> Result<Tilings, RegionError> {
        let cells = self.cells();
        if cells > Tilings::MOST_CELLS && cells.is_multiple_of(2) {
            return Err(RegionError::TooManyCells(cells));
        }
        let packing =
            cells.is_multiple_of(2).then(|| self.tile()).filter(|packing| packing.uncovered() == 0);
        let (forced, parts) = packing.as_ref().map(split).unwrap_or_default();
        Ok(Tilings { region: packing.map(|_| self.clone()), forced, parts })
    }
}

impl Tilings {
    /// The most cells whose tilings can be counted or drawn.
    pub const MOST_CELLS: usize = MOST_COUNTED;

    /// Whether the region has no tiling.
    pub fn is_empty(&self) -> bool {
        self.region.is_none()
    }

    /// What the work will take with the control's threads. This takes time linear in the cells.
    pub fn estimate(&self, work: Work, control: &Control) -> Estimate {
        let threads = control.threads() as u64;
        let cost = |part: &Part| match work {
            Work::Count => {
                let plan = Plan::new(part, None);
                (residues::nanoseconds(&plan), threads * residues::sweep_bytes(&plan))
            }
            Work::CountModulo(prime) => residues::cost_modulo(&Plan::new(part, None), prime.0),
            Work::Sample => method::cost(part, threads),
        };
        let (nanoseconds, matrices) = (self.parts.iter().map(cost))
            .fold((0.0, 0), |(total, most), (time, bytes)| (total + time, bytes.max(most)));
        let drawn = self.region.as_ref().filter(|_| work == Work::Sample);
        let squares = drawn.map_or(0, |region| region.width() * region.height());
        let dominoes = self.parts.iter().map(|part| part.tiling.len()).fold(0, usize::max);
        Estimate {
            time: Duration::from_secs_f64((nanoseconds + 10.0 * squares as f64) / 1e9),
            bytes: matrices + 2 * squares as u64 + PLAN_BYTES_PER_DOMINO * dominoes as u64,
        }
    }

    /// The exact number of tilings; a region with no cells has one. For an n × n box with few holes the time
    /// grows as n⁵, and is a few seconds at n = 256.
    ///
    /// # Errors
    /// If it is stopped.
    pub fn count(&self, control: &Control) -> Result<Count, Stopped> {
        let mut factors = self
            .parts
            .iter()
            .map(|part| residues::count(&Plan::new(part, None), control))
            .collect::<Result<Vec<_>, _>>()?;
        factors.push(u8::from(!self.is_empty()).into());
        // In pairs, so that the factors stay of like size.
        while factors.len() > 1 {
            factors = factors.chunks(2).map(|pair| pair.iter().product()).collect();
        }
        Ok(Count(factors.swap_remove(0)))
    }

    /// The number of tilings modulo a prime, in time that grows as n³.
    ///
    /// # Errors
    /// If it is stopped.
    pub fn count_modulo(&self, Prime(prime): Prime, control: &Control) -> Result<u64, Stopped> {
        self.parts.iter().try_fold(u64::from(!self.is_empty()), |product, part| {
            let factor = residues::count_modulo(&Plan::new(part, None), prime, control)?;
            Ok((u128::from(product) * u128::from(factor) % u128::from(prime)) as u64)
        })
    }

    /// Tilings drawn independently and exactly uniformly, without end; none if there are none. A seed gives
    /// the same tilings on every machine, with any number of threads. An item is an error if the work was stopped.
    pub fn samples(
        &self,
        seed: u64,
        control: &Control,
    ) -> impl Iterator<Item = Result<Packing, Stopped>> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        self.region.iter().cycle().map(move |region| {
            control.check()?;
            let mut tiling = self.forced.clone();
            method::draw(&self.parts, &mut tiling, &mut rng, control)?;
            Ok(Packing::from_tiling(region, tiling))
        })
    }
}
