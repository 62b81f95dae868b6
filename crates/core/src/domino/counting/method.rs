//! Which method counts a part, going by their estimates.

use num_bigint::BigUint;

use super::determinant::Determinant;
use super::formulas::Rectangle;
use super::lifting;
use super::plan::Plan;
use crate::control::{Control, Stopped};
use crate::domino::cost::Cost;
use crate::domino::dissection::bareiss;
use crate::domino::graph::{Ensemble, Graph, Part, Rows};
use crate::domino::grid::Domino;
use crate::domino::weights::Product;

/// Of a part's graph and plan, for each domino.
const SET_UP: Cost = Cost { nanoseconds: 150.0, bytes: 110.0 };
/// A sweep is quicker than the formula for a rectangle of fewer dominoes.
const WORTH_A_FORMULA: usize = 200;
const NARROW: usize = 12;

/// The modulus and the threads that a job was planned for.
type Purpose = (Option<u64>, usize);

enum Method {
    /// The scale is all of it.
    Done,
    Rectangle(Rectangle),
    Residue(Determinant, u64),
    Sweeps(Determinant),
    Lifting(Determinant, Graph),
    Thin(Graph, Option<Rows<BigUint>>),
}

/// A part's weight is its scale times what its method gives.
pub(super) struct Job {
    method: Method,
    pub(super) scale: Product,
    pub(super) cost: Cost,
    /// At least the length of what the method gives.
    pub(super) bits: u64,
}

impl Job {
    /// The one that an estimate kept, if that was for the same modulus and threads.
    pub(super) fn new(
        ensemble: &Ensemble,
        part: &Part,
        modulus: Option<u64>,
        control: &Control,
    ) -> Result<Self, Stopped> {
        if let Some((job, purpose)) = ensemble.take::<(Self, Purpose)>(part)
            && purpose == (modulus, control.threads())
        {
            return Ok(job);
        }
        let set_up = SET_UP * part.tiling.len() as f64;
        Ok(match Self::by_formula(ensemble, part) {
            Some(job) if job.cost.nanoseconds < set_up.nanoseconds => job,
            // Only a narrow rectangle can have a quicker way to its whole count.
            Some(job) if modulus.is_none() && part.width > NARROW => job,
            formula => {
                let mut general = Self::general(ensemble, part, modulus, control)?;
                general.cost = general.cost + set_up;
                formula
                    .filter(|job| job.cost.nanoseconds < general.cost.nanoseconds)
                    .unwrap_or(general)
            }
        })
    }

    fn by_formula(ensemble: &Ensemble, part: &Part) -> Option<Self> {
        let (width, height, dominoes) = (part.width, part.height, part.tiling.len());
        let is_rectangle = 2 * dominoes == width * height && dominoes >= WORTH_A_FORMULA;
        if ensemble.weights.period() > 1 || !is_rectangle && part.diamond_order().is_none() {
            return None;
        }
        let weight = |upright| Some(ensemble.weights.of(part.place(Domino::new(0, 0, upright))));
        let mut scale = Product::default();
        let [flat, upright] = scale.factor_out([false, true].map(weight), dominoes as u64);
        if !is_rectangle {
            scale.times(flat.pow(2) + upright.pow(2), 1u8.into(), dominoes as u64 / 2);
            return Some(Self { method: Method::Done, scale, cost: Cost::default(), bits: 0 });
        }
        let rectangle = Rectangle { width, height, flat, upright };
        let (cost, bits) = (rectangle.cost(), rectangle.bits());
        Some(Self { method: Method::Rectangle(rectangle), scale, cost, bits })
    }

    fn general(
        ensemble: &Ensemble,
        part: &Part,
        modulus: Option<u64>,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let (graph, mut scale) = (ensemble.graph(part, control)?, Product::default());
        let weights = if ensemble.weights.is_uniform() {
            let (numerator, denominator) = ensemble.weights.of(part.tiling[0]).lowest_terms();
            scale.times(numerator, denominator, part.tiling.len() as u64);
            None
        } else {
            Some(Rows::new(&graph, part, &ensemble.weights, &mut scale, control)?)
                .filter(|rows| !rows.is_plain())
        };
        let (matrix, threads) =
            (Determinant::new(&graph, Plan::new(&graph, None), weights), control.threads());
        let bits = matrix.bits;
        let sweeps = modulus
            .map_or_else(|| matrix.exact_cost(threads), |modulus| matrix.cost_modulo(modulus));
        let lifting = (modulus.is_none() && matrix.weights.is_none())
            .then(|| lifting::cost(&matrix, threads))
            // It may turn out to save nothing, so it must promise much.
            .filter(|lifting| 2.0 * lifting.nanoseconds < sweeps.nanoseconds);
        let least = lifting.unwrap_or(sweeps).nanoseconds;
        let thin = bareiss::may_suit(&graph, least)
            .then(|| bareiss::cost(&graph, bits, 0, control))
            .transpose()?
            .filter(|thin| thin.nanoseconds < least);
        let (method, cost) = match (thin, lifting, modulus) {
            (Some(cost), ..) => (Method::Thin(graph, matrix.weights), cost),
            (_, Some(cost), _) => (Method::Lifting(matrix, graph), cost),
            (.., Some(modulus)) => (Method::Residue(matrix, modulus), sweeps),
            _ => (Method::Sweeps(matrix), sweeps),
        };
        Ok(Self { method, scale, cost, bits })
    }

    pub(super) fn run(mut self, control: &Control) -> Result<Product, Stopped> {
        control.check()?;
        let count = match self.method {
            Method::Done => return Ok(self.scale),
            Method::Rectangle(rectangle) => rectangle.count(control)?,
            Method::Residue(matrix, modulus) => matrix.modulo(modulus, control)?.into(),
            Method::Sweeps(matrix) => matrix.exact(control)?,
            Method::Lifting(matrix, graph) => lifting::count(&matrix, &graph, control)?,
            Method::Thin(graph, weights) => bareiss::count(&graph, weights.as_ref(), control)?,
        };
        self.scale.times(count, 1u8.into(), 1);
        Ok(self.scale)
    }
}
