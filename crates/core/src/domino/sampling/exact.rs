//! The methods that draw exactly uniformly, and the choice among them.

use super::coupling;
use super::cutting::{self, FirstCut};
use super::temperley::Nodes;
use crate::control::{Control, Stoppable};
use crate::domino::aztec::shuffling;
use crate::domino::dissection::{BareissSampler, bareiss};
use crate::domino::graph::{Component, Graph, Split, is_sparse};
use crate::domino::grid::{Region, Tiling};
use crate::domino::numbers::Random;

/// Any method is quick on so few dominoes.
const SMALL: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Exact {
    Shuffling,
    Forest(Nodes),
    Coupling,
    Cutting,
    Thin,
}

/// The component's cells as bits, unless it has holes or is too sparse for its box.
pub(super) fn solid_region(component: &Component) -> Option<Region> {
    let is_dense = !is_sparse(component.width, component.height, 2 * component.tiling.len());
    // By Euler's formula, cells − edges + 2 × 2 blocks is 1 less the number of holes.
    is_dense.then(|| component.region()).filter(|region| {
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
    /// The quickest. It depends on the component alone, so that a seed gives the same everywhere.
    pub(super) fn best(component: &Component, control: &Control) -> Stoppable<Self> {
        if component.diamond_order().is_some() {
            return Ok(Self::Shuffling);
        }
        let solid = solid_region(component);
        control.check()?;
        let forest =
            solid.as_ref().and_then(|region| Nodes::of(component, region)).map(Self::Forest);
        forest.map_or_else(|| Self::general(component, solid.is_some(), control), Ok)
    }

    fn general(component: &Component, is_solid: bool, control: &Control) -> Stoppable<Self> {
        let usual = if is_solid { Self::Coupling } else { Self::Cutting };
        if component.tiling.len() <= SMALL {
            return Ok(usual);
        }
        let graph = Graph::new(component, None, control)?;
        let time = match is_solid {
            true => coupling::nanoseconds(component),
            false => cutting::cost(component, &graph, 1, 1).nanoseconds,
        };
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
