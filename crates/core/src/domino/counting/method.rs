//! Which method counts a component, going by their estimates.

use super::determinant::Determinant;
use super::formulas::Rectangle;
use super::lifting;
use crate::control::{Control, Stoppable};
use crate::domino::cost::Cost;
use crate::domino::dissection::bareiss;
use crate::domino::graph::{Graph, Model, WholeWeights};
use crate::domino::grid::Domino;
use crate::domino::weights::Product;

/// The cost of building the graph and the plan, for each domino.
const SET_UP: Cost = Cost { nanoseconds: 150.0, bytes: 110.0 };
/// A sweep is quicker than the formula for a rectangle of fewer dominoes.
const WORTH_A_FORMULA: usize = 200;
const NARROW: usize = 12;

/// The modulus and the threads that a counter was planned for.
type Purpose = (Option<u64>, usize);

enum Method {
    /// A formula has put the whole count into the scale.
    Done,
    Rectangle(Rectangle),
    Residue(Determinant, u64),
    Sweeps(Determinant),
    Lifting(Determinant, Graph),
    Thin(Graph, Option<WholeWeights>),
}

/// A way to count one component. Its total weight is `scale` times the whole number that the method gives.
pub(super) struct Counter {
    method: Method,
    pub(super) scale: Product,
    pub(super) cost: Cost,
    /// A bound on the bits of that whole number.
    pub(super) bits: u64,
}

impl Counter {
    /// The one that an estimate kept, if that was for the same modulus and threads.
    pub(super) fn new(model: Model, modulus: Option<u64>, control: &Control) -> Stoppable<Self> {
        if let Some((counter, purpose)) = model.take::<(Self, Purpose)>()
            && purpose == (modulus, control.threads())
        {
            return Ok(counter);
        }
        let set_up = SET_UP * model.component.tiling.len() as f64;
        Ok(match Self::by_formula(model) {
            Some(counter) if counter.cost.nanoseconds < set_up.nanoseconds => counter,
            // Only a narrow rectangle can have a quicker way to its whole count.
            Some(counter) if modulus.is_none() && model.component.width > NARROW => counter,
            formula => {
                let mut general = Self::general(model, modulus, control)?;
                general.cost = general.cost + set_up;
                let time = general.cost.nanoseconds;
                formula.filter(|counter| counter.cost.nanoseconds < time).unwrap_or(general)
            }
        })
    }

    fn by_formula(model @ Model { component, .. }: Model) -> Option<Self> {
        let (width, height, dominoes) = (component.width, component.height, component.tiling.len());
        let is_rectangle = 2 * dominoes == width * height && dominoes >= WORTH_A_FORMULA;
        if model.weights.period() > 1 || !is_rectangle && component.diamond_order().is_none() {
            return None;
        }
        let weight = |upright| Some(model.weight(Domino::new(0, 0, upright)));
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

    fn general(model: Model, modulus: Option<u64>, control: &Control) -> Stoppable<Self> {
        let (graph, mut scale, mut weights) = (model.graph(control)?, Product::default(), None);
        if model.weights.is_uniform() {
            scale.factor_out([Some(model.weight(model.component.tiling[0]))], graph.len() as u64);
        } else {
            let whole;
            (whole, scale) = WholeWeights::new(model, &graph, control)?;
            weights = Some(whole).filter(|whole| !whole.is_plain());
        }
        let matrix = Determinant::new(&graph, None, weights);
        let (bits, threads) = (matrix.bits, control.threads());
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

    pub(super) fn run(mut self, control: &Control) -> Stoppable<Product> {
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
