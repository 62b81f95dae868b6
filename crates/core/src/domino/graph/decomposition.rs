//! A region's tilings with their weights, split into what is forced and what is independent.

use std::any::Any;
use std::sync::Mutex;

use super::component::Component;
use super::dulmage_mendelsohn::Split;
use super::kasteleyn::{BARE, Cell, Graph};
use super::perfect_matching::complete;
use crate::control::{Control, Stopped};
use crate::domino::grid::Region;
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

/// What the latest estimate built, such as a graph and its dissection, for the work that follows it.
#[derive(Debug, Default)]
struct Prepared(Mutex<Option<Box<dyn Any + Send>>>);

impl Clone for Prepared {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Decomposition {
    pub(crate) fn new(region: &Region, control: &Control) -> Result<Self, Stopped> {
        let (width, height, cells) = (region.width(), region.height(), region.cells());
        let split = match () {
            () if cells % 2 == 1 => None,
            () if is_sparse(width, height, cells) => split_sparse(region, control)?,
            () => {
                let packing = region.tile_with(control)?;
                (packing.uncovered() == 0)
                    .then(|| Split::of_packing(&packing, control))
                    .transpose()?
            }
        };
        let (weights, prepared) = Default::default();
        Ok(Self { width, height, split, weights, cells, prepared })
    }

    /// For a decomposition that has no weights yet.
    pub(crate) fn with_weights(self, weights: Weights, control: &Control) -> Result<Self, Stopped> {
        let split = match self.split {
            Some(split) if weights.has_zero() => without_forbidden(split, &weights, control)?,
            split => split,
        };
        Ok(Self { split, weights, prepared: Prepared::default(), ..self })
    }

    pub(crate) fn components(&self) -> &[Component] {
        self.split.as_ref().map_or(&[], |split| &split.components)
    }

    /// Keeps something for [`take`](Self::take), if the component has most of the cells. Keeping every component's would raise the peak of memory.
    pub(crate) fn keep(&self, component: &Component, prepared: impl Any + Send) {
        if 4 * component.tiling.len() > self.cells
            && let Ok(mut slot) = self.prepared.0.lock()
        {
            *slot = Some(Box::new(prepared));
        }
    }

    /// What was kept for a component, if it has this type. Either way, it is kept no longer.
    pub(crate) fn take<T: Any>(&self, component: &Component) -> Option<T> {
        let slot = (4 * component.tiling.len() > self.cells).then_some(&self.prepared.0)?;
        Some(*slot.lock().ok()?.take()?.downcast().ok()?)
    }

    pub(crate) fn graph(&self, component: &Component, control: &Control) -> Result<Graph, Stopped> {
        Graph::new(component, |domino| self.weights.allows(component.place(domino)), control)
    }
}

fn split_sparse(region: &Region, control: &Control) -> Result<Option<Split>, Stopped> {
    let blacks = region.places().filter(|(row, column)| (row + column) % 2 == 0).count();
    let cells: Vec<Cell> = region.places().map(|place| Cell::new(place, BARE)).collect();
    if 2 * blacks != cells.len() {
        return Ok(None);
    }
    let (mut graph, mut split) = (Graph::of_cells(&cells, |_| true, control)?, Split::default());
    if !complete(&mut graph, control)? {
        return Ok(None);
    }
    split.add_graph(&graph, |domino| domino, control)?;
    Ok(Some(split))
}

fn without_forbidden(
    Split { forced, components }: Split,
    weights: &Weights,
    control: &Control,
) -> Result<Option<Split>, Stopped> {
    if !forced.iter().all(|&domino| weights.allows(domino)) {
        return Ok(None);
    }
    let mut split = Split { forced, components: Vec::new() };
    for mut component in components {
        let mut graph =
            Graph::new(&component, |domino| weights.allows(component.place(domino)), control)?;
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
