//! A region's forced dominoes, and the components that are left, each of which is tiled independently of the others.
//!
//! So a count is a product over the components, and a sample draws each by itself.

use super::component::Component;
use super::dulmage_mendelsohn::Split;
use super::kasteleyn::{BARE, Cell, Graph};
use super::model::{Model, Prepared};
use super::perfect_matching::complete;
use crate::control::{Control, Stoppable};
use crate::domino::cost::{MayTake, Unfinished, require};
use crate::domino::grid::{MOST_COUNTED, Region, RegionError};
use crate::domino::weights::Weights;

/// Whether so many cells in a box are worked on cell by cell, and not in their box.
pub(crate) fn is_sparse(width: usize, height: usize, cells: usize) -> bool {
    cells < width * height / 64
}

#[derive(Clone, Debug)]
pub(crate) struct Decomposition {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// `None` if no tiling has any weight.
    pub(crate) split: Option<Split>,
    pub(crate) weights: Weights,
    cells: usize,
    prepared: Prepared,
}

impl Decomposition {
    pub(crate) fn new(
        region: &Region,
        control: &Control,
        may_take: MayTake,
    ) -> Result<Self, Unfinished> {
        let (width, height, cells) = (region.width(), region.height(), region.cells());
        let mut split = None;
        if cells % 2 == 1 {
            // No tiling, however large the region is.
        } else if cells > MOST_COUNTED {
            return Err(RegionError::TooManyCells(cells).into());
        } else if is_sparse(width, height, cells) {
            require(80 * cells as u64, may_take)?;
            split = split_sparse(region, control)?;
        } else if let packing = region.tile_within(control, may_take)?
            && packing.uncovered() == 0
        {
            require(2 * packing.board().cells.len() as u64 + 24 * cells as u64, may_take)?;
            split = Some(Split::of_packing(&packing, control)?);
        }
        let (weights, prepared) = Default::default();
        Ok(Self { width, height, split, weights, cells, prepared })
    }

    /// For a decomposition that has no weights yet.
    pub(crate) fn with_weights(self, weights: Weights, control: &Control) -> Stoppable<Self> {
        let split = match self.split {
            Some(split) if weights.has_zero() => prune(split, &weights, control)?,
            split => split,
        };
        Ok(Self { split, weights, prepared: Prepared::default(), ..self })
    }

    pub(crate) fn components(&self) -> &[Component] {
        self.split.as_ref().map_or(&[], |split| &split.components)
    }

    pub(crate) fn model<'a>(&'a self, component: &'a Component) -> Model<'a> {
        let prepared = (4 * component.tiling.len() > self.cells).then_some(&self.prepared);
        Model { component, weights: &self.weights, prepared }
    }

    pub(crate) fn models(&self) -> impl Iterator<Item = Model<'_>> {
        self.components().iter().map(|component| self.model(component))
    }
}

fn split_sparse(region: &Region, control: &Control) -> Stoppable<Option<Split>> {
    let blacks = region.places().filter(|(row, column)| (row + column) % 2 == 0).count();
    let cells: Vec<Cell> = region.places().map(|place| Cell::new(place, BARE)).collect();
    if 2 * blacks != cells.len() {
        return Ok(None);
    }
    let (mut graph, mut split) = (Graph::of_cells(&cells, None, control)?, Split::default());
    if !complete(&mut graph, control)? {
        return Ok(None);
    }
    split.add_graph(&graph, |domino| domino, control)?;
    Ok(Some(split))
}

/// Splits the components further, without their dominoes of weight 0.
fn prune(old: Split, weights: &Weights, control: &Control) -> Stoppable<Option<Split>> {
    let Split { forced, components } = old;
    if !forced.iter().all(|&domino| weights.allows(domino)) {
        return Ok(None);
    }
    let mut split = Split { forced, components: Vec::new() };
    for mut component in components {
        let mut graph = Graph::new(&component, Some(weights), control)?;
        if !complete(&mut graph, control)? {
            return Ok(None);
        }
        // Shuffling needs a diamond whole.
        if component.diamond_order().is_some() {
            component.tiling = graph.dominoes(&graph.tiling).collect();
            split.components.push(component);
        } else {
            split.add_graph(&graph, |domino| component.place(domino), control)?;
        }
    }
    Ok(Some(split))
}
