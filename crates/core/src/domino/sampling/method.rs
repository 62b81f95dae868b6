//! Which method draws a component, and what its draws share.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::coupling;
use super::cutting::{self, FirstCut};
use super::exact::{Exact, draw_rest, solid_region};
use super::temperley::{self, Nodes};
use crate::control::{Control, Stopped};
use crate::domino::aztec::{Biases, biases, shuffling};
use crate::domino::cost::{Cost, Estimate, Unanswered};
use crate::domino::dissection::{BareissSampler, Factorisation, bareiss, precision};
use crate::domino::graph::{Component, Decomposition};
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
    Thin(Box<BareissSampler>),
    Floating(Box<Factorisation>),
}

impl Method {
    /// The quickest. Unless the draws must be exact, it may use floating point.
    pub(super) fn best(
        decomposition: &Decomposition,
        component: &Component,
        is_exact: bool,
        control: &Control,
    ) -> Result<Self, Stopped> {
        if is_exact {
            let kept = decomposition.take(component);
            return kept.map_or_else(|| Exact::best(component, control), Ok).map(Self::Exact);
        }
        Ok(match (component.diamond_order(), decomposition.weights.is_uniform()) {
            (Some(_), true) => Self::Exact(Exact::Shuffling),
            (Some(_), false) => Self::WeightedShuffling,
            (None, true) => solid_region(component)
                .and_then(|region| Nodes::of(component, &region))
                .map_or(Self::Floating, |nodes| Self::Exact(Exact::Forest(nodes))),
            (None, false) => Self::Floating,
        })
    }

    pub(super) fn cost(
        self,
        decomposition: &Decomposition,
        component: &Component,
        draws: u64,
        control: &Control,
    ) -> Result<Cost, Stopped> {
        let (order, at_once) = (component.width / 2, draws.min(control.threads() as u64) as f64);
        let repeated =
            |each: Cost| Cost::new(each.nanoseconds * draws as f64, each.bytes * at_once);
        if let Self::Exact(method) = self {
            decomposition.keep(component, method);
        }
        Ok(match self {
            Self::Exact(Exact::Shuffling) => repeated(shuffling::cost(order, false)),
            Self::Exact(Exact::Forest(_)) => repeated(temperley::cost(component)),
            Self::Exact(Exact::Coupling) => {
                repeated(Cost::new(coupling::nanoseconds(component), 0.0))
            }
            Self::Exact(Exact::Cutting) => cutting::cost(
                component,
                &decomposition.graph(component, control)?,
                draws,
                control.threads(),
            ),
            Self::Exact(Exact::Thin) => {
                let graph = decomposition.graph(component, control)?;
                bareiss::cost(&graph, graph.bits(), draws, control)?
            }
            Self::WeightedShuffling => {
                let biases = biases::cost(order, &decomposition.weights, draws);
                repeated(shuffling::cost(order, true) + Cost::new(0.0, biases.bytes))
                    + Cost::new(biases.nanoseconds, 0.0)
            }
            Self::Floating => precision::cost(decomposition, component, draws, control)?,
        })
    }

    /// For a single draw, an exact method prepares nothing, so that only one component's tables are held at a time.
    pub(super) fn set_up(
        self,
        decomposition: &Decomposition,
        component: &Component,
        is_shared: bool,
        budget: Estimate,
        control: &Control,
    ) -> Result<Sampler, Unanswered> {
        Ok(match self {
            Self::Exact(Exact::Cutting) if is_shared => {
                Sampler::Cutting(FirstCut::new(component, control)?.into())
            }
            Self::Exact(Exact::Thin) if is_shared => {
                Sampler::Thin(BareissSampler::new(component, control)?.into())
            }
            Self::Exact(method) => Sampler::Unprepared(method),
            Self::WeightedShuffling => {
                Sampler::WeightedShuffling(Biases::new(component, &decomposition.weights, control)?)
            }
            Self::Floating => Sampler::Floating(
                Factorisation::new(decomposition, component, true, budget, control)?.0.into(),
            ),
        })
    }
}

impl Sampler {
    /// A tiling of the component, in the component's own rows and columns.
    pub(super) fn draw(
        &self,
        component: &Component,
        rng: &mut ChaCha8Rng,
        control: &Control,
    ) -> Result<Vec<Domino>, Unanswered> {
        Ok(match self {
            Self::Unprepared(method) => method.draw(component, rng, control)?,
            Self::WeightedShuffling(biases) => {
                shuffling::draw(component.width / 2, Some(biases), rng, control)?
            }
            Self::Cutting(first) => {
                draw_rest(cutting::halves(component, Some(first), rng, control)?, rng, control)?
            }
            Self::Thin(dissected) => dissected.draw(rng, control)?,
            Self::Floating(factorisation) => {
                let ways = factorisation.draw(&ChaCha8Rng::from_rng(rng), control)?;
                factorisation.graph().dominoes(&ways).collect()
            }
        })
    }
}
