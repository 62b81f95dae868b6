//! The precision levels, from doubles to 2048 bits, and the factoring of one component's matrix at each.

use std::time::Duration;

use super::factors::{Factors, System, multiplications, numbers_kept};
use super::rounding::nearest_tiling;
use super::sampling::{Drawn, PASSES};
use super::scaling::Scaling;
use super::tree::Piece;
use crate::control::{Control, Stoppable};
use crate::domino::cost::{Cost, Estimate, Unanswered};
use crate::domino::graph::{Graph, Model};
use crate::domino::numbers::{BigFloat, DoubleDouble, Random, Real, Scaled};

/// The probability of each edge, by black cell and direction.
pub(crate) type Chances = Vec<[f64; 4]>;

/// One type of floating-point number.
struct Precision {
    bits: u32,
    /// Of one multiplication.
    nanoseconds: f64,
    /// Of one number.
    bytes: usize,
    factor: fn(&Problem, &Start, f64, &Control) -> Factoring,
}

/// `None` if the weights are beyond the numbers' range.
type Factoring = Stoppable<Option<Box<dyn Factored>>>;

const fn level<T: Real>(bits: u32, nanoseconds: f64) -> Precision {
    Precision { bits, nanoseconds, bytes: size_of::<T>(), factor: factor::<T> }
}

const PRECISIONS: [Precision; 7] = [
    level::<f64>(53, 0.2),
    level::<DoubleDouble>(104, 1.5),
    level::<BigFloat<3>>(192, 18.0),
    level::<BigFloat<5>>(320, 32.0),
    level::<BigFloat<8>>(512, 65.0),
    level::<BigFloat<16>>(1024, 200.0),
    level::<BigFloat<32>>(2048, 700.0),
];

/// A component's matrix, ready to be factored at any level.
pub(crate) struct Problem {
    pub(super) graph: Graph,
    pub(super) whole: Piece,
    /// By black cell and direction.
    weights: Vec<[Scaled; 4]>,
    is_for_draws: bool,
    budget: Estimate,
    /// How often to refine the guess before the first try.
    pub(super) rounds: usize,
}

/// What an elimination starts from: the tiling that gives the pivots, and the weights scaled so that no number gets far from 1.
pub(super) struct Start {
    tiling: Vec<u8>,
    weights: Vec<[Scaled; 4]>,
    /// The power of 2 by which that scales the determinant.
    pub(super) shift: i64,
}

/// Of so many draws at this level, or with none, of the probabilities.
pub(super) fn level_cost(whole: &Piece, level: usize, draws: u64) -> Cost {
    let level = &PRECISIONS[level];
    let numbers = whole.total(&|piece| numbers_kept(piece, draws > 0)) + 12.0 * whole.blacks as f64;
    let products = (3.0 + PASSES * draws as f64) * whole.total(&multiplications);
    Cost::new(products * level.nanoseconds, 1.3 * numbers * level.bytes as f64)
}

/// The first guess is good enough where the heights are nearly level. A border that rises, or a q, tilts them.
pub(super) fn rounds(model: Model, graph: &Graph) -> usize {
    let rise = graph.border_rise().max(model.q.map_or(0.0, |_| model.component.width as f64));
    if rise < 16.0 { 0 } else { (0.7 * rise.sqrt()).ceil() as usize }
}

impl Problem {
    /// No level but the first may cost more than `budget`.
    pub(crate) fn new(
        model: Model,
        is_for_draws: bool,
        budget: Estimate,
        control: &Control,
    ) -> Stoppable<Self> {
        let (graph, whole) = model.dissect(control)?;
        let weights = graph.by_edge(Scaled::ONE, |black, way| {
            model.rounded_weight(graph.domino(black, way)).expect("an edge's domino is allowed")
        });
        let rounds = rounds(model, &graph);
        Ok(Self { graph, whole, weights, is_for_draws, budget, rounds })
    }

