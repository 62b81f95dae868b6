//! The chance that each domino is in a tiling.

use super::aztec::{self, Biases, biases};
use super::cost::{Cost, Estimate, Unanswered};
use super::dissection::{Factorisation, Problem, exact, precision};
use super::graph::{Decomposition, Model, WholeWeights};
use super::grid::Domino;
use super::numbers::Fraction;
use crate::control::{Control, Stoppable};

/// The chance of each domino, as an `f64` or as a [`Fraction`].
///
/// Each table has the size of the region's box, row by row. Entry (r, c) is for the domino whose left or upper cell is
/// (r, c), and is 0 where there is no such domino.
#[derive(Clone, Debug, PartialEq)]
pub struct Probabilities<T = f64> {
    tables: [Vec<T>; 2],
    width: usize,
}

impl<T> Probabilities<T> {
    /// The flat dominoes' table.
    pub fn horizontal(&self) -> &[T] {
        &self.tables[0]
    }

    /// The upright dominoes' table.
    pub fn vertical(&self) -> &[T] {
        &self.tables[1]
    }

    fn set(&mut self, Domino { row, column, upright }: Domino, chance: T) {
        self.tables[usize::from(upright)][row as usize * self.width + column as usize] = chance;
    }
}

impl Decomposition {
    /// With only the forced dominoes filled in, if there is a tiling.
    fn certainties<T: Clone>(&self, [never, always]: [T; 2]) -> Option<Probabilities<T>> {
        let split = self.split.as_ref()?;
        let tables = [(); 2].map(|()| vec![never.clone(); self.width * self.height]);
        let mut all = Probabilities { tables, width: self.width };
        split.forced.iter().for_each(|&domino| all.set(domino, always.clone()));
        Some(all)
    }

    pub(crate) fn probabilities(
        &self,
        budget: Estimate,
        control: &Control,
    ) -> Result<Option<Probabilities>, Unanswered> {
        let Some(mut all) = self.certainties([0.0, 1.0]) else { return Ok(None) };
        for model @ Model { component, .. } in self.models() {
            let mut set = |domino: Domino, chance: f64| {
                let domino = component.place(domino);
                if self.weights.allows(domino) {
                    all.set(domino, if chance > 0.0 { chance.min(1.0) } else { 0.0 });
                }
            };
            if let Some(order) = component.diamond_order() {
                let chances = aztec::chances(order, &Biases::new(model, control)?, control)?;
                chances.into_iter().for_each(|(domino, chance)| set(domino, chance));
                continue;
            }
            let (factorisation, chances) =
                Factorisation::new(Problem::new(model, false, budget, control)?, control)?;
            let graph = factorisation.graph();
            graph
                .all_edges()
                .for_each(|(black, way)| set(graph.domino(black, way), chances[black][way]));
        }
        Ok(Some(all))
    }

    pub(crate) fn probabilities_cost(&self, control: &Control) -> Stoppable<Cost> {
        let mut cost = Cost::default();
        for model in self.models() {
            cost = cost.then(match model.component.diamond_order() {
                Some(order) => aztec::cost(order) + biases::cost(order, &self.weights, 1),
                None => precision::cost(model, 0, control)?,
            });
        }
        Ok(cost + self.tables_cost(8.0))
    }

    pub(crate) fn fractions(
        &self,
        control: &Control,
    ) -> Stoppable<Option<Probabilities<Fraction>>> {
        let Some(mut all) = self.certainties([0, 1].map(Fraction::whole)) else { return Ok(None) };
        for model in self.models() {
            let (graph, whole) = model.dissect(control)?;
            let rows = WholeWeights::new(model, &graph, control)?.0;
            for (black, way, chance) in exact::exact_chances(&graph, &whole, &rows, control)? {
                all.set(model.component.place(graph.domino(black, way)), chance);
            }
        }
        Ok(Some(all))
    }

    pub(crate) fn fractions_cost(&self, control: &Control) -> Stoppable<Cost> {
        self.models().try_fold(self.tables_cost(80.0), |cost, model| {
            let (graph, whole) = model.dissect(control)?;
            let rows = WholeWeights::new(model, &graph, control)?.0;
            let cost = cost + exact::cost(&whole, &rows, control.threads());
            model.keep((graph, whole));
            Ok(cost)
        })
    }

    fn tables_cost(&self, bytes: f64) -> Cost {
        let entries = 2.0 * self.width as f64 * self.height as f64;
        Cost::new(20.0, bytes) * if self.split.is_some() { entries } else { 0.0 }
    }
}
