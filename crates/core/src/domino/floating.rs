//! The probabilities and the total weight in floating point. One factorisation gives both.

use super::aztec::{self, biases, condensation};
use super::cost::{Cost, Estimate, Unanswered};
use super::counting::Formula;
use super::dissection::{Factorisation, Problem, precision};
use super::graph::{Decomposition, Model};
use super::grid::Domino;
use super::numbers::Scaled;
use super::probabilities::Probabilities;
use crate::control::{Control, Stoppable};

/// How far a total's logarithm may be off, as a share of that logarithm or of 1. What is promised is 10⁻⁹.
const DRIFT: f64 = 2e-10;

/// One pass over the components.
struct Pass<'a> {
    /// To be filled in, if they are wanted.
    chances: Option<&'a mut Probabilities>,
    /// How far the total's logarithm may be off, if the total is wanted.
    most_drift: Option<f64>,
    budget: Estimate,
}

fn by_formula(model: Model) -> Option<Scaled> {
    let (formula, scale) = Formula::of(model)?;
    Some(formula.rounded(model)? * scale.rounded())
}

impl Decomposition {
    /// With `all`, these are some of its tilings, and the answer has their share of its weight.
    pub(crate) fn probabilities(
        &self,
        all: Option<&Self>,
        budget: Estimate,
        control: &Control,
    ) -> Result<Option<Probabilities>, Unanswered> {
        let Some(mut chances) = self.certainties([0.0, 1.0]) else { return Ok(None) };
        let most_drift = all.map(|_| DRIFT);
        let total = self.pass(Pass { chances: Some(&mut chances), most_drift, budget }, control)?.0;
        if let Some(all) = all {
            let whole = all.pass(Pass { chances: None, most_drift, budget }, control)?.0;
            chances.given = Some((total / whole).to_f64().min(1.0));
        }
        Ok(Some(chances))
    }

    pub(crate) fn logarithm(
        &self,
        budget: Estimate,
        control: &Control,
    ) -> Result<Option<f64>, Unanswered> {
        if self.split.is_none() {
            return Ok(None);
        }
        let pass = |size: f64| {
            let most_drift = Some(DRIFT * size.max(1.0));
            self.pass(Pass { chances: None, most_drift, budget }, control)
        };
        // The logarithm is usually in proportion to the cells. A smaller one leaves less room for errors.
        let (total, drift) = pass(self.cells as f64 / 20.0)?;
        let size = total.ln().abs();
        Ok(Some(if drift <= DRIFT * size.max(1.0) { total } else { pass(size - drift)?.0 }.ln()))
    }

    /// Returns the total if it is wanted, and the measured error of its logarithm.
    fn pass(&self, mut pass: Pass, control: &Control) -> Result<(Scaled, f64), Unanswered> {
        let (mut total, mut squares, mut tilt) = (self.forced_weight().rounded(), 0.0, self.volume);
        for model @ Model { component, .. } in self.models() {
            let wants_chances = pass.chances.is_some();
            let mut set = |domino: Domino, chance: f64| {
                let domino = component.place(domino);
                if let Some(all) = pass.chances.as_mut().filter(|_| self.weights.allows(domino)) {
                    all.set(domino, if chance > 0.0 { chance.min(1.0) } else { 0.0 });
                }
            };
            if !wants_chances && let Some(own) = by_formula(model) {
                total = total * own;
                continue;
            }
            tilt -= model.known_tilt();
            if let Some(order) = component.diamond_order() {
                let (mut own, mut shuffled) = (Ok(Scaled::ONE), Ok(()));
                let mut condense = || {
                    if pass.most_drift.is_some() {
                        own = condensation::rounded_total(model, control);
                    }
                };
                let mut shuffle = || {
                    if wants_chances {
                        shuffled = aztec::chances(model, control, &mut set);
                    }
                };
                control.join(wants_chances && order > 100, &mut shuffle, &mut condense);
                total = total * shuffled.and(own)?;
                continue;
            }
            // The components' errors are independent, so their squares add up.
            let share = (2.0 * component.tiling.len() as f64 / self.cells as f64).sqrt();
            let most_drift = pass.most_drift.map_or(f64::INFINITY, |most| most * share);
            let problem = Problem::new(model, false, pass.budget, control)?;
            let (factorisation, chances) = Factorisation::new(problem, most_drift, control)?;
            let graph = factorisation.graph();
            graph
                .all_edges()
                .for_each(|(black, way)| set(graph.domino(black, way), chances[black][way]));
            (total, squares) =
                (total * factorisation.total(), squares + factorisation.drift.powi(2));
        }
        Ok((self.q.as_ref().map_or(total, |q| total * q.rounded.power(tilt)), f64::sqrt(squares)))
    }

    /// Of one pass that wants the chances, the total or both.
    pub(crate) fn floating_cost(
        &self,
        [chances, total]: [bool; 2],
        control: &Control,
    ) -> Stoppable<Cost> {
        let only_if = |is_wanted: bool, cost: Cost| cost * f64::from(is_wanted);
        let mut cost = Cost::default();
        for model in self.models() {
            cost = cost.then(match model.component.diamond_order() {
                Some(order) => {
                    only_if(chances, aztec::cost(order) + biases::cost(model, 1))
                        + only_if(total, condensation::rounded_cost(model))
                }
                None if !chances && Formula::of(model).is_some() => Cost::default(),
                None => precision::cost(model, 0, control)?,
            });
        }
        Ok(cost + only_if(chances, self.tables_cost(8.0)))
    }
}
