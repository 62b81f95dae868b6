//! Which method counts a component, going by their estimates.

use num_bigint::BigUint;

use super::determinant::Determinant;
use super::rectangle::Rectangle;
use super::{lifting, macmahon, multifrontal};
use crate::control::{Control, Stoppable};
use crate::domino::aztec::condensation::{self, Blocks};
use crate::domino::cost::Cost;
use crate::domino::dissection::bareiss;
use crate::domino::dissection::tree::Piece;
use crate::domino::graph::{Graph, Model, WholeWeights};
use crate::domino::grid::{Domino, Shape};
use crate::domino::numbers::Scaled;
use crate::domino::weights::Product;

/// The cost of building the graph and the plan, for each domino.
const SET_UP: Cost = Cost { nanoseconds: 150.0, bytes: 110.0 };
/// A sweep is quicker than the formula for a rectangle of fewer dominoes.
const WORTH_A_FORMULA: usize = 200;
const NARROW: usize = 12;

/// The modulus and the threads that a counter was planned for.
type Purpose = (Option<u64>, usize);

enum Method {
    /// With the two sides of q.
    Formula(Formula, [BigUint; 2]),
    Condensation(Blocks<(BigUint, BigUint)>),
    Multifrontal(Graph, Piece, Option<WholeWeights>, u64),
    Residue(Determinant, u64),
    Sweeps(Determinant),
    Lifting(Determinant, Graph),
    Thin(Graph, Option<WholeWeights>),
}

/// A component with one weight for each way, and a shape that has a formula.
pub(crate) enum Formula {
    Rectangle(Rectangle),
    /// Its order, and whole weights: first for the lowest tiling's dominoes.
    Diamond(usize, [BigUint; 2]),
    Hexagon([usize; 3]),
}

impl Formula {
    /// Also returns the factor by which the total exceeds the formula's.
    pub(crate) fn of(model @ Model { component, weights, .. }: Model) -> Option<(Self, Product)> {
        let (width, height, dominoes) = (component.width, component.height, component.tiling.len());
        let is_rectangle = 2 * dominoes == width * height && dominoes >= WORTH_A_FORMULA;
        // A forbidden domino may take away the lowest tiling.
        if weights.period() > 1 || weights.has_zero() && model.q.is_some() {
            return None;
        }
        let mut scale = Product::default();
        let mut whole = |first: bool| {
            let weight = |upright| Some(model.weight(Domino::new(0, 0, upright)));
            scale.factor_out([first, !first].map(weight), dominoes as u64)
        };
        let formula = match component.shape {
            Some(Shape::Diamond(order)) => Self::Diamond(order, whole(component.tiling[0].upright)),
            Some(Shape::Hexagon(hexagon)) => {
                scale = model.known_weight();
                Self::Hexagon(hexagon.sides)
            }
            None if is_rectangle && model.q.is_none() && !model.lattice.is_triangular() => {
                let [flat, upright] = whole(false);
                Self::Rectangle(Rectangle { width, height, flat, upright })
            }
            None => return None,
        };
        Some((formula, scale))
    }

    /// In floating point. A diamond is better served by condensation.
    pub(crate) fn rounded(&self, model: Model) -> Option<Scaled> {
        match self {
            Self::Rectangle(rectangle) => Some(rectangle.rounded()),
            Self::Diamond(..) => None,
            Self::Hexagon(sides) => Some(macmahon::rounded_hexagon(*sides, model.q)),
        }
    }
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
            Some(counter) if model.q.is_some() => counter,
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

