//! The chance that each domino is in a tiling.

use super::cost::Cost;
use super::dissection::exact;
use super::graph::{Decomposition, WholeWeights};
use super::grid::{Domino, Heights, HeightsError, Lattice, Region, Way};
use super::numbers::Fraction;
use crate::control::{Control, Stoppable};

/// The chance of each domino or lozenge, as an `f64` or as a [`Fraction`].
///
/// Each table has the size of the region's box, row by row. Entry (r, c) is for the piece whose left or upper cell is
/// (r, c), and is 0 where there is no such piece.
#[derive(Clone, Debug, PartialEq)]
pub struct Probabilities<T = f64> {
    tables: [Vec<T>; 2],
    width: usize,
    lattice: Lattice,
    never: T,
    pub(crate) given: Option<T>,
}

impl<T> Probabilities<T> {
    /// The flat dominoes' table. Among triangles it has both the `left` and the `right` lozenges.
    pub fn horizontal(&self) -> &[T] {
        &self.tables[0]
    }

    /// The upright dominoes' table, or that of the lozenges `below`.
    pub fn vertical(&self) -> &[T] {
        &self.tables[1]
    }

    /// The entry for one way. Panics if the place is outside the box.
    #[inline]
    pub fn get(&self, row: usize, column: usize, way: Way) -> &T {
        match self.lattice.way(row, column, way.is_upright()) == Some(way) {
            true => &self.tables[usize::from(way.is_upright())][row * self.width + column],
            false => &self.never,
        }
    }

    /// If some pieces were [given](super::WeightedTilings::given), the chance that a tiling has them all.
    pub fn given(&self) -> Option<&T> {
        self.given.as_ref()
    }

    pub(crate) fn set(&mut self, Domino { row, column, upright }: Domino, chance: T) {
        self.tables[usize::from(upright)][row as usize * self.width + column as usize] = chance;
    }
}

impl Probabilities {
    /// The mean of the tilings' [heights](super::Packing::heights), given the region that these are of.
    ///
    /// # Errors
    /// If a hole has more cells of one colour.
    pub fn mean_heights(&self, region: &Region) -> Result<Heights<f64>, HeightsError> {
        region.surface().heights(|Domino { row, column, upright }| {
            self.tables[usize::from(upright)][row as usize * self.width + column as usize]
        })
    }
}

impl Decomposition {
    /// With only the forced dominoes filled in, if there is a tiling.
    pub(crate) fn certainties<T: Clone>(
        &self,
        [never, always]: [T; 2],
    ) -> Option<Probabilities<T>> {
        let split = self.split.as_ref()?;
        let tables = [(); 2].map(|()| vec![never.clone(); self.width * self.height]);
        let mut all =
            Probabilities { tables, width: self.width, lattice: self.lattice, never, given: None };
        split.forced.iter().for_each(|&domino| all.set(domino, always.clone()));
        Some(all)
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

    pub(crate) fn tables_cost(&self, bytes: f64) -> Cost {
        let entries = 2.0 * self.width as f64 * self.height as f64;
        Cost::new(20.0, bytes) * if self.split.is_some() { entries } else { 0.0 }
    }
}
