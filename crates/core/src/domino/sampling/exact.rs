//! The methods that draw exactly uniformly, and the choice among them.

use super::cutting::{self, FirstCut};
use super::temperley::Nodes;
use super::{coupling, hexagon};
use crate::control::{Control, Stoppable};
use crate::domino::aztec::shuffling;
use crate::domino::dissection::{BareissSampler, bareiss};
use crate::domino::graph::{Component, Graph, Split, is_sparse};
use crate::domino::grid::{Hexagon, Region, Shape, Tiling};
use crate::domino::numbers::Random;

/// Any method is quick on so few dominoes.
const SMALL: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Exact {
    Shuffling,
    Hexagon(Hexagon),
    Forest(Nodes),
    Coupling,
    Cutting,
    Thin,
}

/// The component's squares as bits, unless it has holes or is too sparse for its box.
pub(super) fn solid_region(component: &Component) -> Option<Region> {
    let is_dense = !is_sparse(component.width, component.height, 2 * component.tiling.len());
    // By Euler's formula, cells − edges + 2 × 2 blocks is 1 less the number of holes.
    (is_dense && !component.lattice.is_triangular()).then(|| component.region()).filter(|region| {
        let euler = |(row, column): (usize, usize)| {
            let (east, south) =
                (region.contains(row, column + 1), region.contains(row + 1, column));
            1 - i64::from(east) - i64::from(south)
                + i64::from(east && south && region.contains(row + 1, column + 1))
        };
        component.cells().map(euler).sum::<i64>() == 1
    })
}

impl Exact {
    pub(super) fn of_shape(shape: Shape) -> Self {
        match shape {
            Shape::Diamond(_) => Self::Shuffling,
            Shape::Hexagon(hexagon) => Self::Hexagon(hexagon),
        }
    }

    /// The quickest. It depends on the component alone, so that a seed gives the same everywhere.
    pub(super) fn best(component: &Component, control: &Control) -> Stoppable<Self> {
        if let Some(shape) = component.shape {
            return Ok(Self::of_shape(shape));
        }
        let solid = solid_region(component);
        control.check()?;
        let forest =
            solid.as_ref().and_then(|region| Nodes::of(component, region)).map(Self::Forest);
        forest.map_or_else(|| Self::general(component, solid.is_some(), control), Ok)
    }

    fn general(component: &Component, is_solid: bool, control: &Control) -> Stoppable<Self> {
        if component.tiling.len() <= SMALL {
            return Ok(if is_solid { Self::Coupling } else { Self::Cutting });
        }
        let graph = Graph::new(component, None, control)?;
        let cutting = cutting::cost(component, &graph, 1, 1).nanoseconds;
        // Coupling works on the whole box, however little of it is filled.
        let coupling = is_solid
            .then(|| coupling::nanoseconds(component))
            .filter(|&time| time < 2.0 * cutting.max(1e9));
        let (usual, time) =
            coupling.map_or((Self::Cutting, cutting), |time| (Self::Coupling, time));
        let is_thin = bareiss::may_suit(&graph, time)
            && bareiss::cost(&graph, graph.bits(), 1, control)?.nanoseconds < time;
        Ok(if is_thin { Self::Thin } else { usual })
    }

    /// A tiling of the component, in the component's own rows and columns.
    pub(super) fn draw(
        self,
        component: &Component,
        rng: &mut Random,
        control: &Control,
    ) -> Stoppable<Tiling> {
        match self {
            Self::Shuffling => shuffling::draw(component.width / 2, None, rng, control),
            Self::Hexagon(own) => hexagon::draw(own, rng, control),
            Self::Forest(nodes) => match nodes.draw(component, rng, control)? {
                Some(tiling) => Ok(tiling),
                None => Self::general(component, true, control)?.draw(component, rng, control),
            },
            Self::Coupling => coupling::draw(component, rng, control),
            Self::Cutting => {
                let FirstCut { matrix, images } = FirstCut::new(component, control)?;
                let rest = cutting::halves(component, &matrix, images, rng, control)?;
                drop(matrix);
                draw_rest(rest, rng, control)
            }
            Self::Thin => BareissSampler::new(component, control)?.draw(rng, control),
        }
    }
}

/// Completes a tiling from what a cut has left.
pub(super) fn draw_rest(rest: Split, rng: &mut Random, control: &Control) -> Stoppable<Tiling> {
    let Split { mut forced, components } = rest;
    for component in &components {
        let tiling = Exact::best(component, control)?.draw(component, rng, control)?;
        forced.extend(tiling.into_iter().map(|domino| component.place(domino)));
    }
    Ok(forced)
}
