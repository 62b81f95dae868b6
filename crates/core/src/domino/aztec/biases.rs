//! The blocks' biases at each order.
//!
//! Only a square's *ratio* matters: the product of its two flat dominoes' weights over that of its upright ones.
//! A block's bias is ratio / (1 + ratio). The squares between the blocks are the blocks of the next smaller diamond,
//! and get their ratios from the four blocks round them.

use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::graph::Model;
use crate::domino::grid::Domino;
use crate::domino::numbers::Scaled;
use crate::domino::weights::Weights;

/// A forbidden domino weighs 2 to this power, which no product of the other weights makes up for.
const FORBIDDEN: i64 = -1 << 37;
/// Biases are found from the largest order down, and used from the smallest up. So many are held at once.
const MOST_HELD: usize = if cfg!(test) { 1 << 10 } else { 1 << 24 };
/// A longer run of orders is cut into so many, and found again from where each starts.
const RUNS: usize = 8;

/// A square of biases, which repeats if the order is larger.
pub(crate) struct Level {
    side: usize,
    biases: Vec<f64>,
}

impl Level {
    /// The biases of the blocks (i, 0), (i, 1) and on, at least `len` of them.
    pub(super) fn row<'a>(&'a self, i: usize, len: usize, spare: &'a mut Vec<f64>) -> &'a [f64] {
        let row = &self.biases[i % self.side * self.side..][..self.side];
        if row.len() >= len {
            return row;
        }
        spare.clear();
        spare.extend(row);
        while spare.len() < len {
            spare.extend_from_within(..spare.len().min(len - spare.len()));
        }
        spare
    }
}

/// The ratios at one order, in squares that repeat if their side is less.
#[derive(Clone)]
pub(crate) struct Ratios {
    order: usize,
    side: usize,
    blocks: Vec<Scaled>,
    /// At (i, j), the square between the blocks (i, j) and (i + 1, j + 1).
    between: Vec<Scaled>,
}

pub(crate) enum Biases {
    /// From order 1 up.
    Held(Vec<Level>),
    FoundAgain(Ratios),
}

type Visit<'a> = &'a mut dyn FnMut(&Level);

/// How many biases all the orders have together.
fn count(order: usize, period: usize) -> f64 {
    (1..=order).map(|order| (order.min(period) as f64).powi(2)).sum()
}

/// Of going through the biases so many times.
pub(crate) fn cost(order: usize, weights: &Weights, uses: u64) -> Cost {
    let (count, side) = (count(order, weights.period()), order.min(weights.period()) as f64);
    let depth = (count / MOST_HELD as f64).log(RUNS as f64).ceil().max(0.0);
    let passes = if depth == 0.0 { 1.0 } else { (1.0 + depth) * uses as f64 };
    let ratios = 32.0 * side * side * (3.0 + depth * RUNS as f64 * 0.7);
    Cost::new(10.0 * count * passes, ratios + 8.0 * count.min(MOST_HELD as f64))
}

impl Biases {
    pub(crate) fn new(model: Model, control: &Control) -> Stoppable<Self> {
        let order = model.component.width / 2;
        let side = order.min(model.weights.period());
        let weight = |row: usize, column: usize, upright: bool| {
            let weight = model.weight(Domino::new(row, column, upright));
            weight.rounded().unwrap_or(Scaled::ONE.times_power_of_two(FORBIDDEN))
        };
        let ratios = |below: usize| {
            let ratio = |at: usize| {
                let (i, j) = (at / side, at % side);
                let (row, column) = (i + j + below, order - 1 + j - i);
                weight(row, column, false) * weight(row + 1, column, false)
                    / (weight(row, column, true) * weight(row, column + 1, true))
            };
            (0..side * side).map(|at| control.check().map(|()| ratio(at))).collect::<Result<_, _>>()
        };
        let ratios = Ratios { order, side, blocks: ratios(0)?, between: ratios(1)? };
        let fits = count(order, side) <= MOST_HELD as f64;
        Ok(if fits { Self::Held(ratios.levels(0, control)?) } else { Self::FoundAgain(ratios) })
    }

    /// Calls `visit` for each order from 1 up.
    pub(super) fn for_each(&self, control: &Control, visit: Visit) -> Stoppable<()> {
        match self {
            Self::Held(levels) => levels.iter().try_for_each(|level| {
                visit(level);
                control.check()
            }),
            Self::FoundAgain(ratios) => ratios.clone().visit_above(0, control, visit),
        }
    }
}

impl Ratios {
    /// Visits the orders above `done`, up to this one.
    fn visit_above(mut self, mut done: usize, control: &Control, visit: Visit) -> Stoppable<()> {
        let orders = self.order - done;
        if orders == 1 || orders.saturating_mul(self.side * self.side) <= MOST_HELD {
            return Biases::Held(self.levels(done, control)?).for_each(control, visit);
        }
        let (run, mut starts) = (orders.div_ceil(RUNS), Vec::new());
        while self.order > done + run {
            starts.push(self.clone());
            (0..run).try_for_each(|_| self.shrink(control).map(drop))?;
        }
        starts.push(self);
        starts.into_iter().rev().try_for_each(|start| {
            let below = std::mem::replace(&mut done, start.order);
            start.visit_above(below, control, visit)
        })
    }

    /// For the orders above `done`, from the smallest.
    fn levels(mut self, done: usize, control: &Control) -> Stoppable<Vec<Level>> {
        let mut levels: Vec<Level> =
            (done..self.order).map(|_| self.shrink(control)).collect::<Result<_, _>>()?;
        levels.reverse();
        Ok(levels)
    }

    /// Returns this order's biases, and goes down to the next.
    fn shrink(&mut self, control: &Control) -> Stoppable<Level> {
        control.check()?;
        let (side, next) = (self.side, self.side.min(self.order - 1));
        let mut biases = Vec::with_capacity(side * side);
        // For each block of a row, and the first once more: its ratio, 1 more, and its bias.
        let mut terms = |blocks: &[Scaled], row: &mut Vec<[Scaled; 3]>| {
            row.clear();
            row.extend(blocks.iter().map(|&ratio| {
                let sum = ratio + Scaled::ONE;
                [ratio, sum, ratio / sum]
            }));
            biases.extend(row.iter().map(|[.., bias]| bias.to_f64()));
            row.push(row[0]);
        };
        let (mut upper, mut lower) = (Vec::new(), Vec::new());
        terms(&self.blocks[..side], &mut upper);
        let first = upper.clone();
        // In place: each new row ends before the old rows that are still needed.
        for i in 0..next {
            match self.blocks.get((i + 1) * side..(i + 2) * side).filter(|_| i + 1 < side) {
                Some(blocks) => terms(blocks, &mut lower),
                None => lower.clone_from(&first),
            }
            for j in 0..next {
                self.blocks[i * next + j] =
                    upper[j][2] * lower[j + 1][2] * (lower[j][1] * upper[j + 1][1])
                        / self.between[i * side + j];
                self.between[i * next + j] = lower[j + 1][0];
            }
            std::mem::swap(&mut upper, &mut lower);
        }
        self.blocks.truncate(next * next);
        self.between.truncate(next * next);
        (self.order, self.side) = (self.order - 1, next);
        control.advance(10 * (side * side) as u64);
        Ok(Level { side, biases })
    }
}
