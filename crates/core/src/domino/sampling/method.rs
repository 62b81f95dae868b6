//! Which method draws a part, and what its draws share.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::coupling;
use super::cutting::{self, FirstCut};
use super::forest::{self, Nodes};
use crate::control::Control;
use crate::domino::cost::{Cost, Estimate, Unanswered};
use crate::domino::diamond::biases::{self, Biases};
use crate::domino::diamond::shuffling;
use crate::domino::dissection::ladder::{self, Ladder};
use crate::domino::dissection::thin::{self, Dissected};
use crate::domino::ensemble::{Ensemble, is_sparse};
use crate::domino::graph::Graph;
use crate::domino::part::Part;
use crate::domino::placed::Domino;
use crate::domino::region::Region;

/// Any method is quick on so few dominoes.
const SMALL: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    Shuffling,
    Forest(Nodes),
    Coupling,
    Cutting,
    Thin,
    WeightedShuffling,
    Floating,
}

/// A method, with what its draws share, if that has been set up.
pub(super) enum Sampler {
    Shuffling(Option<Biases>),
    Forest(Nodes),
    Coupling,
    Cutting(Option<Box<FirstCut>>),
    Thin(Option<Box<Dissected>>),
    Floating(Box<Ladder>),
}

/// The part's cells as bits, unless it has holes or is too sparse for its box.
fn solid_region(part: &Part) -> Option<Region> {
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

impl Method {
    /// The quickest that is exact without weights. It depends on the part alone, so that a seed gives the same everywhere.
    pub(super) fn exact(part: &Part, control: &Control) -> Self {
        Self::near_linear(part).unwrap_or_else(|is_solid| Self::general(part, is_solid, control))
    }

    /// If there is no such method, whether the part is solid.
    fn near_linear(part: &Part) -> Result<Self, bool> {
        if part.diamond_order().is_some() {
            return Ok(Self::Shuffling);
        }
        Nodes::of(part, &solid_region(part).ok_or(false)?).map(Self::Forest).ok_or(true)
    }

    fn general(part: &Part, is_solid: bool, control: &Control) -> Self {
        let usual = if is_solid { Self::Coupling } else { Self::Cutting };
        if part.tiling.len() <= SMALL {
            return usual;
        }
        let time = if is_solid {
            coupling::nanoseconds(part)
        } else {
            cutting::cost(part, 1, 1).nanoseconds
        };
        let graph = Graph::new(part, |_| true);
        let is_thin = thin::may_suit(&graph, time)
            && thin::cost(&graph, graph.bits(), 1, control).nanoseconds < time;
        if is_thin { Self::Thin } else { usual }
    }

    /// The quickest, if floating point will do.
    pub(super) fn any(ensemble: &Ensemble, part: &Part) -> Self {
        match part.diamond_order() {
            _ if ensemble.weights.is_uniform() => Self::near_linear(part).unwrap_or(Self::Floating),
            Some(_) => Self::WeightedShuffling,
            None => Self::Floating,
        }
    }

    pub(super) fn cost(
        self,
        ensemble: &Ensemble,
        part: &Part,
        draws: u64,
        control: &Control,
    ) -> Cost {
        let (order, at_once) = (part.width / 2, draws.min(control.threads() as u64) as f64);
        let repeated =
            |each: Cost| Cost::new(each.nanoseconds * draws as f64, each.bytes * at_once);
        match self {
            Self::Shuffling => repeated(shuffling::cost(order, false)),
            Self::Forest(_) => repeated(forest::cost(part)),
            Self::Coupling => repeated(Cost::new(coupling::nanoseconds(part), 0.0)),
            Self::Cutting => cutting::cost(part, draws, control.threads()),
            Self::Thin => {
                let graph = ensemble.graph(part);
                thin::cost(&graph, graph.bits(), draws, control)
            }
            Self::WeightedShuffling => {
                let biases = biases::cost(order, &ensemble.weights, draws);
                repeated(shuffling::cost(order, true) + Cost::new(0.0, biases.bytes))
                    + Cost::new(biases.nanoseconds, 0.0)
            }
            Self::Floating => ladder::cost(&ensemble.graph(part), draws, control),
        }
    }

    pub(super) fn set_up(
        self,
        ensemble: &Ensemble,
        part: &Part,
        is_shared: bool,
        budget: Estimate,
        control: &Control,
    ) -> Result<Sampler, Unanswered> {
        Ok(match self {
            Self::WeightedShuffling => {
                Sampler::Shuffling(Some(Biases::new(part, &ensemble.weights, control)?))
            }
            Self::Floating => {
                Sampler::Floating(Ladder::new(ensemble, part, true, budget, control)?.0.into())
            }
            Self::Cutting if is_shared => {
                Sampler::Cutting(Some(FirstCut::new(part, control)?.into()))
            }
            Self::Thin if is_shared => {
                Sampler::Thin(Some(Dissected::new(Graph::new(part, |_| true), control)?.into()))
            }
            _ => self.with_nothing_shared(),
        })
    }

    /// For an exact method.
    pub(super) fn with_nothing_shared(self) -> Sampler {
        match self {
            Self::Shuffling => Sampler::Shuffling(None),
            Self::Forest(nodes) => Sampler::Forest(nodes),
            Self::Coupling => Sampler::Coupling,
            Self::Cutting => Sampler::Cutting(None),
            Self::Thin => Sampler::Thin(None),
            Self::WeightedShuffling | Self::Floating => unreachable!("these need their set-up"),
        }
    }
}

impl Sampler {
    /// A tiling of the part, in the part's own rows and columns.
    pub(super) fn draw(
        &self,
        part: &Part,
        rng: &mut ChaCha8Rng,
        control: &Control,
    ) -> Result<Vec<Domino>, Unanswered> {
        Ok(match self {
            Self::Shuffling(biases) => {
                shuffling::draw(part.width / 2, biases.as_ref(), rng, control)?
            }
            Self::Forest(nodes) => match nodes.draw(part, rng, control)? {
                Some(tiling) => tiling,
                None => Method::general(part, true, control)
                    .with_nothing_shared()
                    .draw(part, rng, control)?,
            },
            Self::Coupling => coupling::draw(part, rng, control)?,
            Self::Cutting(first) => {
                let mut left = cutting::halves(part, first.as_deref(), rng, control)?;
                for half in &left.parts {
                    let tiling = Method::exact(half, control)
                        .with_nothing_shared()
                        .draw(half, rng, control)?;
                    left.forced.extend(tiling.into_iter().map(|domino| half.place(domino)));
                }
                left.forced
            }
            Self::Thin(Some(dissected)) => {
                dissected.graph.dominoes(&dissected.draw(rng, control)?).collect()
            }
            Self::Thin(None) => {
                let dissected = Dissected::new(Graph::new(part, |_| true), control)?;
                Self::Thin(Some(dissected.into())).draw(part, rng, control)?
            }
            Self::Floating(ladder) => {
                let ways = ladder.draw(&ChaCha8Rng::from_rng(rng), control)?;
                ladder.graph().dominoes(&ways).collect()
            }
        })
    }
}
