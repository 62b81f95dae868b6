//! A region's forced dominoes, and the components that are left, each of which is tiled independently of the others.
//!
//! So a count is a product over the components, and a sample draws each by itself.

use std::sync::Arc;

use super::component::Component;
use super::dulmage_mendelsohn::Split;
use super::faces::Faces;
use super::kasteleyn::{BARE, Cell, Graph};
use super::model::{Model, Prepared};
use super::perfect_matching::complete;
use crate::control::{Control, Stoppable};
use crate::domino::cost::{MayTake, NoVolume, Unfinished, require};
use crate::domino::grid::{Domino, Lattice, MOST_COUNTED, Region, RegionError, Shape};
use crate::domino::weights::{Q, Weight, Weights};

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
    pub(crate) lattice: Lattice,
    pub(crate) weights: Weights,
    pub(crate) q: Option<Arc<Q>>,
    /// With a q, that of the known tiling.
    pub(crate) volume: i64,
    pub(crate) cells: usize,
    prepared: Prepared,
}

impl Decomposition {
    pub(crate) fn new(
        region: &Region,
        control: &Control,
        may_take: MayTake,
    ) -> Result<Self, Unfinished> {
        let (width, height, cells) = (region.width(), region.height(), region.cells());
        let (lattice, mut split) = (region.lattice(), None);
        if cells % 2 == 1 {
            // No tiling, however large the region is.
        } else if let Some(shape) = Shape::of(lattice, (width, height, cells), || region.places()) {
            require(6 * cells as u64, may_take)?;
            let components = vec![Component::new(shape.extreme(true), lattice)];
            split = Some(Split { forced: Vec::new(), components });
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
        let (weights, (q, volume, prepared)) = (Weights::default().on(lattice), Default::default());
        Ok(Self { width, height, split, lattice, weights, q, volume, cells, prepared })
    }

    /// For a decomposition that has no weights yet. The known tiling becomes the lowest.
    pub(crate) fn with_q(mut self, q: &Weight, control: &Control) -> Result<Self, NoVolume> {
        let lattice = self.lattice;
        let reach = self.components().iter().map(|it| it.width / 2 + 1).max().unwrap_or(0);
        self.q = Some(Q::new(q, reach).ok_or(NoVolume::Zero)?.into());
        for component in self.split.iter_mut().flat_map(|split| &mut split.components) {
            let [first, second] = match component.shape {
                Some(shape) => [true, false].map(|is_first| shape.extreme(is_first)),
                None => {
                    let graph = Graph::new(component, None, control)?;
                    let faces = Faces::new(&graph);
                    if let Some((black, way)) = faces.hole() {
                        let (row, column) = component.place(graph.domino(black, way)).cells()[0];
                        return Err(NoVolume::Hole { row, column });
                    }
                    let extreme = |up| Ok(graph.dominoes(&faces.extreme(up, control)?).collect());
                    control.both(graph.len() > 5000, [true, false], &extreme)?
                }
            };
            let is_lower = component.tilts(&first, lattice) < component.tilts(&second, lattice);
            component.tiling = if is_lower { first } else { second };
        }
        Ok(self)
    }

    /// They must forbid whatever the present ones do.
    pub(crate) fn with_weights(mut self, weights: Weights, control: &Control) -> Stoppable<Self> {
        (self.weights, self.prepared) = (weights.on(self.lattice), Prepared::default());
        if let Some(split) = self.split.take_if(|_| self.weights.has_zero()) {
            self.split = self.prune(split, control)?;
        }
        Ok(self)
    }

    /// Only the tilings that have all these dominoes.
    pub(crate) fn given(&self, dominoes: &[Domino], control: &Control) -> Stoppable<Self> {
        let mut rest = self.clone().with_weights(self.weights.clone().given(dominoes), control)?;
        // One that lies outside the region forbids nothing.
        let mut missing = foldhash::HashSet::from_iter(dominoes.iter().copied());
        let placed =
            rest.components().iter().flat_map(|it| it.tiling.iter().map(|&own| it.place(own)));
        let forced = rest.split.iter().flat_map(|split| split.forced.iter().copied());
        placed.chain(forced).for_each(|domino| _ = missing.remove(&domino));
        rest.split.take_if(|_| !missing.is_empty());
        Ok(rest)
    }

    /// Splits the components further, without their dominoes of weight 0.
    fn prune(&mut self, old: Split, control: &Control) -> Stoppable<Option<Split>> {
        let (Split { forced, components }, lattice) = (old, self.lattice);
        if !forced.iter().all(|&domino| self.weights.allows(domino)) {
            return Ok(None);
        }
        let mut split = Split { forced, components: Vec::new() };
        for mut component in components {
            let mut graph = Graph::new(&component, Some(&self.weights), control)?;
            if !complete(&mut graph, control)? {
                return Ok(None);
            }
            let tiling = Vec::from_iter(graph.dominoes(&graph.tiling));
            if self.q.is_some() {
                self.volume +=
                    component.tilts(&tiling, lattice) - component.tilts(&component.tiling, lattice);
            }
            // Shuffling needs a diamond whole.
            if component.diamond_order().is_some() {
                component.tiling = tiling;
                split.components.push(component);
            } else {
                split.add_graph(&graph, lattice, |domino| component.place(domino), control)?;
            }
        }
        Ok(Some(split))
    }

    pub(crate) fn components(&self) -> &[Component] {
        self.split.as_ref().map_or(&[], |split| &split.components)
    }

    pub(crate) fn model<'a>(&'a self, component: &'a Component) -> Model<'a> {
        let prepared = (4 * component.tiling.len() > self.cells).then_some(&self.prepared);
        Model {
            component,
            weights: &self.weights,
            q: self.q.as_deref(),
            lattice: self.lattice,
            prepared,
        }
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
    let (lattice, mut split) = (region.lattice(), Split::default());
    let mut graph = Graph::of_cells(&cells, lattice, None, control)?;
    if !complete(&mut graph, control)? {
        return Ok(None);
    }
    split.add_graph(&graph, lattice, |domino| domino, control)?;
    Ok(Some(split))
}