    /// With each white cell's edges scaled by a power of 2, which is exact, and then each black cell's.
    pub(super) fn start(&self, tiling: Vec<u8>, power: impl Fn(usize) -> i64) -> Start {
        let (mut weights, mut shift) = (self.weights.clone(), 0);
        for (black, row) in weights.iter_mut().enumerate() {
            let edges = || self.graph.edges(black);
            edges().for_each(|(way, white)| row[way] = row[way].times_power_of_two(power(white)));
            let most = edges().map(|(way, _)| row[way].exponent()).max().unwrap_or(0);
            edges().for_each(|(way, _)| row[way] = row[way].times_power_of_two(-most));
            shift += power(black) - most;
        }
        Start { tiling, weights, shift }
    }

    /// Makes the first guess at the probabilities if there is none, and refines it so many times.
    pub(super) fn typical_start(
        &self,
        guess: &mut Option<Scaling>,
        rounds: usize,
        control: &Control,
    ) -> Stoppable<Start> {
        let (graph, whole) = (&self.graph, &self.whole);
        let log = |black: usize, way: usize| self.weights[black][way].log2();
        let rough = guess
            .take()
            .map_or_else(|| Scaling::new(graph, whole, log, rounds > 0, control), Ok)?;
        let scaling = guess.insert(rough.refined(graph, whole, log, rounds, control)?);
        let tiling = nearest_tiling(&self.graph, &scaling.shares, control)?;
        Ok(self.start(tiling, |white| scaling.power(white)))
    }

    /// Fails if there is no such level, or it is beyond the budget. Otherwise adds its time to the progress's total.
    pub(super) fn admit(&self, level: usize, control: &Control) -> Result<(), Unanswered> {
        let bits = PRECISIONS[level - 1].bits;
        let cost = (level < PRECISIONS.len())
            .then(|| level_cost(&self.whole, level, self.is_for_draws.into()));
        match cost.map(Cost::estimate) {
            Some(next) if next.time <= self.budget.time && next.bytes <= self.budget.bytes => {
                control.extend(next.time.min(Duration::from_secs(1 << 20)).as_nanos() as u64);
                Ok(())
            }
            next => Err(Unanswered::Imprecise { bits, next }),
        }
    }

    pub(super) fn factor(&self, start: &Start, level: usize, control: &Control) -> Factoring {
        (PRECISIONS[level].factor)(self, start, PRECISIONS[level].nanoseconds, control)
    }
}

/// [`Factors`], whatever their type of number.
pub(super) trait Factored: Send + Sync {
    fn chances(&self, whole: &Piece, control: &Control) -> Stoppable<Chances>;
    fn draw(&self, whole: &Piece, rng: Random, control: &Control) -> Stoppable<Drawn>;
    /// Of the determinant.
    fn size(&self) -> Scaled;
}

impl<T: Real> Factored for Factors<T> {
    fn chances(&self, whole: &Piece, control: &Control) -> Stoppable<Chances> {
        let walked = Factors::chances(self, whole, control)?;
        Ok(whole.in_cell_order(walked.iter().map(|row| row.map(T::to_f64)).collect()))
    }

    fn draw(&self, whole: &Piece, rng: Random, control: &Control) -> Stoppable<Drawn> {
        Factors::draw(self, whole, rng, control)
    }

    fn size(&self) -> Scaled {
        self.size
    }
}

fn factor<T: Real>(of: &Problem, start: &Start, nanoseconds: f64, control: &Control) -> Factoring {
    if start.weights.as_flattened().iter().any(|&weight| T::from_scaled(weight).is_none()) {
        return Ok(None);
    }
    let entries = &|black: usize| {
        std::array::from_fn(|way| {
            let size = T::from_scaled(start.weights[black][way]).unwrap_or_default();
            if of.graph.is_negative[black][way] { -size } else { size }
        })
    };
    let system =
        System { entries, tiling: &start.tiling, is_for_draws: of.is_for_draws, nanoseconds };
    Ok(Some(Box::new(Factors::new(&of.whole, &system, control)?.0)))
}
