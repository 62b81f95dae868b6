//! Which method draws a component, and what its draws share.

use rand_chacha::rand_core::SeedableRng;

use super::cutting::{self, FirstCut};
use super::exact::{Exact, draw_rest, solid_region};
use super::temperley::{self, Nodes};
use super::{coupling, hexagon};
use crate::control::{Control, Stoppable};
use crate::domino::aztec::{Biases, biases, shuffling};
use crate::domino::cost::{Cost, Estimate, Unanswered};
use crate::domino::dissection::{BareissSampler, Factorisation, Problem, bareiss, precision};
use crate::domino::graph::{Component, Model};
use crate::domino::grid::{Shape, Tiling};
use crate::domino::numbers::Random;

#[derive(Clone, Copy)]
pub(super) enum Method {
    Exact(Exact),
    WeightedShuffling,
    /// Nested dissection in floating point.
    Dissection,
}

/// Draws a tiling of its component, in that component's own rows and columns. It holds what the draws share.
pub(super) type Sampler =
    Box<dyn Fn(&Component, &mut Random, &Control) -> Result<Tiling, Unanswered> + Send + Sync>;

impl Method {
    /// The quickest. Unless the draws must be exact, it may use floating point.
    pub(super) fn best(model: Model, is_exact: bool, control: &Control) -> Stoppable<Self> {
        let component = model.component;
        if is_exact {
            let kept = model.take();
            return kept.map_or_else(|| Exact::best(component, control), Ok).map(Self::Exact);
        }
        Ok(match (component.shape, model.is_uniform()) {
            (Some(shape), true) => Self::Exact(Exact::of_shape(shape)),
            (Some(Shape::Diamond(_)), false) => Self::WeightedShuffling,
            (None, true) => solid_region(component)
                .and_then(|region| Nodes::of(component, &region))
                .map_or(Self::Dissection, |nodes| Self::Exact(Exact::Forest(nodes))),
            (_, false) => Self::Dissection,
        })
    }

    pub(super) fn cost(self, model: Model, draws: u64, control: &Control) -> Stoppable<Cost> {
        let (component, threads) = (model.component, control.threads());
        let order = component.width / 2;
        let repeated = |each: Cost| each.repeated(draws, threads);
        if let Self::Exact(method) = self {
            model.keep(method);
        }
        Ok(match self {
            Self::Exact(Exact::Shuffling) => repeated(shuffling::cost(order, false)),
            Self::Exact(Exact::Hexagon(own)) => repeated(hexagon::cost(own)),
            Self::Exact(Exact::Forest(_)) => repeated(temperley::cost(component)),
            Self::Exact(Exact::Coupling) => {
                repeated(Cost::new(coupling::nanoseconds(component), 0.0))
            }
            Self::Exact(Exact::Cutting) => {
                cutting::cost(component, &model.graph(control)?, draws, threads)
            }
            Self::Exact(Exact::Thin) => {
                let graph = model.graph(control)?;
                bareiss::cost(&graph, graph.bits(), draws, control)?
            }
            Self::WeightedShuffling => {
                let biases = biases::cost(model, draws);
                repeated(shuffling::cost(order, true) + Cost::new(0.0, biases.bytes))
                    + Cost::new(biases.nanoseconds, 0.0)
            }
            Self::Dissection => precision::cost(model, draws, control)?,
        })
    }

    /// For a single draw, an exact method prepares nothing, so that only one component's tables are held at a time.
    pub(super) fn set_up(
        self,
        model: Model,
        is_shared: bool,
        budget: Estimate,
        control: &Control,
    ) -> Result<Sampler, Unanswered> {
        Ok(match self {
            Self::Exact(Exact::Cutting) if is_shared => {
                let FirstCut { matrix, images } = FirstCut::new(model.component, control)?;
                Box::new(move |component, rng, control| {
                    let rest = cutting::halves(component, &matrix, images.clone(), rng, control)?;
                    Ok(draw_rest(rest, rng, control)?)
                })
            }
            Self::Exact(Exact::Thin) if is_shared => {
                let sampler = BareissSampler::new(model.component, control)?;
                Box::new(move |_, rng, control| Ok(sampler.draw(rng, control)?))
            }
            Self::Exact(method) => {
                Box::new(move |component, rng, control| Ok(method.draw(component, rng, control)?))
            }
            Self::WeightedShuffling => {
                let (biases, order) = (Biases::new(model, control)?, model.component.width / 2);
                Box::new(move |_, rng, control| {
                    Ok(shuffling::draw(order, Some(&biases), rng, control)?)
                })
            }
            Self::Dissection => {
                let problem = Problem::new(model, true, budget, control)?;
                let factors = Factorisation::new(problem, f64::INFINITY, control)?.0;
                Box::new(move |_, rng, control| {
                    let ways = factors.draw(&Random::from_rng(rng), control)?;
                    Ok(factors.graph().dominoes(&ways).collect())
                })
            }
        })
    }
}
