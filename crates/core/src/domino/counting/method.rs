//! Which method counts a component, going by their estimates.

use super::determinant::Determinant;
use super::formulas::Rectangle;
use super::lifting;
use super::plan::Plan;
use crate::control::{Control, Stopped};
use crate::domino::cost::Cost;
use crate::domino::dissection::bareiss;
use crate::domino::graph::{Component, Decomposition, Graph, WholeWeights};
use crate::domino::grid::Domino;
use crate::domino::weights::Product;

/// Of a component's graph and plan, for each domino.
const SET_UP: Cost = Cost { nanoseconds: 150.0, bytes: 110.0 };
/// A sweep is quicker than the formula for a rectangle of fewer dominoes.
const WORTH_A_FORMULA: usize = 200;
const NARROW: usize = 12;

/// The modulus and the threads that a counter was planned for.
type Purpose = (Option<u64>, usize);

enum Method {
    /// The scale is all of it.
    Done,
    Rectangle(Rectangle),
    Residue(Determinant, u64),
    Sweeps(Determinant),
    Lifting(Determinant, Graph),
    Thin(Graph, Option<WholeWeights>),
}

/// A component's weight is its scale times what its method gives.
pub(super) struct Counter {
    method: Method,
    pub(super) scale: Product,
    pub(super) cost: Cost,
    /// At least the length of what the method gives.
    pub(super) bits: u64,
}

impl Counter {
    /// The one that an estimate kept, if that was for the same modulus and threads.
    pub(super) fn new(
        decomposition: &Decomposition,
        component: &Component,
        modulus: Option<u64>,
        control: &Control,
    ) -> Result<Self, Stopped> {
        if let Some((counter, purpose)) = decomposition.take::<(Self, Purpose)>(component)
            && purpose == (modulus, control.threads())
        {
            return Ok(counter);
        }
        let set_up = SET_UP * component.tiling.len() as f64;
        Ok(match Self::by_formula(decomposition, component) {
            Some(counter) if counter.cost.nanoseconds < set_up.nanoseconds => counter,
            // Only a narrow rectangle can have a quicker way to its whole count.
            Some(counter) if modulus.is_none() && component.width > NARROW => counter,
            formula => {
                let mut general = Self::general(decomposition, component, modulus, control)?;
                general.cost = general.cost + set_up;
                formula
                    .filter(|counter| counter.cost.nanoseconds < general.cost.nanoseconds)
                    .unwrap_or(general)
            }
        })
    }

    fn by_formula(decomposition: &Decomposition, component: &Component) -> Option<Self> {
        let (width, height, dominoes) = (component.width, component.height, component.tiling.len());
        let is_rectangle = 2 * dominoes == width * height && dominoes >= WORTH_A_FORMULA;
        if decomposition.weights.period() > 1
            || !is_rectangle && component.diamond_order().is_none()
        {
            return None;
        }
        let weight =
            |upright| Some(decomposition.weights.of(component.place(Domino::new(0, 0, upright))));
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
        decomposition: &Decomposition,
        component: &Component,
        modulus: Option<u64>,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let (graph, mut scale) = (decomposition.graph(component, control)?, Product::default());
        let weights = if decomposition.weights.is_uniform() {
            let (numerator, denominator) =
                decomposition.weights.of(component.tiling[0]).lowest_terms();
            scale.times(numerator, denominator, component.tiling.len() as u64);
            None
        } else {
            Some(WholeWeights::new(&graph, component, &decomposition.weights, &mut scale, control)?)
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
