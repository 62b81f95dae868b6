//! A region's tilings with their weights, split into what is forced and what is independent.

use std::any::Any;
use std::sync::Mutex;

use super::component::Part;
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
pub(crate) struct Ensemble {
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

impl Ensemble {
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

    /// For an ensemble that has no weights yet.
    pub(crate) fn with_weights(self, weights: Weights, control: &Control) -> Result<Self, Stopped> {
        let split = match self.split {
            Some(split) if weights.has_zero() => without_forbidden(split, &weights, control)?,
            split => split,
        };
        Ok(Self { split, weights, prepared: Prepared::default(), ..self })
    }

    pub(crate) fn parts(&self) -> &[Part] {
        self.split.as_ref().map_or(&[], |split| &split.parts)
    }

    /// Keeps something for [`take`](Self::take), if the part has most of the cells. Keeping every part's would raise the peak of memory.
    pub(crate) fn keep(&self, part: &Part, prepared: impl Any + Send) {
        if 4 * part.tiling.len() > self.cells
            && let Ok(mut slot) = self.prepared.0.lock()
        {
            *slot = Some(Box::new(prepared));
        }
    }

    /// What was kept for a part, if it has this type. Either way, it is kept no longer.
    pub(crate) fn take<T: Any>(&self, part: &Part) -> Option<T> {
        let slot = (4 * part.tiling.len() > self.cells).then_some(&self.prepared.0)?;
        Some(*slot.lock().ok()?.take()?.downcast().ok()?)
    }

    pub(crate) fn graph(&self, part: &Part, control: &Control) -> Result<Graph, Stopped> {
        Graph::new(part, |domino| self.weights.allows(part.place(domino)), control)
    }
}

fn split_sparse(region: &Region, control: &Control) -> Result<Option<Split>, Stopped> {
    let darks = region.places().filter(|(row, column)| (row + column) % 2 == 0).count();
    let cells: Vec<Cell> = region.places().map(|place| Cell::new(place, BARE)).collect();
    if 2 * darks != cells.len() {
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
    Split { forced, parts }: Split,
    weights: &Weights,
    control: &Control,
) -> Result<Option<Split>, Stopped> {
    if !forced.iter().all(|&domino| weights.allows(domino)) {
        return Ok(None);
    }
    let mut split = Split { forced, parts: Vec::new() };
    for mut part in parts {
        let mut graph = Graph::new(&part, |domino| weights.allows(part.place(domino)), control)?;
        if !complete(&mut graph, control)? {
            return Ok(None);
        }
        // Shuffling needs a diamond whole.
        if part.diamond_order().is_some() {
            part.tiling = graph.dominoes(&graph.tiling).collect();
            split.parts.push(part);
        } else {
            split.add_graph(&graph, |domino| part.place(domino), control)?;
        }
    }
    Ok(Some(split))
}
