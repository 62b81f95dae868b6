//! The methods that draw exactly uniformly, and the choice among them.

use rand_chacha::ChaCha8Rng;

use super::temperley::Nodes;
use super::{coupling, cutting};
use crate::control::{Control, Stopped};
use crate::domino::aztec::shuffling;
use crate::domino::dissection::{Dissected, bareiss};
use crate::domino::graph::{Graph, Part, Split, is_sparse};
use crate::domino::grid::{Domino, Region};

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

/// The part's cells as bits, unless it has holes or is too sparse for its box.
pub(super) fn solid_region(part: &Part) -> Option<Region> {
    let is_dense = !is_sparse(part.width, part.height, 2 * part.tiling.len());
    // By Euler's formula, cells − joints + 2 × 2 blocks is 1 less the number of holes.
    is_dense.then(|| part.region()).filter(|region| {
        let euler = |(row, column): (usize, usize)| {
            let (east, south) =
                (region.contains(row, column + 1), region.contains(row + 1, column));
            1 - i64::from(east) - i64::from(south)
                + i64::from(east && south && region.contains(row + 1, column + 1))
        };
        part.cells().map(euler).sum::<i64>() == 1
    })
}

impl Exact {
    /// The quickest. It depends on the part alone, so that a seed gives the same everywhere.
    pub(super) fn best(part: &Part, control: &Control) -> Result<Self, Stopped> {
        if part.diamond_order().is_some() {
            return Ok(Self::Shuffling);
        }
        let solid = solid_region(part);
        control.check()?;
        let forest = solid.as_ref().and_then(|region| Nodes::of(part, region)).map(Self::Forest);
        forest.map_or_else(|| Self::general(part, solid.is_some(), control), Ok)
    }

    fn general(part: &Part, is_solid: bool, control: &Control) -> Result<Self, Stopped> {
        let usual = if is_solid { Self::Coupling } else { Self::Cutting };
        if part.tiling.len() <= SMALL {
            return Ok(usual);
        }
        let graph = Graph::new(part, |_| true, control)?;
        let time = match is_solid {
            true => coupling::nanoseconds(part),
            false => cutting::cost(part, &graph, 1, 1).nanoseconds,
        };
        let is_thin = bareiss::may_suit(&graph, time)
            && bareiss::cost(&graph, graph.bits(), 1, control)?.nanoseconds < time;
        Ok(if is_thin { Self::Thin } else { usual })
    }

    /// A tiling of the part, in the part's own rows and columns.
    pub(super) fn draw(
        self,
        part: &Part,
        rng: &mut ChaCha8Rng,
        control: &Control,
    ) -> Result<Vec<Domino>, Stopped> {
        match self {
            Self::Shuffling => shuffling::draw(part.width / 2, None, rng, control),
            Self::Forest(nodes) => match nodes.draw(part, rng, control)? {
                Some(tiling) => Ok(tiling),
                None => Self::general(part, true, control)?.draw(part, rng, control),
            },
            Self::Coupling => coupling::draw(part, rng, control),
            Self::Cutting => draw_rest(cutting::halves(part, None, rng, control)?, rng, control),
            Self::Thin => Dissected::new(part, control)?.draw(rng, control),
        }
    }
}

/// Completes a tiling from what a cut has left.
pub(super) fn draw_rest(
    Split { mut forced, parts }: Split,
    rng: &mut ChaCha8Rng,
    control: &Control,
) -> Result<Vec<Domino>, Stopped> {
    for part in &parts {
        let tiling = Exact::best(part, control)?.draw(part, rng, control)?;
        forced.extend(tiling.into_iter().map(|domino| part.place(domino)));
    }
    Ok(forced)
}
