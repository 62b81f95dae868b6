//! Which method draws a part, and what its draws share.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::coupling;
use super::cutting::{self, FirstCut};
use super::exact::{Exact, draw_rest, solid_region};
use super::temperley::{self, Nodes};
use crate::control::{Control, Stopped};
use crate::domino::aztec::{Biases, biases, shuffling};
use crate::domino::cost::{Cost, Estimate, Unanswered};
use crate::domino::dissection::{Dissected, Ladder, bareiss, precision};
use crate::domino::graph::{Ensemble, Part};
use crate::domino::grid::Domino;

#[derive(Clone, Copy)]
pub(super) enum Method {
    Exact(Exact),
    WeightedShuffling,
    Floating,
}

/// A method, with what its draws share.
pub(super) enum Sampler {
    Unprepared(Exact),
    WeightedShuffling(Biases),
    Cutting(Box<FirstCut>),
    Thin(Box<Dissected>),
    Floating(Box<Ladder>),
}

impl Method {
    /// The quickest. Unless the draws must be exact, it may use floating point.
    pub(super) fn best(
        ensemble: &Ensemble,
        part: &Part,
        is_exact: bool,
        control: &Control,
    ) -> Result<Self, Stopped> {
        if is_exact {
            let kept = ensemble.take(part);
            return kept.map_or_else(|| Exact::best(part, control), Ok).map(Self::Exact);
        }
        Ok(match (part.diamond_order(), ensemble.weights.is_uniform()) {
            (Some(_), true) => Self::Exact(Exact::Shuffling),
            (Some(_), false) => Self::WeightedShuffling,
            (None, true) => solid_region(part)
                .and_then(|region| Nodes::of(part, &region))
                .map_or(Self::Floating, |nodes| Self::Exact(Exact::Forest(nodes))),
            (None, false) => Self::Floating,
        })
    }

    pub(super) fn cost(
        self,
        ensemble: &Ensemble,
        part: &Part,
        draws: u64,
        control: &Control,
    ) -> Result<Cost, Stopped> {
        let (order, at_once) = (part.width / 2, draws.min(control.threads() as u64) as f64);
        let repeated =
            |each: Cost| Cost::new(each.nanoseconds * draws as f64, each.bytes * at_once);
        if let Self::Exact(method) = self {
            ensemble.keep(part, method);
        }
        Ok(match self {
            Self::Exact(Exact::Shuffling) => repeated(shuffling::cost(order, false)),
            Self::Exact(Exact::Forest(_)) => repeated(temperley::cost(part)),
            Self::Exact(Exact::Coupling) => repeated(Cost::new(coupling::nanoseconds(part), 0.0)),
            Self::Exact(Exact::Cutting) => {
                cutting::cost(part, &ensemble.graph(part, control)?, draws, control.threads())
            }
            Self::Exact(Exact::Thin) => {
                let graph = ensemble.graph(part, control)?;
                bareiss::cost(&graph, graph.bits(), draws, control)?
            }
            Self::WeightedShuffling => {
                let biases = biases::cost(order, &ensemble.weights, draws);
                repeated(shuffling::cost(order, true) + Cost::new(0.0, biases.bytes))
                    + Cost::new(biases.nanoseconds, 0.0)
            }
            Self::Floating => precision::cost(ensemble, part, draws, control)?,
        })
    }

    /// For a single draw, an exact method prepares nothing, so that only one part's tables are held at a time.
    pub(super) fn set_up(
        self,
        ensemble: &Ensemble,
        part: &Part,
        is_shared: bool,
        budget: Estimate,
        control: &Control,
    ) -> Result<Sampler, Unanswered> {
        Ok(match self {
            Self::Exact(Exact::Cutting) if is_shared => {
                Sampler::Cutting(FirstCut::new(part, control)?.into())
            }
            Self::Exact(Exact::Thin) if is_shared => {
                Sampler::Thin(Dissected::new(part, control)?.into())
            }
            Self::Exact(method) => Sampler::Unprepared(method),
            Self::WeightedShuffling => {
                Sampler::WeightedShuffling(Biases::new(part, &ensemble.weights, control)?)
            }
            Self::Floating => {
                Sampler::Floating(Ladder::new(ensemble, part, true, budget, control)?.0.into())
            }
        })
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
            Self::Unprepared(method) => method.draw(part, rng, control)?,
            Self::WeightedShuffling(biases) => {
                shuffling::draw(part.width / 2, Some(biases), rng, control)?
            }
            Self::Cutting(first) => {
                draw_rest(cutting::halves(part, Some(first), rng, control)?, rng, control)?
            }
            Self::Thin(dissected) => dissected.draw(rng, control)?,
            Self::Floating(ladder) => {
                let ways = ladder.draw(&ChaCha8Rng::from_rng(rng), control)?;
                ladder.graph().dominoes(&ways).collect()
            }
        })
    }
}