    fn by_formula(model: Model) -> Option<Self> {
        let (formula, mut scale) = Formula::of(model)?;
        let q = model.q.map_or([1u8, 1].map(BigUint::from), |q| q.sides.clone());
        let dominoes = model.component.tiling.len() as f64;
        let (factors, degree, plain) = match &formula {
            Formula::Rectangle(_) => (0, 0, 0.0),
            Formula::Diamond(order, [low, high]) => {
                let each = Scaled::from_integer(&(low.pow(2) + high.pow(2))).log2();
                (*order, macmahon::diamond_degree(*order), each * dominoes / 2.0)
            }
            &Formula::Hexagon(sides @ [a, b, c]) => {
                let plain = macmahon::rounded_hexagon(sides, None).log2();
                (a + b + c, a as u64 * b as u64 * c as u64, plain)
            }
        };
        scale.times(1u8.into(), q[1].clone(), degree);
        let (cost, bits) = match &formula {
            Formula::Rectangle(rectangle) => (rectangle.cost(), rectangle.bits()),
            _ => macmahon::cost(factors, degree as f64, plain, model.q),
        };
        Some(Self { method: Method::Formula(formula, q), scale, cost, bits })
    }

    fn general(model: Model, modulus: Option<u64>, control: &Control) -> Stoppable<Self> {
        let graph = model.graph(control)?;
        let (weights, scale) = if model.is_uniform() {
            (None, model.known_weight())
        } else {
            let (whole, scale) = WholeWeights::new(model, &graph, control)?;
            (Some(whole).filter(|whole| !whole.is_plain()), scale)
        };
        let matrix = Determinant::new(&graph, None, weights);
        let (bits, threads) = (matrix.bits, control.threads());
        let sweeps = modulus
            .map_or_else(|| matrix.exact_cost(threads), |modulus| matrix.cost_modulo(modulus));
        let lifting = (modulus.is_none() && matrix.weights.is_none())
            .then(|| lifting::cost(&matrix, threads))
            // It may turn out to save nothing, so it must promise much.
            .filter(|lifting| 2.0 * lifting.nanoseconds < sweeps.nanoseconds);
        let least = lifting.unwrap_or(sweeps).nanoseconds;
        if let Some(modulus) = modulus
            && least > 3.0 * multifrontal::NANOSECONDS * graph.len() as f64
            && let whole = Piece::straight(&graph, control)?
            && let cost = multifrontal::cost(&whole, modulus)
            && cost.nanoseconds < least
        {
            let method = Method::Multifrontal(graph, whole, matrix.weights, modulus);
            return Ok(Self { method, scale, cost, bits });
        }
        let is_plain_diamond = model.component.diamond_order().is_some()
            && model.q.is_none()
            && !model.weights.has_zero();
        if is_plain_diamond
            && let cost = condensation::exact_cost(model, bits)
            && cost.nanoseconds < least
        {
            let method = Method::Condensation(Blocks::new(model, |weight| weight.ratio()));
            return Ok(Self { method, scale, cost, bits });
        }
        let thin = (modulus.is_none() && bareiss::may_suit(&graph, least))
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
            Method::Formula(Formula::Rectangle(rectangle), _) => rectangle.count(control)?,
            Method::Formula(Formula::Diamond(order, weights), q) => {
                self.scale.append(macmahon::diamond(order, &weights, &q, control)?);
                return Ok(self.scale);
            }
            Method::Formula(Formula::Hexagon(sides), q) => {
                self.scale.append(macmahon::hexagon(sides, &q, control)?);
                return Ok(self.scale);
            }
            Method::Condensation(blocks) => blocks.exact(&self.scale, self.bits, control)?,
            Method::Multifrontal(graph, whole, weights, modulus) => {
                multifrontal::count(&graph, &whole, weights.as_ref(), modulus, control)?.into()
            }
            Method::Residue(matrix, modulus) => matrix.modulo(modulus, control)?.into(),
            Method::Sweeps(matrix) => matrix.exact(control)?,
            Method::Lifting(matrix, graph) => lifting::count(&matrix, &graph, control)?,
            Method::Thin(graph, weights) => bareiss::count(&graph, weights.as_ref(), control)?,
        };
        self.scale.times(count, 1u8.into(), 1);
        Ok(self.scale)
    }
}
