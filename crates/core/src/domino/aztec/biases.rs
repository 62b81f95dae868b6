//! The blocks' biases at each order. They are found from the largest order down, and used from the smallest up.

use super::ratios::{Extent, NANOSECONDS, Patched, Ratios};
use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::graph::Model;

/// So many biases are held at once.
const MOST_HELD: f64 = if cfg!(test) { 1 << 10 } else { 1 << 25 } as f64;
/// A longer run of orders is cut into so many, and found again from where each starts.
const RUNS: usize = 8;

pub(crate) type Level = Patched<f64>;

pub(crate) enum Biases {
    /// From order 1 up.
    Held(Vec<Level>),
    FoundAgain(Box<Ratios>),
}

type Visit<'a> = &'a mut dyn FnMut(&Level);

/// Of going through the biases so many times.
pub(crate) fn cost(model: Model, uses: u64) -> Cost {
    let sizes = || Extent::of(model).sizes(0);
    let (count, largest) = (sizes().sum::<f64>(), sizes().fold(0.0, f64::max));
    let depth = (count / MOST_HELD).log(RUNS as f64).ceil().max(0.0);
    let passes = if depth == 0.0 { 1.0 } else { (1.0 + depth) * uses as f64 };
    let ratios = 32.0 * largest * (3.0 + depth * RUNS as f64 * 0.7);
    Cost::new(NANOSECONDS * count * passes, ratios + 8.0 * count.min(MOST_HELD))
}

impl Biases {
    pub(crate) fn new(model: Model, control: &Control) -> Stoppable<Self> {
        Self::above(0, Ratios::new(model, control)?, control)
    }

    /// For the orders above `done`.
    fn above(done: usize, mut ratios: Ratios, control: &Control) -> Stoppable<Self> {
        let orders = done..ratios.extent.order;
        if orders.len() > 1 && ratios.extent.sizes(done).sum::<f64>() > MOST_HELD {
            return Ok(Self::FoundAgain(Box::new(ratios)));
        }
        let mut levels = orders.map(|_| ratios.shrink(control)).collect::<Stoppable<Vec<_>>>()?;
        levels.reverse();
        Ok(Self::Held(levels))
    }

    /// Calls `visit` for each order from 1 up.
    pub(super) fn for_each(&self, control: &Control, visit: Visit) -> Stoppable<()> {
        self.visit_above(0, control, visit)
    }

    fn visit_above(&self, mut done: usize, control: &Control, visit: Visit) -> Stoppable<()> {
        let mut ratios = match self {
            Self::FoundAgain(ratios) => Ratios::clone(ratios),
            Self::Held(levels) => {
                return levels.iter().try_for_each(|level| {
                    visit(level);
                    control.check()
                });
            }
        };
        let (run, mut starts) = ((ratios.extent.order - done).div_ceil(RUNS), Vec::new());
        while ratios.extent.order > done + run {
            starts.push(ratios.clone());
            (0..run).try_for_each(|_| ratios.shrink(control).map(drop))?;
        }
        starts.push(ratios);
        starts.into_iter().rev().try_for_each(|start| {
            let below = std::mem::replace(&mut done, start.extent.order);
            Self::above(below, start, control)?.visit_above(below, control, visit)
        })
    }
}
