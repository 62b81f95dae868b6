//! The chance that each domino is in a tiling.

use super::aztec::{self, Biases, biases};
use super::cost::{Cost, Estimate, Unanswered};
use super::dissection::{Ladder, exact, precision};
use super::graph::{Ensemble, Rows};
use super::grid::Domino;
use super::numbers::Fraction;
use super::weights::Product;
use crate::control::{Control, Stopped};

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

impl Ensemble {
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
        for part in self.parts() {
            let mut set = |domino: Domino, chance: f64| {
                if self.weights.allows(part.place(domino)) {
                    all.set(part.place(domino), if chance > 0.0 { chance.min(1.0) } else { 0.0 });
                }
            };
            if let Some(order) = part.diamond_order() {
                let chances =
                    aztec::chances(order, &Biases::new(part, &self.weights, control)?, control)?;
                chances.into_iter().for_each(|(domino, chance)| set(domino, chance));
                continue;
            }
            let (ladder, chances) = Ladder::new(self, part, false, budget, control)?;
            for (dark, chances) in chances.iter().enumerate() {
                let graph = ladder.graph();
                graph.joints(dark).for_each(|(way, _)| set(graph.domino(dark, way), chances[way]));
            }
        }
        Ok(Some(all))
    }

    pub(crate) fn probabilities_cost(&self, control: &Control) -> Result<Cost, Stopped> {
        let mut cost = Cost::default();
        for part in self.parts() {
            cost = cost.then(match part.diamond_order() {
                Some(order) => aztec::cost(order) + biases::cost(order, &self.weights, 1),
                None => precision::cost(self, part, 0, control)?,
            });
        }
        Ok(cost + self.tables_cost(8.0))
    }

    pub(crate) fn exact_probabilities(
        &self,
        control: &Control,
    ) -> Result<Option<Probabilities<Fraction>>, Stopped> {
        let Some(mut all) = self.certainties([0, 1].map(Fraction::whole)) else { return Ok(None) };
        for part in self.parts() {
            let (graph, whole) = self.dissect(part, control)?;
            let rows = Rows::new(&graph, part, &self.weights, &mut Product::default(), control)?;
            for (dark, way, chance) in exact::exact_chances(&graph, &whole, &rows, control)? {
                all.set(part.place(graph.domino(dark, way)), chance);
            }
        }
        Ok(Some(all))
    }

    pub(crate) fn exact_probabilities_cost(&self, control: &Control) -> Result<Cost, Stopped> {
        self.parts().iter().try_fold(self.tables_cost(80.0), |cost, part| {
            let (graph, whole) = self.dissect(part, control)?;
            let rows = Rows::new(&graph, part, &self.weights, &mut Product::default(), control)?;
            Ok(cost + exact::cost(&whole, &rows, control.threads()))
        })
    }

    fn tables_cost(&self, bytes: f64) -> Cost {
        let entries = 2.0 * self.width as f64 * self.height as f64;
        Cost::new(20.0, bytes) * if self.split.is_some() { entries } else { 0.0 }
    }
}
